// A1 text and areas. What is more than a plain address is left to the host.
import type { Area } from "generated/Area";
import type { Axis } from "generated/Axis";
import type { Position } from "generated/Position";
import type { Span } from "generated/Span";
import { describe } from "./arguments";
import { fail } from "./host";

export const ROWS = 1_048_576;
export const COLUMNS = 16_384;

export function columnName(index: number): string {
  return (index >= 26 ? columnName(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + (index % 26));
}

export function columnIndex(letters: string): number {
  let number = 0;
  for (let at = 0; at < letters.length; at++) number = number * 26 + (letters.charCodeAt(at) & 31);
  return number - 1;
}

export function cellName({ row, column }: Position): string {
  return columnName(column) + (row + 1);
}

export function areaName({ first, last }: Area): string {
  if (first.column === 0 && last.column === COLUMNS - 1) return `${first.row + 1}:${last.row + 1}`;
  if (first.row === 0 && last.row === ROWS - 1) return `${columnName(first.column)}:${columnName(last.column)}`;
  const isCell = first.row === last.row && first.column === last.column;
  return isCell ? cellName(first) : `${cellName(first)}:${cellName(last)}`;
}

export function quotedSheet(name: string): string {
  return `'${name.replaceAll("'", "''")}'`;
}

export function overlaps(a: Area, b: Area): boolean {
  const meet = (on: "row" | "column") => a.first[on] <= b.last[on] && b.first[on] <= a.last[on];
  return meet("row") && meet("column");
}

/** Reads "3:4", "3", "C:D", "3,7:9" and lists of these. */
export function spansOf(axis: Axis, lines: unknown, ...extra: unknown[]): Span[] {
  const isRows = axis === "rows";
  const example = isRows ? '"3:4", "9" or ["3", "7:9"], numbered from 1' : '"C:D", "F" or ["C", "F:H"]';
  const refuse = (given: unknown): never => {
    const reason = typeof given === "number" ? " A number could count from 0 or from 1." : "";
    return fail(`name ${axis} as text, such as ${example}, not ${describe(given)}.${reason}`);
  };
  const parts = [lines].flat().flatMap((part) => (typeof part === "string" ? part.split(",") : refuse(part)));
  if (extra.some((argument) => argument !== undefined)) fail(`give all the ${axis} as one argument: ${example}.`);
  return parts.map((part) => {
    const ends = part.replace(/[\s$]/g, "").split(":");
    if (ends.length > 2 || !ends.every((end) => (isRows ? /^[1-9]\d*$/ : /^[a-z]{1,3}$/i).test(end))) refuse(part);
    const indexes = ends.map((end) => (isRows ? Number(end) - 1 : columnIndex(end)));
    const span = { first: Math.min(...indexes), last: Math.max(...indexes) };
    return span.last < (isRows ? ROWS : COLUMNS) ? span : fail(`"${part}" lies outside the sheet.`);
  });
}

export function spanOf(axis: Axis, lines: unknown): Span {
  const [span, ...others] = spansOf(axis, lines);
  return span && others.length === 0 ? span : fail(`name one run of ${axis}.`);
}
