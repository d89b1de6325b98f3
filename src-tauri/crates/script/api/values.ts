// Cell values, in scripts and on the wire.
import { describe } from "./arguments";
import { fail } from "./host";

/** Empty is null. A cell formatted as a date is a Date; a time alone is a number, in days. */
export type Value = number | string | boolean | null | Date | CellError;

/** @internal */
export type WireValue = number | string | boolean | null | { error: string } | { date: number; serial?: number };

/** A cell's error, such as #N/A. It prints as that text. */
export class CellError {
  readonly error: string;

  constructor(error: string) {
    this.error = error;
  }

  /** @internal */
  toString(): string {
    return this.error;
  }
}

/** The serials of dates that milliseconds cannot hold exactly, so that these too go back unchanged. */
const exactDates = new WeakMap<Date, { date: number; serial?: number }>();

export function fromWire(value: WireValue): Value {
  if (typeof value !== "object" || value === null) return value;
  if ("error" in value) return new CellError(value.error);
  const date = new Date(value.date);
  if (value.serial !== undefined) exactDates.set(date, value);
  return date;
}

export function fromWireRows(rows: WireValue[][]): Value[][] {
  for (const row of rows) {
    for (let column = 0; column < row.length; column++) {
      const value = row[column];
      if (typeof value === "object" && value !== null) (row as Value[])[column] = fromWire(value);
    }
  }
  return rows as Value[][];
}

/** `undefined` for what no cell can hold. */
export function toWire(value: unknown): WireValue | undefined {
  if (typeof value === "number") return value - value === 0 ? value : undefined;
  if (typeof value === "string" || typeof value === "boolean") return value;
  if (value === null || value === undefined) return null;
  if (typeof value === "bigint") return toWire(Number(value));
  if (value instanceof Date) {
    const date = value.getTime();
    const exact = exactDates.get(value);
    return Number.isNaN(date) ? undefined : exact?.date === date ? exact : { date };
  }
  const { error } = Object.hasOwn(value, "error") ? (value as CellError) : { error: null };
  return typeof error === "string" ? { error } : undefined;
}

export function refuseValue(value: unknown, place: string): never {
  let advice = "A cell holds a number, text, a boolean, a Date, an error or null.";
  if (typeof value === "number") advice = "Look for text, a missing value or a division by zero in the calculation.";
  if (Array.isArray(value)) advice = "Use setValues for rows of values.";
  return fail(`the value for ${place} is ${describe(value)}. ${advice}`);
}

export function toWireRows(rows: unknown[][], place: (row: number, column: number) => string): WireValue[][] {
  return Array.from(rows, (row, down) => {
    const cells: WireValue[] = [];
    for (let across = 0; across < row.length; across++) {
      const value = toWire(row[across]);
      cells[across] = value === undefined ? refuseValue(row[across], place(down, across)) : value;
    }
    return cells;
  });
}
