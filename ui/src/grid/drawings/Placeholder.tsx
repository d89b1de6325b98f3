import styles from "./drawings.module.css";

/** Stands for something that is kept in the file but cannot be drawn. */
export function Placeholder({ label }: { label: string }) {
  return (
    <div className={styles.placeholder} title={`${label}: not shown here, and kept in the file`}>
      <span>{label}</span>
    </div>
  );
}
