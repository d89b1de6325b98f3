// Connects the page to its window, and opens what the window was made for.
import { onEvent, request } from "../backend";
import { dropOnChat } from "../chat";
import { toast, toastError } from "../controls";
import { focusGrid, showSheet, useSelection } from "../grid";
import { isTextField, runAction, runShortcut, useActionsVersion } from "./actions";
import { followActiveCell } from "./activeCell";
import { registerCommands } from "./commands";
import { useDocument } from "./document";
import { checkDisk, close, open, openHere, showOpened, useFiles } from "./files";
import { entriesOf, MENU_BAR } from "./menus";
import { loadPreferences } from "./preferences";

const DISK_MILLISECONDS = 2000;
const MENU_MILLISECONDS = 120;
const QUIET_MILLISECONDS = 300;

/** In a text field these items of the Edit menu are the field's. */
const TEXT_COMMANDS: Record<string, string> = {
  "edit.undo": "undo",
  "edit.redo": "redo",
  "edit.cut": "cut",
  "edit.copy": "copy",
  "edit.selectAll": "selectAll",
};

const hasSelectedText = () => getSelection()?.isCollapsed === false;

let lastKey = -Infinity;

/** News from the desktop can overtake keys that a busy page has yet to receive, and would cut an entry in two. */
async function afterTyping() {
  while (performance.now() - lastKey < QUIET_MILLISECONDS) await new Promise((later) => setTimeout(later, 50));
}

async function onMenu(action: string) {
  await afterTyping();
  const typing = isTextField(document.activeElement);
  const command = TEXT_COMMANDS[action];
  if (typing && command) document.execCommand(command);
  else if (typing && action === "edit.paste") {
    document.execCommand("insertText", false, (await request("window.read_clipboard")).text ?? "");
  } else if (!document.querySelector("[role=dialog]") || action === "file.quit") await runAction(action);
}

function keepMenusAndTitle() {
  let [menus, title] = ["", ""];
  let timer: number | undefined;
  function send() {
    timer = undefined;
    const entries = entriesOf(MENU_BAR);
    if (menus !== (menus = JSON.stringify(entries))) void request("window.set_menus", entries);
  }
  useActionsVersion.subscribe(() => (timer ??= window.setTimeout(send, MENU_MILLISECONDS)));
  send();
  useDocument.subscribe(({ opened, name, unsaved }) => {
    if (opened > 0 && title !== (title = `${unsaved ? "• " : ""}${name} – Sidecell`))
      void request("window.set_title", title);
  });
}

/** When the sheet in front is deleted or hidden, its neighbour takes its place. */
function keepASheetInFront() {
  useDocument.subscribe(({ sheets }, before) => {
    const { sheet } = useSelection.getState();
    const place = before.sheets.filter(({ hidden }) => !hidden).findIndex(({ id }) => id === sheet);
    const shown = sheets.filter(({ hidden }) => !hidden);
    const next = shown[place] ?? shown.at(-1);
    if (sheets !== before.sheets && next && !shown.some(({ id }) => id === sheet)) showSheet(next.id);
  });
}

async function watchDisk() {
  await checkDisk().catch(toastError);
  setTimeout(watchDisk, DISK_MILLISECONDS);
}

/** The welcome screen lists unsaved work, but a start with a file never shows that screen. */
async function offerUnsavedWork() {
  for (const { id, name } of await request("files.recoverable")) {
    toast(`Unsaved work on ${name} is waiting.`, {
      action: { label: "Open it", run: () => open({ kind: "unsaved", id }) },
    });
  }
}

export async function start() {
  window.addEventListener("keydown", () => (lastKey = performance.now()), { capture: true });
  window.addEventListener("keydown", runShortcut);
  // After a click on nothing in particular, typing goes to the sheet. Text that was just selected can still be copied.
  window.addEventListener("keydown", ({ target }) => {
    if (target === document.body && !hasSelectedText() && !document.querySelector("[role=dialog]")) focusGrid();
  });
  window.addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    toastError(event.reason);
  });
  // The web view's own menu offers Reload and Back. It is of use only on text.
  window.addEventListener("contextmenu", (event) => {
    if (!isTextField(event.target) && !hasSelectedText()) event.preventDefault();
  });
  onEvent("window.menu_chosen", onMenu);
  onEvent("window.close_requested", () => {
    // Any request tells the desktop that the page is alive, and that it must not close the window itself.
    void request("window.start");
    void afterTyping().then(close);
  });
  onEvent("window.open_requested", openHere);
  onEvent("window.files_dropped", ({ paths, x, y }) => {
    if (document.elementFromPoint(x, y)?.closest("[data-drop=chat]")) void dropOnChat(paths);
    else for (const path of paths) void open({ kind: "file", path });
  });
  registerCommands();
  followActiveCell();
  keepMenusAndTitle();
  keepASheetInFront();

  // A page that loads a second time finds its document still open.
  const [state, first] = await Promise.all([request("document.state"), request("window.start"), loadPreferences()]);
  if (state) showOpened(state);
  else if (first) await openHere(first);
  useFiles.setState({ opening: false });
  void watchDisk();
  if (first?.kind === "file") await offerUnsavedWork();
}
