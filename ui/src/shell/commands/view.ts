import { History, ShieldCheck, Sparkles } from "lucide-react";
import { flushSync } from "react-dom";
import { focusGrid, type Selection, setZoom, useView, ZOOM } from "../../grid";
import type { Action } from "../actions";
import { activeCell, detailsOf } from "../activeCell";
import { type Panel, showPanel, useLayout } from "../layout";
import { commanding, isOpen } from "./onSheet";

const scope = "window";
const LEVELS = [ZOOM.min, 0.5, 0.75, 0.9, 1, 1.1, 1.25, 1.5, 2, 3, ZOOM.max];
const zoom = () => useView.getState().zoom;

/** Gives the keyboard to a part of the window. */
function enter(region: Element | null | undefined) {
  if (region?.matches("[data-region=grid]")) return focusGrid();
  const first = (selector: string) =>
    [...(region?.querySelectorAll<HTMLElement>(selector) ?? [])].find((element) => element.offsetParent);
  (first("textarea:enabled, [role=tab][aria-selected=true]") ?? first("button:enabled"))?.focus();
}

function nextRegion(step: number) {
  const regions = [...document.querySelectorAll("[data-region]:not([hidden])")];
  const now = regions.findIndex((region) => region.contains(document.activeElement));
  const next = regions.at((now + step) % regions.length);
  enter(next);
  // An empty panel has only its splitter.
  if (!next?.contains(document.activeElement)) next?.querySelector<HTMLElement>("[role=separator]")?.focus();
}

function panel(name: Panel, action: Pick<Action, "label" | "icon" | "shortcut">): Action {
  const checked = () => useLayout.getState().panel === name;
  function run() {
    flushSync(() => showPanel(checked() ? null : name));
    enter(document.querySelector(`[data-region=${checked() ? "panel" : "grid"}]`));
  }
  return { id: `panel.${name}`, ...action, scope, enabled: isOpen, checked, run };
}

function freeze(id: string, label: string, lines: (selection: Selection) => [number, number], enabled?: () => boolean) {
  return commanding({ id: `freeze.${id}`, label, enabled }, (selection) => {
    const [frozen_rows, frozen_columns] = lines(selection);
    return { type: "set_view", sheet: selection.sheet, view: { frozen_rows, frozen_columns } };
  });
}

export const VIEW: Action[] = [
  panel("chat", { label: "Agent", icon: Sparkles, shortcut: "Mod+J" }),
  panel("history", { label: "History", icon: History, shortcut: "Mod+Shift+H" }),
  panel("check", { label: "Check Workbook", icon: ShieldCheck, shortcut: "Mod+Shift+K" }),
  freeze("row", "Freeze Top Row", () => [1, 0]),
  freeze("column", "Freeze First Column", () => [0, 1]),
  freeze("here", "Freeze Above and Left of the Active Cell", ({ active }) => [active.row, active.column]),
  freeze(
    "none",
    "Unfreeze",
    () => [0, 0],
    () => !!(activeCell()?.view.frozen_rows || activeCell()?.view.frozen_columns),
  ),
  commanding(
    { id: "view.gridlines", label: "Gridlines", checked: () => activeCell()?.view.hide_gridlines === false },
    async (selection) => ({
      type: "set_view",
      sheet: selection.sheet,
      view: { hide_gridlines: !(await detailsOf(selection)).view.hide_gridlines },
    }),
  ),
  {
    id: "zoom.in",
    label: "Zoom In",
    shortcut: "Mod+Alt+=",
    scope,
    enabled: isOpen,
    run: () => setZoom(LEVELS.find((level) => level > zoom()) ?? ZOOM.max),
  },
  {
    id: "zoom.out",
    label: "Zoom Out",
    shortcut: "Mod+Alt+-",
    scope,
    enabled: isOpen,
    run: () => setZoom(LEVELS.findLast((level) => level < zoom()) ?? ZOOM.min),
  },
  { id: "zoom.reset", label: "Actual Size", shortcut: "Mod+Alt+0", scope, enabled: isOpen, run: () => setZoom(1) },
  {
    id: "view.nextRegion",
    label: "Next Part of the Window",
    shortcut: "F6",
    scope,
    enabled: isOpen,
    run: () => nextRegion(1),
  },
  {
    id: "view.previousRegion",
    label: "Previous Part of the Window",
    shortcut: "Shift+F6",
    scope,
    enabled: isOpen,
    run: () => nextRegion(-1),
  },
];
