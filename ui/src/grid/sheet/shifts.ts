// Follows a cell through rows and columns that come and go.
import type { LinesMoved } from "../../backend/generated/LinesMoved";
import { across, between, cellArea, contains, LAST, type Position } from "../address";
import { useSelection } from "../store";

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

/** `null` if one of the shifts deleted the cell. */
export function followed(at: Position, sheet: number, shifts: LinesMoved[]): Position | null {
  const own = shifts.filter((shift) => shift.sheet === sheet);
  return own.reduce<Position | null>((at, shift) => at && shifted(at, shift), at);
}

/** For lines that a script moves: the next key must reach the cell that the user chose, not the one in its place. */
export function followWithSelection(shifts: LinesMoved[]) {
  const { sheet, areas, active } = useSelection.getState();
  if (!shifts.some((shift) => shift.sheet === sheet)) return;
  const follow = (at: Position) => followed(at, sheet, shifts) ?? at;
  const moved = areas.map((area) => {
    const [first, last] = [follow(area.first), follow(area.last)];
    // Whole rows and columns stay whole.
    for (const way of ["row", "column"] as const) {
      if (area.first[way] === 0 && area.last[way] === LAST[way])
        return between({ ...first, [way]: 0 }, { ...last, [way]: LAST[way] });
    }
    return between(first, last);
  });
  const next = follow(active);
  useSelection.setState({ areas: moved.some((area) => contains(area, next)) ? moved : [cellArea(next)], active: next });
}
