import type { Position } from "../grid/address";

export type Match = [sheet: number, at: Position];

/** The match after `from`, or before it, in reading order and round the end. Only sheets in `order` count. */
export function nextMatch(matches: Match[], from: Match, order: number[], direction: 1 | -1): Match | undefined {
  const compare = ([a, p]: Match, [b, q]: Match) =>
    direction * (order.indexOf(a) - order.indexOf(b) || p.row - q.row || p.column - q.column);
  const sorted = matches.filter(([sheet]) => order.includes(sheet)).sort(compare);
  return sorted.find((match) => compare(match, from) > 0) ?? sorted[0];
}
