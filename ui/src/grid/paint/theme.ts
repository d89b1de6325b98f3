// The window's colours as the canvas needs them, and a workbook's colours on a dark sheet.
import type { Color } from "../../backend/generated/Color";

export interface Theme {
  dark: boolean;
  surface: string;
  chrome: string;
  text: string;
  muted: string;
  gridline: string;
  strongLine: string;
  accent: string;
  accentSoft: string;
  onAccent: string;
  font: string;
  token(name: string): string;
}

export function readTheme(): Theme {
  const style = getComputedStyle(document.documentElement);
  const known = new Map<string, string>();
  const token = (name: string) => {
    if (!known.has(name)) known.set(name, style.getPropertyValue(name).trim());
    return known.get(name) ?? "";
  };
  return {
    dark: document.documentElement.dataset.theme === "dark",
    surface: token("--surface"),
    chrome: token("--chrome"),
    text: token("--text"),
    muted: token("--text-muted"),
    gridline: token("--border"),
    strongLine: token("--border-strong"),
    accent: token("--accent"),
    accentSoft: token("--accent-soft"),
    onAccent: token("--on-accent"),
    font: token("--font"),
    token,
  };
}

/** The backend resolves theme and indexed colours, so only RGB arrives. */
export const hexOf = (color: Color | null | undefined) => (color && "rgb" in color ? color.rgb : null);

const onDark = new Map<string, string>();

/** A dark colour, lightened until it can be read on the dark sheet. White text was meant to be unseen. */
function lightened(hex: string, theme: Theme): string {
  const channels = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  const [red = 0, green = 0, blue = 0] = channels;
  const brightness = (0.299 * red + 0.587 * green + 0.114 * blue) / 255;
  if (brightness === 0) return theme.text;
  if (brightness > 0.99) return theme.surface;
  const share = Math.max(0, (0.8 - brightness * 0.45 - brightness) / (1 - brightness));
  return `rgb(${channels.map((channel) => Math.round(channel + (255 - channel) * share)).join(" ")})`;
}

/** The colour of text or a line. On a fill it is the author's, whatever the theme. */
export function ink(color: Color | null | undefined, onFill: boolean, theme: Theme): string {
  const hex = hexOf(color) ?? "#000000";
  if (onFill || !theme.dark) return hex;
  if (!onDark.has(hex)) onDark.set(hex, lightened(hex, theme));
  return onDark.get(hex) ?? hex;
}

/** For the references of a formula, in the order in which they appear. */
export function referenceColor(index: number, dark: boolean): string {
  const colors = dark
    ? ["#7fb0ff", "#ff9088", "#c9a2ff", "#6fd48c", "#ff9ad5", "#e9b563", "#5fd0e0"]
    : ["#1f5fd0", "#c2332b", "#7d3fc4", "#16783a", "#b8267f", "#975a00", "#0a7285"];
  return colors[index % colors.length] ?? "";
}
