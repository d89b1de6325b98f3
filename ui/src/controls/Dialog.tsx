import { Dialog as Base } from "@base-ui/react/dialog";
import { X } from "lucide-react";
import { type ReactNode, type SubmitEvent, useRef, useState } from "react";
import { Button } from "./Button";
import styles from "./Dialog.module.css";
import { messageOf } from "./toast";

interface DialogProps {
  title: string;
  width?: number;
  onClose(): void;
  /** Adds Cancel and a main button. The dialog closes once `run` succeeds, and shows its error if not. */
  submit?: { label: string; disabled?: boolean; run(): unknown };
  /** Buttons at the left of the footer. */
  extra?: ReactNode;
  /** Buttons at the right of the footer, for a dialog without `submit`. */
  buttons?: ReactNode;
  children: ReactNode;
}

const FIELDS = "input:enabled:not([type=radio]), input:checked, textarea:enabled, select:enabled, [role=listbox]";

/** Open for as long as it is rendered. The keyboard starts at `data-autofocus`, or else at the first field. */
export function Dialog({ title, width = 420, onClose, submit, extra, buttons, children }: DialogProps) {
  const form = useRef<HTMLFormElement>(null);
  const [error, setError] = useState<string>();
  const busy = useRef(false);

  async function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    event.stopPropagation();
    if (!submit || submit.disabled || busy.current) return;
    busy.current = true;
    try {
      await submit.run();
      onClose();
    } catch (failure) {
      setError(messageOf(failure));
    } finally {
      busy.current = false;
    }
  }

  function firstField() {
    const find = (selector: string) => form.current?.querySelector<HTMLElement>(selector);
    const field = find("[data-autofocus]") ?? find(FIELDS) ?? find("[type=submit]");
    if (field instanceof HTMLInputElement) field.select();
    return field ?? true;
  }

  return (
    <Base.Root open disablePointerDismissal onOpenChange={(open) => !open && onClose()}>
      <Base.Portal>
        <Base.Backdrop className={styles.backdrop} />
        <Base.Popup className={styles.dialog} style={{ width }} initialFocus={firstField}>
          <form ref={form} onSubmit={onSubmit} onChange={() => setError(undefined)} noValidate>
            <div className={styles.header}>
              <Base.Title className={styles.title}>{title}</Base.Title>
              <Button variant="quiet" small icon={X} className={styles.close} aria-label="Close" onClick={onClose} />
            </div>
            <div className={styles.body}>{children}</div>
            {error && (
              <p className={styles.error} role="alert">
                {error}
              </p>
            )}
            {(submit || extra || buttons) && (
              <div className={styles.footer}>
                {extra}
                <span className={styles.gap} />
                {buttons}
                {submit && (
                  <>
                    <Button onClick={onClose}>Cancel</Button>
                    <Button type="submit" variant="primary" disabled={submit.disabled}>
                      {submit.label}
                    </Button>
                  </>
                )}
              </div>
            )}
          </form>
        </Base.Popup>
      </Base.Portal>
    </Base.Root>
  );
}
