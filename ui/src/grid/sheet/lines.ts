// The sizes and offsets of a sheet's rows, or of its columns, in whole device pixels.

/** First and last index, and the size in CSS pixels at 100%: 0 for hidden. */
export type SizeRun = [number, number, number];

/** How many of the first `count` indexes pass a test that holds up to some point, and then never. */
export function partitionPoint(count: number, passes: (index: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Lines {
  readonly count: number;
  // Stretches of lines of one size, which cover the sheet.
  private readonly starts: number[] = [];
  private readonly sizes: number[] = [];
  private readonly offsets: number[] = [];
  // Single lines that have another size for now, in order, and how much they add up to each.
  private adjusted = new Map<number, number>();
  private adjustedIndexes: number[] = [];
  private added: number[] = [];

  constructor(count: number, standard: number, runs: SizeRun[], scale: number) {
    this.count = count;
    let [next, offset] = [0, 0];
    const add = (last: number, size: number) => {
      if (last < next) return;
      const pixels = size > 0 ? Math.max(1, Math.round(size * scale)) : 0;
      if (pixels !== this.sizes.at(-1)) {
        this.starts.push(next);
        this.sizes.push(pixels);
        this.offsets.push(offset);
      }
      offset += pixels * (last + 1 - next);
      next = last + 1;
    };
    for (const [first, last, size] of runs) {
      add(first - 1, standard);
      add(last, size);
    }
    add(count - 1, standard);
  }

  private stretchOf(index: number): number {
    return partitionPoint(this.starts.length, (stretch) => (this.starts[stretch] ?? 0) <= index) - 1;
  }

  /** The size that the workbook gives it. */
  stated(index: number): number {
    return this.sizes[this.stretchOf(index)] ?? 0;
  }

  /** Lays sizes over the stated ones: of rows that fit their text, or of a line being dragged. */
  adjust(sizes: Map<number, number>) {
    this.adjusted = sizes;
    this.adjustedIndexes = [...sizes.keys()].sort((a, b) => a - b);
    let sum = 0;
    this.added = this.adjustedIndexes.map((index) => (sum += this.size(index) - this.stated(index)));
  }

  size(index: number): number {
    return this.adjusted.get(index) ?? this.stated(index);
  }

  /** Where a line starts; for `count`, where the sheet ends. */
  offset(index: number): number {
    const stretch = this.stretchOf(index);
    const stated = (this.offsets[stretch] ?? 0) + (index - (this.starts[stretch] ?? 0)) * (this.sizes[stretch] ?? 0);
    const before = partitionPoint(this.adjustedIndexes.length, (i) => (this.adjustedIndexes[i] ?? 0) < index);
    return stated + (this.added[before - 1] ?? 0);
  }

  /** The shown line at an offset, or the nearest one. */
  indexAt(offset: number): number {
    const index = partitionPoint(this.count, (line) => this.offset(line) <= Math.max(0, offset)) - 1;
    return this.size(index) > 0 ? index : (this.next(index, -1) ?? 0);
  }

  /** The next line that is not hidden, in either direction. */
  next(from: number, step: 1 | -1): number | null {
    let index = from + step;
    while (index >= 0 && index < this.count) {
      const stretch = this.stretchOf(index);
      if (this.sizes[stretch]) return index;
      index = step > 0 ? (this.starts[stretch + 1] ?? this.count) : (this.starts[stretch] ?? 0) - 1;
    }
    return null;
  }
}
