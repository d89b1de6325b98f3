import type { ComponentProps, ComponentType } from "react";
import styles from "./Button.module.css";
import { Tooltip } from "./Tooltip";

export type Icon = ComponentType<{ size?: number }>;

interface ButtonProps extends ComponentProps<"button"> {
  variant?: "plain" | "primary" | "quiet" | "danger";
  small?: boolean;
  icon?: Icon;
}

export function Button({ variant = "plain", small, icon: Icon, className = "", children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      className={`${styles.button} ${className}`}
      data-variant={variant}
      data-small={small}
      {...rest}
    >
      {Icon && <Icon size={small ? 14 : 16} />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ButtonProps {
  label: string;
  /** Shown beside the label in the tooltip. */
  keys?: string;
  pressed?: boolean;
}

export function IconButton({ label, keys, pressed, className = "", ...rest }: IconButtonProps) {
  return (
    <Tooltip text={label} keys={keys}>
      <Button
        variant="quiet"
        className={`${styles.square} ${className}`}
        aria-label={label}
        aria-pressed={pressed}
        {...rest}
      />
    </Tooltip>
  );
}
