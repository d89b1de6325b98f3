// For scripts written against Univer's facade, in which rows and columns are numbers from 0.
import { columnName } from "./address";
import { countOf } from "./arguments";
import { Range } from "./range/range";
import { Sheet } from "./sheet";
import type { Value } from "./values";
import { Workbook } from "./workbook";

/** The facade's cell data: a value or a formula. */
function plainCell(cell: unknown): { value: Value; formula?: string } {
  const { v, f } = (typeof cell === "object" && cell ? cell : {}) as { v?: Value; f?: string };
  return { value: v === undefined && f === undefined ? (cell as Value) : (v ?? null), formula: f };
}

/** @internal */
class FacadeRange extends Range {
  get kind(): string {
    return "Range";
  }

  getRow(): number {
    return this.top;
  }

  getColumn(): number {
    return this.left;
  }

  getLastRow(): number {
    return this.top + this.height - 1;
  }

  getLastColumn(): number {
    return this.left + this.width - 1;
  }

  setValue(cell: Value): this {
    const { value, formula } = plainCell(cell);
    return formula ? this.setFormula(formula) : super.setValue(value);
  }

  setValues(rows: Value[][]): this {
    const cells = this.shaped(rows).map((row) => row.map(plainCell));
    super.setValues(cells.map((row) => row.map(({ value }) => value)));
    const formulas = cells.map((row) => row.map(({ formula }) => formula ?? null));
    return formulas.some((row) => row.some(Boolean)) ? this.setFormulas(formulas) : this;
  }

  columnOf(name: unknown): { column: number; byHeader: boolean } {
    return super.columnOf(typeof name === "number" ? columnName(this.left + countOf(name, "the column")) : name);
  }
}

/** @internal */
class FacadeSheet extends Sheet {
  get kind(): string {
    return "Sheet";
  }

  at(top: number, left: number, height: number, width: number): Range {
    return new FacadeRange(this, top, left, height, width);
  }

  sibling(id: number): Sheet {
    return new FacadeSheet(id);
  }

  getRange(place: string | number, column = 0, rows = 1, columns = 1): Range {
    return typeof place === "number" ? this.getRangeByIndexes(place, column, rows, columns) : super.getRange(place);
  }

  getLastRow(): number {
    return Math.max(this.extent().rows - 1, 0);
  }

  getLastColumn(): number {
    return Math.max(this.extent().columns - 1, 0);
  }
}

// Each takes an index, and then a count or other arguments.
for (const noun of ["Row", "Column"]) {
  const name = (index: number) => (noun === "Row" ? String(index + 1) : columnName(index));
  const size = noun === "Row" ? "Height" : "Width";
  const counted = ["insert#s", "delete#s", "hide#s", "show#s", ...(noun === "Row" ? [] : ["autoResize#s"])];
  const single = ["insert#Before", "insert#After", "insert#sBefore", "insert#sAfter", `set#${size}`];
  for (const pattern of [...counted, ...single]) {
    const method = pattern.replace("#", noun);
    const ours = Reflect.get(Sheet.prototype, method) as (...rest: unknown[]) => unknown;
    const value = function (this: Sheet, index: unknown, second?: number): unknown {
      if (typeof index !== "number") return ours.call(this, index, second);
      const first = name(countOf(index, "the index"));
      if (counted.includes(pattern))
        return ours.call(this, `${first}:${name(index + countOf(second ?? 1, "the count", 1) - 1)}`);
      // Its sizes are pixels.
      if (pattern.startsWith("set"))
        return ours.call(this, first, noun === "Row" ? Number(second) * 0.75 : (Number(second) - 5) / 7);
      return ours.call(this, first, second);
    };
    Object.defineProperty(FacadeSheet.prototype, method, { value });
  }
}

/** @internal */
class FacadeWorkbook extends Workbook {
  get kind(): string {
    return "Workbook";
  }

  sheetOf(id: number): Sheet {
    return new FacadeSheet(id);
  }

  create(name: string): Sheet {
    return this.insertSheet(name);
  }
}

/** @internal */
export const univerAPI = { getActiveWorkbook: (): Workbook => new FacadeWorkbook() };
