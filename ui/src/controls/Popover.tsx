import { Popover as Base } from "@base-ui/react/popover";
import { type ReactElement, type ReactNode, useState } from "react";
import { focusAfter, type Point, useAnchorAt } from "./Menu";
import styles from "./popups.module.css";

interface PopoverProps {
  trigger: ReactElement;
  label: string;
  align?: "start" | "center" | "end";
  /** Takes the keyboard on closing, in place of the trigger. */
  returnFocus?(): void;
  children: ReactNode | ((close: () => void) => ReactNode);
}

export function Popover({ trigger, label, align = "start", returnFocus, children }: PopoverProps) {
  const [open, setOpen] = useState(false);
  return (
    <Base.Root open={open} onOpenChange={setOpen}>
      <Base.Trigger render={trigger} />
      <Base.Portal>
        <Base.Positioner className={styles.layer} align={align} sideOffset={4}>
          <Base.Popup className={styles.popover} aria-label={label} finalFocus={focusAfter(returnFocus)}>
            {typeof children === "function" ? children(() => setOpen(false)) : children}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}

/** A popover at a point of the window, open for as long as it is rendered. */
export function PopoverAt(props: { at: Point; label: string; onClose(): void; children: ReactNode }) {
  return (
    <Base.Root open modal onOpenChange={(open) => !open && props.onClose()}>
      <Base.Portal>
        <Base.Positioner className={styles.layer} anchor={useAnchorAt(props.at)} align="start" sideOffset={2}>
          <Base.Popup className={styles.popover} aria-label={props.label} finalFocus={false}>
            {props.children}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}
