// The little of Apps Script's globals that has a meaning here.
import { hintFor } from "./guesses";
import { fail } from "./host";
import { workbook } from "./workbook";

/** Each member of an enumeration is its own name, which our methods take in any case. */
const enumeration = new Proxy({}, { get: (_, name) => name });

function service<T extends object>(name: string, members: T): T {
  return new Proxy(members, {
    get(_, key): unknown {
      if (typeof key === "symbol" || key in members) return Reflect.get(members, key);
      throw new TypeError(`${name} has no "${key}". ${hintFor(key) ?? "Use the global `workbook`."}`);
    },
  });
}

/** @internal */
export const SpreadsheetApp = service("SpreadsheetApp", {
  getActive: () => workbook,
  getActiveSpreadsheet: () => workbook,
  getActiveSheet: () => workbook.getActiveSheet(),
  // Every read already sees every write.
  flush: () => undefined,
  BorderStyle: enumeration,
  Dimension: enumeration,
});

/** @internal */
export const Utilities = service("Utilities", {
  formatDate(date: Date, _zone: string, pattern: string): string {
    const other = /[^yMdEHhmsa\W]/.exec(pattern.replace(/'[^']*'/g, ""))?.[0];
    if (other) fail(`the letter ${other} is not supported. Use workbook.formatValue(date, "yyyy-mm-dd").`);
    const part = (text: string) => {
      if (text.startsWith("'")) return text.slice(1, -1);
      const padded = (number: number) => String(number).padStart(text.length, "0");
      const hours = date.getUTCHours();
      const clock: Record<string, string> = {
        H: padded(hours),
        h: padded(hours % 12 || 12),
        m: padded(date.getUTCMinutes()),
        s: padded(date.getUTCSeconds()),
        a: hours < 12 ? "AM" : "PM",
      };
      return (
        clock[text.charAt(0)] ??
        workbook.formatValue(date, text.startsWith("E") ? "d".repeat(Math.max(text.length, 3)) : text)
      );
    };
    return pattern.replace(/'[^']*'|([a-z])\1*/gi, part);
  },
});
