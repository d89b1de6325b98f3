import { ArrowDown, ArrowUp, Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import type { ConditionalFormat } from "../../backend/generated/ConditionalFormat";
import { Button, Dialog, IconButton } from "../../controls";
import type { Selection } from "../../grid";
import { edit, useDocument } from "../document";
import { closeOverlay } from "../overlays";
import { rangesText } from "../ranges";
import { HIGHLIGHTS, newRule, ruleInWords } from "../rules";
import { useReply } from "../useReply";
import styles from "./dialogs.module.css";
import { RuleDialog, RuleSample } from "./RuleDialog";

/** A sheet without rules goes straight to its first. */
export function ConditionalFormatsDialog({
  selection: { sheet, areas },
  hasRules,
}: {
  selection: Selection;
  hasRules: boolean;
}) {
  const fresh: ConditionalFormat = { areas, rule: newRule("compare"), format: HIGHLIGHTS.Red, stop_if_true: false };
  const [editing, setEditing] = useState<{ format: ConditionalFormat; index?: number } | null>(
    hasRules ? null : { format: fresh },
  );
  const { reply: formats } = useReply(
    "inspect.conditional_formats",
    sheet,
    useDocument((document) => document.revision),
  );
  if (editing)
    return <RuleDialog sheet={sheet} {...editing} onClose={hasRules ? () => setEditing(null) : closeOverlay} />;
  return (
    <Dialog
      title="Conditional Formats"
      width={580}
      onClose={closeOverlay}
      extra={
        <Button icon={Plus} data-autofocus onClick={() => setEditing({ format: fresh })}>
          New Rule
        </Button>
      }
      buttons={
        <Button variant="primary" onClick={closeOverlay}>
          Done
        </Button>
      }
    >
      <p className={styles.note}>The rules of this sheet. Where two disagree, the higher one wins.</p>
      <ul className={styles.list} style={{ height: 240 }} aria-label="Rules">
        {formats?.length === 0 && <li className={styles.empty}>No rules</li>}
        {formats?.map((format, index) => {
          const move = (priority: number) =>
            edit({ type: "change_conditional_format", sheet, index, format, priority });
          return (
            <li key={index}>
              <RuleSample {...format} />
              <span className={styles.grow}>{ruleInWords(format.rule)}</span>
              <span className={styles.muted}>{rangesText(format.areas)}</span>
              <IconButton small icon={ArrowUp} label="Move Up" disabled={index === 0} onClick={() => move(index - 1)} />
              <IconButton
                small
                icon={ArrowDown}
                label="Move Down"
                disabled={index === formats.length - 1}
                onClick={() => move(index + 1)}
              />
              <IconButton
                small
                icon={Pencil}
                label="Edit the Rule"
                disabled={format.rule.type === "unknown"}
                onClick={() => setEditing({ format, index })}
              />
              <IconButton
                small
                icon={Trash2}
                label="Delete the Rule"
                onClick={() => edit({ type: "remove_conditional_format", sheet, index })}
              />
            </li>
          );
        })}
      </ul>
    </Dialog>
  );
}
