import type { Command } from "../../backend/generated/Command";
import { toastError } from "../../controls";
import { finishEditing, type Selection, useSelection, useView } from "../../grid";
import type { Action } from "../actions";
import { apply, useDocument } from "../document";

export const isOpen = () => useDocument.getState().opened > 0;
/** An earlier version can only be looked at. */
export const isLive = () => isOpen() && useView.getState().version === null;

let queue: Promise<unknown> = Promise.resolve();

/** Runs after what is being typed is entered and earlier actions are done, on the selection as it is now. */
export function withSelection(work: (selection: Selection) => unknown): Promise<unknown> {
  const selection = useSelection.getState();
  queue = queue.then(async () => (await finishEditing()) && work(selection)).catch(toastError);
  return queue;
}

type Described = Omit<Action, "run">;

/** An action on the open workbook. */
export function onSheet(action: Described, run: (selection: Selection) => unknown): Action {
  return { ...action, enabled: () => isLive() && (action.enabled?.() ?? true), run: () => withSelection(run) };
}

/** An action that is one step of commands. */
export function commanding(
  action: Described,
  commands: (selection: Selection) => Command | Command[] | Promise<Command | Command[]>,
): Action {
  return onSheet(action, async (selection) => apply(await commands(selection)));
}
