"""Runs the benchmarks that are named, or all of them: `python bench calculation files`."""

import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parent


def main(names: list[str]) -> int:
    known = {path.stem: path for path in sorted(FOLDER.glob("[a-z]*.py")) if "def main(" in path.read_text()}
    if unknown := [name for name in names if name not in known]:
        print(f"There is no benchmark {unknown[0]}. Choose from: {', '.join(known)}.", file=sys.stderr)
        return 2
    # Each in a process of its own, so that one's memory and failure are not the next one's.
    failed = [name for name in names or known if subprocess.run([sys.executable, known[name]], check=False).returncode]
    if failed:
        print(f"Failed: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
