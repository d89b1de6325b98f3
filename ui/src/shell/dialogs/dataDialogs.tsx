import { Plus, X } from "lucide-react";
import { useState } from "react";
import { RequestError } from "../../backend";
import type { DataBlock } from "../../backend/generated/DataBlock";
import type { SortKey } from "../../backend/generated/SortKey";
import { Button, Checkbox, confirm, Dialog, Field, IconButton, Row, Select, TextInput, toast } from "../../controls";
import { type Area, areaName, columnName, type Selection } from "../../grid";
import { apply, locale } from "../document";
import { closeOverlay } from "../overlays";
import { counted, optionsOf } from "../words";
import styles from "./dialogs.module.css";

interface Props {
  selection: Selection;
  data: DataBlock;
}

function columnsOf({ area, first_row }: DataBlock, hasHeader: boolean) {
  return first_row.map((text, offset) => {
    const value = area.first.column + offset;
    return { value, label: (hasHeader && text) || `Column ${columnName(value)}` };
  });
}

const ORDERS = optionsOf({
  ascending: "A to Z, smallest first",
  descending: "Z to A, largest first",
  months: "January to December",
  days: "Monday to Sunday",
});
type Order = (typeof ORDERS)[number]["value"];

/** The names of months or days, long and short, in their order. */
function calendarOrder(order: Order): SortKey["order"] {
  const names = (count: number, name: (index: number, length: "long" | "short") => string) =>
    Array.from({ length: count }, (_, index) => [name(index, "long"), name(index, "short")]).flat();
  if (order === "months")
    return names(12, (index, month) => new Date(2024, index).toLocaleString(undefined, { month }));
  if (order === "days")
    return names(7, (index, weekday) => new Date(2024, 0, 1 + index).toLocaleString(undefined, { weekday }));
}

export function SortDialog({ selection: { sheet, active }, data }: Props) {
  const { area } = data;
  const [hasHeader, setHasHeader] = useState(data.has_header);
  const columns = columnsOf(data, hasHeader);
  const first = columns.some(({ value }) => value === active.column) ? active.column : area.first.column;
  const [levels, setLevels] = useState([{ column: first, order: "ascending" as Order }]);
  const unused = columns.find(({ value }) => levels.every(({ column }) => column !== value));
  const keys = levels.map(({ column, order }) => ({
    column,
    descending: order === "descending",
    order: calendarOrder(order),
  }));
  return (
    <Dialog
      title={`Sort ${areaName(area)}`}
      width={480}
      onClose={closeOverlay}
      submit={{ label: "Sort", run: () => apply({ type: "sort", sheet, area, keys, has_header: hasHeader }) }}
    >
      {levels.map((level, index) => (
        <Row key={index}>
          <Field label={index === 0 ? "Sort by" : "Then by"}>
            <Select
              value={level.column}
              options={columns}
              onChange={(column) => setLevels(levels.with(index, { ...level, column }))}
            />
          </Field>
          <Field label="Order">
            <Select
              value={level.order}
              options={ORDERS}
              onChange={(order) => setLevels(levels.with(index, { ...level, order }))}
            />
          </Field>
          <IconButton
            icon={X}
            label="Remove This Level"
            disabled={levels.length === 1}
            onClick={() => setLevels(levels.toSpliced(index, 1))}
          />
        </Row>
      ))}
      {unused && (
        <Button
          small
          icon={Plus}
          className={styles.start}
          onClick={() => setLevels([...levels, { column: unused.value, order: "ascending" }])}
        >
          Add a Level
        </Button>
      )}
      <Checkbox label="The first row holds headers" checked={hasHeader} onChange={setHasHeader} />
    </Dialog>
  );
}

export function RemoveDuplicatesDialog({ selection: { sheet }, data }: Props) {
  const [hasHeader, setHasHeader] = useState(data.has_header);
  const all = columnsOf(data, hasHeader);
  const [columns, setColumns] = useState(all.map(({ value }) => value));

  async function run() {
    const { count } = await apply({
      type: "remove_duplicates",
      sheet,
      area: data.area,
      columns,
      has_header: hasHeader,
    });
    toast(count === 0 ? "There were no duplicates." : `Removed ${counted(count, "duplicate row")}.`);
  }

  return (
    <Dialog
      title={`Remove Duplicates from ${areaName(data.area)}`}
      onClose={closeOverlay}
      submit={{ label: "Remove", disabled: columns.length === 0, run }}
    >
      <p>Of the rows that agree in all these columns, the first is kept.</p>
      <div className={styles.list} style={{ maxHeight: 220 }}>
        {all.map(({ value, label }) => (
          <Checkbox
            key={value}
            label={label}
            checked={columns.includes(value)}
            onChange={(on) => setColumns(on ? [...columns, value] : columns.filter((other) => other !== value))}
          />
        ))}
      </div>
      <Checkbox label="The first row holds headers" checked={hasHeader} onChange={setHasHeader} />
    </Dialog>
  );
}

const SEPARATORS = optionsOf({ ",": "Comma", ";": "Semicolon", " ": "Space", "\t": "Tab", other: "Other" });

export function SplitTextDialog({ sheet, area }: { sheet: number; area: Area }) {
  const [separator, setSeparator] = useState<(typeof SEPARATORS)[number]["value"]>(",");
  const [other, setOther] = useState("");
  const [join, setJoin] = useState(false);
  const [keepText, setKeepText] = useState(false);
  const separators = [separator === "other" ? other : separator];
  const split = (overwrite: boolean) =>
    apply({
      type: "split_text",
      sheet,
      area,
      separators,
      join_separators: join,
      keep_text: keepText,
      overwrite,
      locale,
    });

  async function run() {
    try {
      await split(false);
    } catch (error) {
      if (!(error instanceof RequestError && error.kind === "needs_consent")) throw error;
      const choices = [{ value: "overwrite", label: "Overwrite", danger: true }];
      if (await confirm({ title: "There is data in the way", message: error.message, choices })) await split(true);
    }
  }

  return (
    <Dialog
      title={`Split ${areaName(area)} into Columns`}
      onClose={closeOverlay}
      submit={{ label: "Split", disabled: !separators[0], run }}
    >
      <Row>
        <Field label="Split at each">
          <Select value={separator} options={SEPARATORS} onChange={setSeparator} />
        </Field>
        {separator === "other" && (
          <Field label="Separator">
            <TextInput value={other} onChange={setOther} />
          </Field>
        )}
      </Row>
      <div>
        <Checkbox label="Several in a row count as one" checked={join} onChange={setJoin} />
        <Checkbox label="Keep numbers and dates as text" checked={keepText} onChange={setKeepText} />
      </div>
    </Dialog>
  );
}
