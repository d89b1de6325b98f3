import { useLayout } from "./layout";
import styles from "./Workbench.module.css";

/** The window of an open workbook. */
export function Workbench() {
  const panel = useLayout((layout) => layout.panel);
  return (
    <div className={styles.workbench}>
      <main className={styles.sheet} />
      {panel && <aside className={styles.panel} />}
    </div>
  );
}
