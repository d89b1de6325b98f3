import { expect, test } from "vitest";
import { referencesIn } from "./references";
import { spending } from "./transcript";

const SHEETS = [
  { id: 1, name: "Sales" },
  { id: 2, name: "Bob's Q1" },
  { id: 3, name: "销售" },
];

test.each([
  ["Totals are in E2:E25, and in $F$1.", ["null E2:E25", "null $F$1"]],
  ["See sales!B2 and 'Bob''s Q1'!A:C", ["1 sales!B2", "2 'Bob''s Q1'!A:C"]],
  ["结果在销售!D9中", ["3 销售!D9"]],
  ["Q3 of FY2024 at 10:30, SKU123, LOG10(x)", []],
  ["Gone!A1, Presales!A1 and https://example.com/A1", []],
  ["ZZZ1:ZZZ2 is beyond the last column", []],
])("references in %s", (text, expected) => {
  const found = referencesIn(text, SHEETS).map(({ sheet, start, end }) => `${sheet} ${text.slice(start, end)}`);
  expect(found).toEqual(expected);
});

test("spending names tokens, the cached share of the input, and a cost that is known", () => {
  const usage = { input: 100, cache_read: 9000, cache_write: 900, cache_write_hour: 0, output: 2300 };
  expect(spending({ usage, cost: 0.0421 })).toBe("12.3K tokens · 90% cached · $0.042");
  expect(spending({ usage, cost: null })).toBe("12.3K tokens · 90% cached");
});
