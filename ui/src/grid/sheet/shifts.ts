// Follows a cell through rows and columns that come and go.
import type { LinesMoved } from "../../backend/generated/LinesMoved";
import { across, LAST, type Position } from "../address";

/** `null` if the cell was deleted. */
export function shifted(at: Position, { axis, inserted, spans, band }: LinesMoved): Position | null {
  const direction = axis === "rows" ? "row" : "column";
  if (at[across(direction)] < band.first || at[across(direction)] > band.last) return at;
  let index = at[direction];
  for (const { first, last } of spans) {
    // Inserted lines are numbered as they are afterwards, and deleted ones as they were before.
    if (inserted && first <= index) index += last - first + 1;
    if (!inserted && first <= at[direction] && at[direction] <= last) return null;
    if (!inserted && last < at[direction]) index -= last - first + 1;
  }
  return index > LAST[direction] ? null : { ...at, [direction]: index };
}
