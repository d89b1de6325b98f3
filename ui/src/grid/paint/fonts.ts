// A workbook's fonts on this machine, with their measures.
import type { Font } from "../../backend/generated/Font";

export interface Face {
  css: string;
  /** In device pixels: the em, the distance between lines, and the baseline from the top of a line. */
  size: number;
  pitch: number;
  baseline: number;
  width(text: string): number;
}

const SERIF = /times|cambria|georgia|garamond|palatino|antiqua|bookman|century(?! gothic)|(?<!sans.)serif/i;
const MONOSPACE = /courier|consol|mono(?!type)|menlo/i;
const WIDE = /arial(?! narrow)|helvetica|verdana|tahoma|segoe|roboto|open sans|yahei|雅黑/i;
const CACHED_WIDTHS = 4000;

/** The font, then others of about its width, so that what fitted its cell still does. */
export function familyOf(name: string): string {
  let similar = "Calibri, Carlito, 'Arial Narrow', Arial, 'Liberation Sans', sans-serif";
  if (MONOSPACE.test(name)) similar = "'Courier New', 'Liberation Mono', monospace";
  else if (SERIF.test(name)) similar = "'Times New Roman', 'Liberation Serif', serif";
  else if (WIDE.test(name)) similar = "Arial, 'Liberation Sans', sans-serif";
  return `"${name.replace(/["\\\p{Cc}]/gu, "")}", ${similar}`;
}

let ruler: CanvasRenderingContext2D | null = null;
let rulerFont = "";

function measure(css: string, text: string): number {
  ruler ??= document.createElement("canvas").getContext("2d");
  if (!ruler) return 0;
  if (rulerFont !== css) ruler.font = rulerFont = css;
  return ruler.measureText(text).width;
}

const faces = new Map<string, Face>();

export function faceOf(font: Font, scale: number): Face {
  const full = (Math.min(409, Math.max(1, font.size)) * scale * 4) / 3;
  const size = font.script === "baseline" ? full : (full * 2) / 3;
  const key = `${font.name}|${size}|${font.bold}|${font.italic}|${font.script}`;
  const known = faces.get(key);
  if (known) return known;

  const css = `${font.italic ? "italic " : ""}${font.bold ? "bold " : ""}${size.toFixed(2)}px ${familyOf(font.name)}`;
  // Excel's rows: 20 pixels for Calibri 11, 17 for Arial 10.
  const pitch = Math.round(full * (/^(calibri|aptos)/i.test(font.name) ? 1.34 : 1.25));
  const widths = new Map<string, number>();
  const width = (text: string) => {
    let found = widths.get(text);
    if (found === undefined) {
      if (widths.size >= CACHED_WIDTHS) widths.clear();
      widths.set(text, (found = measure(css, text)));
    }
    return found;
  };
  if (faces.size > 500) faces.clear();
  const face = { css, size, pitch, baseline: Math.round(pitch / 2 + full * 0.33), width };
  faces.set(key, face);
  return face;
}
