// Cut, copy and paste, through the system's clipboard.
import { request } from "../../backend";
import type { ClipboardContent } from "../../backend/generated/ClipboardContent";
import type { Pasting } from "../../backend/generated/Pasting";
import { toast } from "../../controls";
import { apply, locale } from "../../shell/document";
import { type Area, lengthOf } from "../address";
import { select, selectionCursor } from "../input/moving";
import { useMarks } from "../marks";
import { shown } from "../sheet/source";
import { useSelection } from "../store";
import { commandsFor, readText } from "./foreign";
import { readHtml } from "./html";

let written: ClipboardContent | null = null;

export async function copy(purpose: "copy" | "cut") {
  const { sheet, areas } = useSelection.getState();
  if (purpose === "cut" && areas.length > 1) return toast("Only one range can be cut at a time. Select one.");
  written = await request("grid.copy", { shown: shown(), areas });
  await request("window.write_clipboard", written);
  useMarks.setState({ taken: { sheet, areas, purpose } });
}

const selectArea = (area: Area) => select({ area, active: area.first });

export async function paste(what: Pasting, transposed = false) {
  const { sheet, areas } = useSelection.getState();
  const { area } = selectionCursor();
  const clipboard = await request("window.read_clipboard");
  const { taken } = useMarks.getState();
  const lines = (content: ClipboardContent | null) => content?.text?.replaceAll("\r\n", "\n") ?? "";
  const cut = taken?.purpose === "cut" && lines(clipboard) === lines(written) ? taken.areas[0] : undefined;
  if (taken && cut) {
    const to = area.first;
    await apply({ type: "move", sheet: taken.sheet, area: cut, to_sheet: sheet, to });
    selectArea({
      first: to,
      last: { row: to.row + lengthOf(cut, "row") - 1, column: to.column + lengthOf(cut, "column") - 1 },
    });
    return;
  }
  const own = await request("grid.paste", { clipboard, sheet, areas, what, transposed });
  if (own) {
    if (own.area && areas.length === 1) selectArea(own.area);
    return;
  }
  useMarks.setState({ taken: null });
  const rows = (clipboard.html ? readHtml(clipboard.html) : null) ?? readText(clipboard.text ?? "");
  const pasted = commandsFor(rows, { sheet, area, what, transposed, locale });
  if (!pasted) return toast("The clipboard holds nothing that can be pasted here.");
  await apply(pasted.commands, "Paste");
  selectArea(pasted.area);
}
