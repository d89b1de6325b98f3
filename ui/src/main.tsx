import { createRoot } from "react-dom/client";
import "./theme.css";
import { App } from "./shell/App";
import { start } from "./shell/start";

const root = document.getElementById("root");
if (root) createRoot(root, { onCaughtError: (error) => reportError(error) }).render(<App />);
void start();
