import { ArrowDownAZ, ArrowDownZA } from "lucide-react";
import { type SubmitEvent, useEffect, useRef, useState } from "react";
import type { Criterion } from "../../backend/generated/Criterion";
import { Button, Checkbox, type Point, PopoverAt, Segmented, Select, TextInput } from "../../controls";
import { cellArea, type Position, useSelection } from "../../grid";
import { sortBy } from "../commands/data";
import { edit } from "../document";
import { conditionOf, type Condition, criterionOf, FILTER_TESTS } from "../filterConditions";
import { closeOverlay } from "../overlays";
import { useReply } from "../useReply";
import { optionsOf } from "../words";
import styles from "./dialogs.module.css";

/** More are found by searching. */
const DRAWN = 300;
const WAYS = optionsOf({ values: "By values", condition: "By condition" });

interface Props {
  header: Position;
  /** Each shown text, with its count. "" stands for the blanks. */
  choices: [string, number][];
  current: Criterion | undefined;
}

function FilterForm({ header, choices, current }: Props) {
  const sheet = useSelection((selection) => selection.sheet);
  const [way, setWay] = useState<"values" | "condition">(current && current.type !== "values" ? "condition" : "values");
  const [condition, setCondition] = useState<Condition>(() => conditionOf(current));
  const [search, setSearch] = useState("");
  const [unticked, setUnticked] = useState(() => {
    if (current?.type !== "values") return new Set<string>();
    const passing = new Set([...current.values, ...(current.blanks ? [""] : [])].map((text) => text.toLowerCase()));
    return new Set(choices.map(([text]) => text).filter((text) => !passing.has(text.toLowerCase())));
  });
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.focus(), []);

  // As in Excel, a search narrows the filter to what it finds.
  const found = choices.filter(([text]) => text.toLowerCase().includes(search.toLowerCase()));
  const ticked = found.map(([text]) => text).filter((text) => !unticked.has(text));

  function tick(texts: string[], on: boolean) {
    const next = new Set(unticked);
    for (const text of texts) next[on ? "delete" : "add"](text);
    setUnticked(next);
  }

  function set(criterion: Criterion | null) {
    closeOverlay();
    void edit({ type: "set_filter", sheet, at: header, criterion });
  }

  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    if (way === "condition") set(criterionOf(condition));
    else
      set(
        ticked.length === choices.length
          ? null
          : { type: "values", values: ticked.filter(Boolean), blanks: ticked.includes("") },
      );
  }

  function sort(descending: boolean) {
    closeOverlay();
    return sortBy({ sheet, areas: [cellArea(header)], active: header }, descending);
  }

  return (
    <form className={styles.filter} onSubmit={onSubmit}>
      <div className={`${styles.buttons} ${styles.even}`}>
        <Button icon={ArrowDownAZ} onClick={() => sort(false)}>
          Sort A to Z
        </Button>
        <Button icon={ArrowDownZA} onClick={() => sort(true)}>
          Sort Z to A
        </Button>
      </div>
      <Segmented label="Filter" value={way} options={WAYS} onChange={setWay} />
      {way === "values" ? (
        <>
          <TextInput
            ref={input}
            aria-label="Search the values"
            placeholder="Search"
            value={search}
            onChange={(text) => (setSearch(text), setUnticked(new Set()))}
          />
          <div className={styles.list} role="group" aria-label="Values">
            <Checkbox
              label={search ? "All that match" : "All"}
              checked={ticked.length > 0 && (ticked.length === found.length || "mixed")}
              onChange={(on) =>
                tick(
                  found.map(([text]) => text),
                  on,
                )
              }
            />
            {found.slice(0, DRAWN).map(([text, count]) => (
              <Checkbox
                key={text}
                label={
                  <>
                    <span className={styles.grow}>{text || "(Blanks)"}</span>
                    <span className={styles.muted} aria-hidden>
                      {count.toLocaleString()}
                    </span>
                  </>
                }
                checked={!unticked.has(text)}
                onChange={(on) => tick([text], on)}
              />
            ))}
            {found.length > DRAWN && (
              <p className={styles.empty}>{(found.length - DRAWN).toLocaleString()} more: search to find them.</p>
            )}
          </div>
        </>
      ) : (
        <>
          <Select
            aria-label="Condition"
            value={condition.test}
            options={optionsOf(FILTER_TESTS)}
            onChange={(test) => setCondition({ ...condition, test })}
          />
          <TextInput
            aria-label="Value"
            placeholder="Value"
            value={condition.first}
            onChange={(first) => setCondition({ ...condition, first })}
          />
          {condition.test === "between" && (
            <TextInput
              aria-label="And"
              placeholder="and"
              value={condition.second}
              onChange={(second) => setCondition({ ...condition, second })}
            />
          )}
        </>
      )}
      <div className={styles.end}>
        <Button variant="quiet" disabled={!current} onClick={() => set(null)}>
          Clear
        </Button>
        <Button onClick={closeOverlay}>Cancel</Button>
        <Button
          type="submit"
          variant="primary"
          disabled={way === "values" ? ticked.length === 0 : !criterionOf(condition)}
        >
          Apply
        </Button>
      </div>
    </form>
  );
}

export function FilterMenu({ header, at }: { header: Position; at: Point }) {
  const place = { sheet: useSelection((selection) => selection.sheet), at: header };
  const choices = useReply("inspect.filter_choices", place).reply;
  const cell = useReply("inspect.cell", place).reply;
  if (!choices || !cell) return null;
  const current = cell.filter?.columns.find(
    ({ offset }) => offset === header.column - (cell.filter?.area.first.column ?? 0),
  );
  return (
    <PopoverAt at={at} label={`Filter ${cell.text}`} onClose={closeOverlay}>
      <FilterForm header={header} choices={choices} current={current?.criterion} />
    </PopoverAt>
  );
}
