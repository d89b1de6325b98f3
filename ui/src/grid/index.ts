export * from "./address";
export { addOverlayPainter, clientRectOf, type OverlayFrame, type OverlayPainter, type Rect, repaint } from "./overlay";
export {
  focusGrid,
  goTo,
  isBusy,
  reveal,
  type Selection,
  setZoom,
  showSheet,
  showVersion,
  useSelection,
  useView,
  ZOOM,
} from "./store";

export function Grid() {
  return null;
}

/** Enters what is being typed. False if it was refused, and the editor stays open. */
export function finishEditing(): Promise<boolean> {
  return Promise.resolve(true);
}
