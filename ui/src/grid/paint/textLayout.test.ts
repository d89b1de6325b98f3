import { expect, test } from "vitest";
import type { Font } from "../../backend/generated/Font";
import type { Cell } from "../sheet/tiles";
import type { Face } from "./fonts";
import { fitNumber, wrap } from "./textLayout";

const font = {} as Font;
const face: Face = { css: "", size: 10, pitch: 12, baseline: 9, width: (text) => [...text].length * 10 };
const number = (cell: Partial<Cell>) => ({ kind: "number", style: { font }, ...cell }) as Cell;

test.each([
  ["one two three", ["one two", "three"]],
  ["well-known fact", ["well-", "known", "fact"]],
  ["abcdefghijk", ["abcdefg", "hijk"]],
  ["a\n\nb", ["a", "", "b"]],
  ["一二三四五六七。八", ["一二三四五六", "七。八"]],
])("%j wraps at seven characters", (text, expected) => {
  const lines = wrap([{ text, font }], 70, 1, () => face);
  expect(lines.map((line) => line.pieces.map((piece) => piece.text).join(""))).toEqual(expected);
});

test.each<[Partial<Cell>, string]>([
  [{ text: "3.14159", shorter: ["3.1416", "3.142", "3.14"] }, "3.142"],
  [{ text: "1,234,567" }, "#####"],
  [{ text: "-1", kind: "unfit" }, "#####"],
])("a number is shortened or hashed, never cut: %j", (cell, shown) => {
  expect(fitNumber(number(cell), 50, face).pieces[0]?.text).toBe(shown);
});

test("an accounting format keeps its sign on the left and room for a parenthesis on the right", () => {
  const line = fitNumber(number({ text: "$5.00", spacing: { before: "(", after: ")", fill: [1, " "] } }), 100, face);
  expect(line.pieces.filter(({ text }) => text).map(({ text, x }) => [text, x])).toEqual([
    ["$", 10],
    ["5.00", 50],
  ]);
});
