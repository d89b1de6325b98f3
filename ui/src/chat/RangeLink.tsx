import type { MouseEvent, ReactNode } from "react";
import { toast } from "../controls";
import { type Area, focusGrid, goTo, useSelection } from "../grid";
import { useDocument } from "../shell/document";
import styles from "./Markdown.module.css";

/** Selects a range in the grid. Without a sheet it means the one in front. */
export function RangeLink({ sheet, area, children }: { sheet: number | null; area: Area; children: ReactNode }) {
  function select(event: MouseEvent) {
    const id = sheet ?? useSelection.getState().sheet;
    const found = useDocument.getState().sheets.find((other) => other.id === id);
    if (found && !found.hidden) goTo(id, area);
    else toast(found ? `The sheet “${found.name}” is hidden.` : "That sheet is no longer in the workbook.");
    // Whoever came by keyboard keeps their place in the chat.
    if (event.detail > 0) focusGrid();
  }
  return (
    <button type="button" className={styles.range} onClick={select}>
      {children}
    </button>
  );
}
