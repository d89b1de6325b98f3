import { createRoot } from "react-dom/client";
import { Questions, toastError, Toasts } from "./controls";
import { runShortcut } from "./shell/actions";
import { Workbench } from "./shell/Workbench";
import "./theme.css";

window.addEventListener("keydown", runShortcut);
window.addEventListener("unhandledrejection", (event) => toastError(event.reason));

const root = document.getElementById("root");
if (root) {
  createRoot(root).render(
    <>
      <Workbench />
      <Questions />
      <Toasts />
    </>,
  );
}
