// Whether a sheet has the headers that a saved script counts on.
import { columnName, spanOf } from "./address";
import type { Sheet } from "./sheet";

/** Down to here any row may be the header; further down, only the first row of a table. */
const HEADER_ROWS = 30;

function plainHeader(text: unknown): string {
  return String(text ?? "")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();
}

/** What is wrong, in words. `wanted` lists headers, or gives each for its column's letter. */
export function missingHeaders(sheet: Sheet, wanted: string[] | Record<string, string>): string | null {
  const headers =
    typeof wanted === "object" && !Array.isArray(wanted)
      ? Object.entries(wanted).map(([letter, name]) => ({ name, column: spanOf("columns", letter).first }))
      : [wanted].flat().map((name) => ({ name, column: null }));
  const lower = sheet.extent().rows > HEADER_ROWS ? sheet.detectTables().filter(({ top }) => top >= HEADER_ROWS) : [];
  const lines = [`1:${HEADER_ROWS}`, ...lower.map(({ top }) => `${top + 1}:${top + 1}`)];
  const rows = lines.flatMap((line) => sheet.getRange(line).getDisplayValues());
  const place = (row: string[], name: string) => row.findIndex((cell) => plainHeader(cell) === plainHeader(name));
  const faults = (row: string[]) =>
    headers.filter(({ name, column }) =>
      column === null ? place(row, name) < 0 : plainHeader(row[column]) !== plainHeader(name),
    );
  if (rows.some((row) => faults(row).length === 0)) return null;
  const found = (row: string[]) => headers.filter(({ name }) => place(row, name) >= 0).length;
  const best = rows.reduce((best, row) => (found(row) > found(best) ? row : best));
  const problems = faults(best).map(({ name, column }) => {
    const at = place(best, name);
    return at < 0 || column === null
      ? `no column "${name}"`
      : `"${name}" in column ${columnName(at)}, not ${columnName(column)}`;
  });
  const present = best
    .filter(Boolean)
    .slice(0, 40)
    .map((name) => JSON.stringify(name));
  return `the sheet "${sheet.getName()}" has ${problems.join(", and ")}. Its headers: ${present.join(", ") || "none"}.`;
}
