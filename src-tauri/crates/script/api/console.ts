// Printing.
import { Frame } from "./frame";
import { send } from "./host";
import { CellError } from "./values";

/** Like JSON with spaces, but dates, errors, maps and sets show what they are. */
export function inspect(value: unknown, parents: unknown[] = []): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return `[Function ${value.name}]`;
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof Date) {
    return Number.isNaN(value.getTime()) ? "Invalid Date" : value.toISOString().replace(/(T00:00:00)?\.000Z$/, "");
  }
  if (value instanceof CellError || value instanceof Error || value instanceof RegExp) return String(value);
  if (value instanceof Promise) return "[Promise]";
  if (value instanceof Frame && parents.length === 0) return value.toString();
  if (parents.includes(value)) return "[Circular]";
  const inner = (part: unknown) => inspect(part, [...parents, value]);
  if ("toJSON" in value && typeof value.toJSON === "function") {
    const json: unknown = value.toJSON();
    return typeof json === "string" && parents.length === 0 ? json : inner(json);
  }
  if (value instanceof Map)
    return `Map {${[...value].map(([key, part]) => `${inner(key)}: ${inner(part)}`).join(", ")}}`;
  if (value instanceof Set) return `Set {${[...value].map(inner).join(", ")}}`;
  if (Array.isArray(value)) return `[${Array.from(value, inner).join(", ")}]`;
  return `{${Object.entries(value)
    .map(([key, part]) => `${JSON.stringify(key)}: ${inner(part)}`)
    .join(", ")}}`;
}

export function log(...parts: unknown[]): void {
  const show = (part: unknown) => (typeof part === "string" ? part : inspect(part));
  const [first, ...rest] = parts;
  const head = show(first).replace(/%[sdifoO]/g, (mark) =>
    typeof first === "string" && rest.length > 0 ? show(rest.shift()) : mark,
  );
  send(JSON.stringify({ print: parts.length > 0 ? `${[head, ...rest.map(show)].join(" ")}\n` : "\n" }));
}

function logTable(rows: unknown): void {
  const isTable = Array.isArray(rows) && rows.length > 0 && rows.every((row) => typeof row === "object" && row);
  log(isTable ? Frame.from(rows) : rows);
}

/** @internal */
export const printing = { log, info: log, warn: log, error: log, debug: log, dir: log, table: logTable };
