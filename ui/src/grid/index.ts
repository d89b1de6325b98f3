import type { Area } from "./address";
import { afterBacklog } from "./input/queue";
import * as store from "./store";

export * from "./address";
export { finishEditing } from "./editor/editing";
export { Grid } from "./Grid";
export { addOverlayPainter, clientRectOf, type OverlayFrame, type OverlayPainter, type Rect, repaint } from "./overlay";
export { focusGrid, isBusy, type Selection, setZoom, showVersion, useSelection, useView, ZOOM } from "./store";

export const showSheet = (sheet: number) => afterBacklog(() => store.showSheet(sheet));
/** Scrolls to an area, and leaves the selection alone. */
export const reveal = (sheet: number, area: Area) => afterBacklog(() => store.reveal(sheet, area));
/** Selects an area and scrolls to it. */
export const goTo = (sheet: number, area: Area) => afterBacklog(() => store.goTo(sheet, area));
