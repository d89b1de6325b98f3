import { useEffect, useState } from "react";
import { request } from "../backend";
import type { ModelContext } from "../backend/generated/ModelContext";
import { Dialog, Segmented, Spinner, toastError } from "../controls";
import styles from "./ChatPanel.module.css";
import { promptOf } from "./store";

const PARTS = [
  { value: "overview", label: "Workbook overview" },
  { value: "system", label: "Instructions" },
] as const;

/** Shows, word for word, what a conversation opens with. */
export function ContextDialog({ onClose }: { onClose(): void }) {
  const [context, setContext] = useState<ModelContext>();
  const [part, setPart] = useState<"overview" | "system">("overview");
  useEffect(() => void request("chat.context", promptOf("")).then(setContext, toastError), []);
  return (
    <Dialog title="What the model sees" width={680} onClose={onClose}>
      <p className={styles.explanation}>
        {context?.sent
          ? "This conversation began with exactly this text."
          : "Exactly this text goes with your first message."}{" "}
        After that the model gets your messages, the ranges it reads, and what each step prints and changes.
      </p>
      <Segmented label="Part" value={part} options={PARTS} onChange={setPart} />
      <pre className={styles.sent} tabIndex={0}>
        {context?.[part] ?? <Spinner />}
      </pre>
    </Dialog>
  );
}
