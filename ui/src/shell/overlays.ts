// The menu or dialog that lies over the sheet. There is one at a time.
import { create } from "zustand";
import type { Point } from "../controls";

export type ContextTarget = "cells" | "rows" | "columns" | "drawing";

export type Overlay =
  | { kind: "context"; target: ContextTarget; at: Point }
  | { kind: "filter"; header: { row: number; column: number }; at: Point }
  | { kind: "chart"; id: number };

export const useOverlay = create<{ overlay: Overlay | null }>(() => ({ overlay: null }));

export function openContextMenu(target: ContextTarget, at: Point) {
  useOverlay.setState({ overlay: { kind: "context", target, at } });
}

export function openFilterMenu(header: { row: number; column: number }, at: Point) {
  useOverlay.setState({ overlay: { kind: "filter", header, at } });
}

export function openChartDialog(id: number) {
  useOverlay.setState({ overlay: { kind: "chart", id } });
}
