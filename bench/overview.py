"""The overview's size against a plain dump of the cells, and its time against opening alone."""

import tempfile
from pathlib import Path

import loads
from measuring import SIDECELL, median_run, print_table, run


def dump_bytes(workbook: Path, sheets: list[str]) -> int:
    """Of the displayed cells with one separator each, which is the least that a dump can take."""
    script = f"""
    let bytes = 0;
    for (const name of {sheets!r}) {{
      const rows = workbook.getSheetByName(name).getDataRange().getDisplayValues();
      for (const row of rows) bytes += row.join(",").length + 1;
    }}
    console.log(bytes);
    """
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "dump.js")
        path.write_text(script)
        return int(run(SIDECELL, "run", workbook, path).output)


def main() -> None:
    rows = []
    for name in ("values", "sales"):
        workbook = loads.workbook(name)
        opening = median_run(SIDECELL, "range", workbook, "A1", times=7)
        overview = median_run(SIDECELL, "overview", workbook, times=7)
        size, dump = len(overview.output.encode()), dump_bytes(workbook, list(loads.LOADS[name](1).sheets))
        added = overview.seconds / opening.seconds - 1
        rows.append(
            [name, f"{size:,}", f"{dump:,}", f"{1 - size / dump:.2%}", f"{opening.seconds:.2f}", f"{added:.0%}"]
        )
    header = ["Load", "Overview, bytes", "Dump, bytes", "Smaller by", "Opening, s", "The overview adds"]
    print_table("The overview", header, rows)


if __name__ == "__main__":
    main()
