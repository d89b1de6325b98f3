// The state of typing into a cell, whether in the cell itself or in the formula bar.
import { create } from "zustand";
import { request } from "../../backend";
import type { Command } from "../../backend/generated/Command";
import type { LinesMoved } from "../../backend/generated/LinesMoved";
import type { EntryRefusal } from "../../backend/generated/EntryRefusal";
import { confirm, messageOf, toast } from "../../controls";
import { locale, useDocument } from "../../shell/document";
import { areaName, cellArea, type Position, positionName, sameArea } from "../address";
import { type Cursor } from "../input/navigation";
import { afterBacklog, dropBacklog, hold } from "../input/queue";
import { useMarks } from "../marks";
import { activeDetails, knownDetails } from "../sheet/activeCell";
import { followed } from "../sheet/shifts";
import type { ShownSheet } from "../sheet/shownSheet";
import { currentSheet, load } from "../sheet/source";
import { focusGrid, goTo, reveal, showSheet, useSelection, useView } from "../store";
import { closed, expectsOperand, quoteSheet } from "./formulaText";

export interface Edit {
  sheet: number;
  at: Position;
  text: string;
  /** The caret, or the selected text. */
  start: number;
  end: number;
  /** While entering, arrows point or leave the cell; while editing, they move the caret. */
  mode: "enter" | "edit";
  field: "cell" | "bar";
  /** What the cell held, if that is what is being edited. */
  original: string | null;
  /** The reference that the arrows or the mouse have just put into the text. */
  pointed: { start: number; end: number; sheet: number; cursor: Cursor } | null;
  /** Why it was not entered. */
  problem: string | null;
  /** The highlighted completion; `null` while the list is closed. */
  choice: number | null;
}

/** `entering` is on its way to the backend, and stays on screen until the cell shows it. */
export const useEditor = create<{ edit: Edit | null; entering: Edit | null }>(() => ({ edit: null, entering: null }));

useEditor.subscribe(({ edit }, old) => !edit !== !old.edit && useView.setState({ editing: edit !== null }));

// A formula that waits for a reference follows the user to another sheet. Anything else is entered.
useSelection.subscribe((selection, old) => {
  const { edit } = useEditor.getState();
  if (edit && selection.sheet !== old.sheet && selection.sheet !== edit.sheet && !isPointable(edit))
    void commit({ stay: true });
});

export function change(patch: Partial<Edit>) {
  useEditor.setState(({ edit }) => ({ edit: edit && { ...edit, ...patch } }));
}

/** False, with a message, if the active cell cannot be edited. */
export function beginEditing(text: string, options: Partial<Edit> = {}): boolean {
  const { sheet, active } = useSelection.getState();
  const { version, drawing } = useView.getState();
  const refusal = version === null ? knownDetails()?.locked : "This is an earlier version, which cannot be edited.";
  if (refusal) toast(refusal);
  if (refusal || drawing !== null || (currentSheet()?.layout.kind ?? "worksheet") !== "worksheet") return false;
  const at = currentSheet()?.areaAt(active).first ?? active;
  const [start, end] = [text.length, text.length];
  const fresh = { mode: "enter", field: "cell", original: null, pointed: null, problem: null, choice: 0 } as const;
  useEditor.setState({ edit: { sheet, at, text, start, end, ...fresh, ...options } });
  useMarks.setState({ taken: null, choosing: false });
  reveal(sheet, cellArea(at));
  return true;
}

export async function editActiveCell(field: Edit["field"]) {
  const details = await activeDetails();
  if (!details || useEditor.getState().edit) return;
  const text = details.is_spilled ? "" : details.text;
  beginEditing(text, { field, mode: text ? "edit" : "enter", original: text, choice: null });
}

/** The text has changed under the user's hands. */
export function typed(text: string, start: number, end: number): boolean {
  if (!useEditor.getState().edit) return beginEditing(text, { start, end });
  change({ text, start, end, pointed: null, problem: null, choice: 0 });
  return true;
}

export function insertText(added: string) {
  const { text, start, end } = useEditor.getState().edit ?? { text: "", start: 0, end: 0 };
  typed(text.slice(0, start) + added + text.slice(end), start + added.length, start + added.length);
}

export function isPointable({ text, start, end, pointed }: Edit): boolean {
  return pointed !== null || expectsOperand(text.slice(0, start) + text.slice(end), start);
}

/** Puts a reference to these cells of the sheet in front at the caret, or in place of the last one. */
export function point(cursor: Cursor) {
  const { edit } = useEditor.getState();
  if (!edit) return;
  const { sheet } = useSelection.getState();
  const name = useDocument.getState().sheets.find(({ id }) => id === sheet)?.name ?? "";
  const isMerge = sameArea(cursor.area, currentSheet()?.areaAt(cursor.active) ?? cellArea(cursor.active));
  const address = isMerge ? positionName(cursor.area.first) : areaName(cursor.area);
  const reference = sheet === edit.sheet ? address : `${quoteSheet(name)}!${address}`;
  const { start, end } = edit.pointed ?? edit;
  const caret = start + reference.length;
  const text = edit.text.slice(0, start) + reference + edit.text.slice(end);
  change({
    text,
    start: caret,
    end: caret,
    pointed: { start, end: caret, sheet, cursor },
    problem: null,
    choice: null,
  });
}

export function cancelEditing() {
  const { edit } = useEditor.getState();
  useEditor.setState({ edit: null });
  if (edit) showSheet(edit.sheet);
  focusGrid();
}

/** Keeps the editor on its cell while a script inserts or deletes lines. */
export function followShifts(shifts: LinesMoved[]) {
  const { edit } = useEditor.getState();
  const at = edit && followed(edit.at, edit.sheet, shifts);
  if (!edit || at === edit.at) return;
  change(at ? { at } : { problem: "The cell that you were typing in was deleted. Enter would now change another." });
  if (at && useSelection.getState().sheet === edit.sheet) goTo(edit.sheet, cellArea(at));
}

interface Entering {
  /** Ctrl+Enter fills the selection, and Ctrl+Shift+Enter makes it one array. */
  spread?: "selection" | "array";
  /** The user has gone elsewhere, and is not brought back. */
  stay?: boolean;
  then?(sheet: ShownSheet): void;
}

/** Asks what to do about a value that breaks a validation. */
async function overrides({ severity, title, text }: Extract<EntryRefusal, { type: "validation" }>) {
  const retry = { value: "retry", label: "Try again" } as const;
  const keep = { value: "keep", label: "Enter it anyway" } as const;
  const choices = { stop: [retry], warning: [keep, retry], information: [keep] }[severity];
  return confirm({ title: title || "This value is not allowed here", message: text, choices });
}

/** What the editor must show when it opens again; `null` once the matter is closed. */
async function enter(edit: Edit, command: Command): Promise<Partial<Edit> | null> {
  const refusal = await request("grid.enter", command);
  if (!refusal) return null;
  dropBacklog();
  if (refusal.type === "formula") {
    const caret = [...edit.text].slice(0, refusal.offset).join("").length;
    const problem = `${refusal.reason.charAt(0).toUpperCase()}${refusal.reason.slice(1)}.`;
    return { start: caret, end: caret, mode: "edit", problem };
  }
  const answer = await overrides(refusal);
  if (answer === "keep" && command.type === "enter") return enter(edit, { ...command, confirmed: true });
  return answer === "retry" ? { start: 0, end: edit.text.length } : null;
}

let lastCommit = Promise.resolve(true);

/** Closes the editor and moves on at once. If the backend refuses the text, the editor opens again with it. */
export function commit({ spread, stay, then }: Entering = {}): Promise<boolean> {
  const { edit } = useEditor.getState();
  if (!edit) return lastCommit;
  const { sheet, at } = edit;
  useEditor.setState({ edit: null, entering: edit });
  if (!stay) showSheet(sheet);
  if (edit.field === "bar" && !stay) focusGrid();
  const selection = useSelection.getState();
  const [text, [area = cellArea(at)]] = [closed(edit.text), selection.areas];
  const command: Command =
    spread === "array" && text.startsWith("=")
      ? {
          type: "set_array_formula",
          sheet,
          area: knownDetails()?.is_fixed_array ? (knownDetails()?.array ?? area) : area,
          formula: text,
        }
      : { type: "enter", sheet, at, text, locale, areas: spread ? selection.areas : null };
  const isUnchanged = edit.text === edit.original && !spread;
  const failed = (error: unknown) => ({ problem: messageOf(error) });
  const entered = isUnchanged ? Promise.resolve(null) : enter(edit, command).catch(failed);
  const home = currentSheet();
  if (home) then?.(home);

  const done = entered.then(async (again) => {
    if (again) {
      dropBacklog();
      useEditor.setState({ edit: { ...edit, pointed: null, choice: null, ...again } });
      if (selection.sheet === sheet) useSelection.setState(selection);
      reveal(sheet, cellArea(at));
    } else if (!home) {
      await load();
      const loaded = currentSheet();
      if (loaded) then?.(loaded);
    }
    void load().then(() => useEditor.getState().entering === edit && useEditor.setState({ entering: null }));
    return !again;
  });
  hold(done);
  lastCommit = done.finally(() => (lastCommit = Promise.resolve(true)));
  return done;
}

/** Enters what is being typed. False if it was refused, and the editor is open again. */
export const finishEditing = () => new Promise<boolean>((resolve) => afterBacklog(() => resolve(commit())));
