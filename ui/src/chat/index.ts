import "./actions";
import "./activity";

export { dropOnChat } from "./attach";
export { ChatPanel } from "./ChatPanel";
export { ModelSettings } from "./settings/ModelSettings";
