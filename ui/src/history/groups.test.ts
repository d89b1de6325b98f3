import { expect, test } from "vitest";
import type { HistoryStep } from "../backend/generated/HistoryStep";
import { grouped } from "./groups";

function step(id: number, day: number, hour: number, turn?: string) {
  const time = new Date(2026, 0, day, hour).toISOString();
  return {
    id,
    time,
    kind: "edit",
    author: turn ? "agent" : "user",
    turn: turn ? { id: turn, request: turn } : null,
  } as HistoryStep;
}

test("steps are grouped by day, turn, author and pause", () => {
  const steps = [
    step(1, 4, 9),
    step(2, 5, 9),
    step(3, 5, 9),
    step(4, 5, 12),
    step(5, 5, 12, "a"),
    step(6, 5, 12),
    step(7, 5, 12, "a"),
    step(8, 5, 12, "b"),
  ];
  const groups = grouped(steps, new Date(2026, 0, 5, 18));
  expect(groups.map((group) => group.steps.map(({ id }) => id))).toEqual([[8], [7, 5], [6, 4], [3, 2], [1]]);
  expect(groups.map(({ day }) => day)).toEqual(["Today", undefined, undefined, undefined, "Yesterday"]);
});
