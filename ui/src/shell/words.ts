/** "1 row", "1,200 rows". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString()} ${count === 1 ? noun : plural}`;
}

/** The options of a `Select`, from each value's label. */
export function optionsOf<Value extends string>(labels: Partial<Record<Value, string>>) {
  return Object.entries(labels).map(([value, label]) => ({ value: value as Value, label: label as string }));
}

/** A number typed into a dialog, with a decimal point or comma. Null for an empty field. */
export function parseNumber(text: string): number | null {
  if (text.trim() === "") return null;
  const number = Number(
    /^\s*-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?\s*$/.test(text) ? text.replaceAll(",", "") : text.replace(",", "."),
  );
  if (!Number.isFinite(number)) throw new Error(`“${text}” is not a number.`);
  return number;
}
