import "./actions";
import "./marks";

export { HistoryPanel } from "./HistoryPanel";
export { Recipes } from "./Recipes";
export { revertSteps } from "./revert";
export { ReviewBar, SheetMark } from "./ReviewBar";
export { useHistory } from "./store";
