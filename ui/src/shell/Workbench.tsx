import { useEffect } from "react";
import { focusGrid, Grid } from "../grid";
import { ReviewBar } from "../history";
import { Banners } from "./Banners";
import { FindBar } from "./FindBar";
import { useLayout } from "./layout";
import { SheetTabs } from "./SheetTabs";
import { SidePanel } from "./SidePanel";
import { StatusBar } from "./StatusBar";
import { Toolbar } from "./toolbar/Toolbar";
import styles from "./Workbench.module.css";

/** The window of an open workbook. */
export function Workbench() {
  const find = useLayout((layout) => layout.find);
  useEffect(focusGrid, []);
  return (
    <div className={styles.workbench}>
      <Toolbar />
      <div className={styles.middle}>
        <main className={styles.sheet}>
          <h1 className="visually-hidden">Workbook</h1>
          <Banners />
          <div className={styles.grid} data-region="grid">
            <Grid />
            {find && <FindBar asked={find} />}
          </div>
          <ReviewBar />
        </main>
        <SidePanel />
      </div>
      <footer className={styles.bottom} data-region="tabs">
        <SheetTabs />
        <StatusBar />
      </footer>
    </div>
  );
}
