export * from "./address";
export { finishEditing } from "./editor/editing";
export { Grid } from "./Grid";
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
