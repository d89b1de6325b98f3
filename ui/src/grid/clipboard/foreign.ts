// Cells that another program put on the clipboard, and the commands that paste them.
import type { Border } from "../../backend/generated/Border";
import type { Command } from "../../backend/generated/Command";
import type { Edge } from "../../backend/generated/Edge";
import type { Pasting } from "../../backend/generated/Pasting";
import type { StylePatch } from "../../backend/generated/StylePatch";
import { type Area, cellArea, lengthOf, type Position } from "../address";

export interface ForeignCell {
  text: string;
  /** The exact value, where the program gave one beside the text. */
  value?: number | string;
  style?: StylePatch;
  borders?: [Edge, Border][];
  /** The size of the merge that starts here. */
  span?: Position;
}

/** Tab-separated rows. A field is quoted if it holds a tab or a line break; other quotes are just text. */
export function readText(text: string): ForeignCell[][] {
  const body = text.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  const field = /"((?:[^"]|"")*)"(?=[\t\n]|$)|[^\t\n]*/y;
  const rows: ForeignCell[][] = body ? [[]] : [];
  for (let at = 0; body && at <= body.length; at = field.lastIndex + 1) {
    field.lastIndex = at;
    const [whole = "", quoted] = field.exec(body) ?? [];
    rows.at(-1)?.push({ text: quoted && /[\t\n"]/.test(quoted) ? quoted.replaceAll('""', '"') : whole });
    if (body[field.lastIndex] === "\n") rows.push([]);
  }
  return rows;
}

interface Target {
  sheet: number;
  area: Area;
  what: Pasting;
  transposed: boolean;
  locale: string;
}

/** A selection is filled with repeats up to this many cells; a larger one was not meant to be. */
const MAX_REPEATED = 1_000_000;

/** Collects the cells that get the same thing, joining neighbours in a row. */
class Groups<T> extends Map<string, { item: T; areas: Area[] }> {
  add(item: T, area: Area) {
    const key = JSON.stringify(item);
    const areas = this.get(key)?.areas ?? [];
    const last = areas.at(-1);
    const adjoins =
      last?.first.row === area.first.row &&
      last.last.row === area.last.row &&
      last.last.column + 1 === area.first.column;
    if (adjoins && !Array.isArray(item)) last.last = area.last;
    else areas.push({ ...area });
    this.set(key, { item, areas });
  }
}

export function commandsFor(source: ForeignCell[][], target: Target): { commands: Command[]; area: Area } | null {
  const { sheet, what, transposed, locale } = target;
  const turn = (size: Position) => (transposed ? { row: size.column, column: size.row } : size);
  const size = turn({ row: source.length, column: source.reduce((widest, row) => Math.max(widest, row.length), 0) });
  if (size.row === 0 || size.column === 0) return null;
  const [height, width] = [lengthOf(target.area, "row"), lengthOf(target.area, "column")];
  const repeats = height % size.row === 0 && width % size.column === 0 && height * width <= MAX_REPEATED;
  const { first } = target.area;
  const end = (from: Position, { row, column }: Position) => ({
    row: from.row + row - 1,
    column: from.column + column - 1,
  });
  const area = repeats ? target.area : { first, last: end(first, size) };

  const rows: string[][] = [];
  const [styles, borders] = [new Groups<StylePatch>(), new Groups<[Edge, Border]>()];
  const [exact, merges]: [Command[], Command[]] = [[], []];
  for (let row = 0; row < lengthOf(area, "row"); row++) {
    const texts: string[] = [];
    let run: (number | string)[] | null = null;
    for (let column = 0; column < lengthOf(area, "column"); column++) {
      const from = turn({ row: row % size.row, column: column % size.column });
      const { text, value, style, span, borders: sides } = source[from.row]?.[from.column] ?? { text: "" };
      const at = { row: first.row + row, column: first.column + column };
      const own = span ? { first: at, last: end(at, turn(span)) } : cellArea(at);
      // The text of an exact number is read too, for the format that it implies.
      texts.push(typeof value === "string" || (value !== undefined && /^[=+@]|^-\D/.test(text)) ? "" : text);
      if (value === undefined) run = null;
      else if (run) run.push(value);
      else exact.push({ type: "set_values", sheet, at, rows: [(run = [value])] });
      if (style && Object.keys(style).length > 0) styles.add(style, own);
      for (const side of sides ?? []) borders.add(side, own);
      if (span) merges.push({ type: "merge", sheet, area: own });
    }
    rows.push(texts);
  }
  const formats: Command[] = [
    ...[...styles.values()].map(({ item, areas }): Command => ({ type: "format", sheet, areas, patch: item })),
    ...[...borders.values()].map(({ item: [edge, border], areas }): Command => ({
      type: "set_borders",
      sheet,
      areas,
      edges: [edge],
      border,
    })),
    ...merges,
  ];
  const contents: Command[] = [{ type: "enter_rows", sheet, at: first, rows, locale }, ...exact];
  const commands = what === "all" ? [...contents, ...formats] : what === "formats" ? formats : contents;
  return commands.length > 0 ? { commands, area } : null;
}
