import { ChevronDown } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";
import styles from "./fields.module.css";

/** A label above one control. */
export function Field({ label, hint, children }: { label: string; hint?: ReactNode; children: ReactNode }) {
  return (
    <div className={styles.field}>
      <label>
        <span>{label}</span>
        {children}
      </label>
      {hint && <small>{hint}</small>}
    </div>
  );
}

/** Controls side by side. */
export function Row({ children }: { children: ReactNode }) {
  return <div className={styles.row}>{children}</div>;
}

type Controlled<Tag extends "input" | "textarea" | "select", Value> = Omit<
  ComponentProps<Tag>,
  "value" | "onChange"
> & {
  value: Value;
  onChange(value: NoInfer<Value>): void;
};

export function TextInput({ onChange, className = "", ...rest }: Controlled<"input", string>) {
  return (
    <input
      className={`${styles.input} ${className}`}
      spellCheck={false}
      autoComplete="off"
      onChange={(event) => onChange(event.target.value)}
      {...rest}
    />
  );
}

export function TextArea({ onChange, className = "", ...rest }: Controlled<"textarea", string>) {
  return (
    <textarea
      className={`${styles.input} ${className}`}
      rows={4}
      onChange={(event) => onChange(event.target.value)}
      {...rest}
    />
  );
}

type Options<Value> = readonly { value: Value; label: string }[];

export function Select<Value extends string | number>({
  value,
  options,
  onChange,
  className = "",
  ...rest
}: Controlled<"select", Value> & { options: Options<Value> }) {
  function choose(index: number) {
    const option = options[index];
    if (option) onChange(option.value);
  }
  return (
    <span className={`${styles.select} ${className}`}>
      <select className={styles.input} value={value} onChange={(event) => choose(event.target.selectedIndex)} {...rest}>
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
      <ChevronDown size={14} />
    </span>
  );
}

export function Checkbox(props: {
  label: ReactNode;
  checked: boolean | "mixed";
  disabled?: boolean;
  onChange(checked: boolean): void;
}) {
  return (
    <label className={styles.checkbox}>
      <input
        type="checkbox"
        ref={(input) => {
          if (input) input.indeterminate = props.checked === "mixed";
        }}
        checked={props.checked === true}
        disabled={props.disabled}
        onChange={(event) => props.onChange(event.target.checked)}
      />
      <span>{props.label}</span>
    </label>
  );
}

/** One of a few choices, all in view. */
export function Segmented<Value extends string>(props: {
  label: string;
  value: Value;
  options: Options<Value>;
  onChange(value: NoInfer<Value>): void;
}) {
  const name = useId();
  return (
    <div className={styles.segmented} role="radiogroup" aria-label={props.label}>
      {props.options.map(({ value, label }) => (
        <label key={value}>
          <input type="radio" name={name} checked={value === props.value} onChange={() => props.onChange(value)} />
          <span>{label}</span>
        </label>
      ))}
    </div>
  );
}
