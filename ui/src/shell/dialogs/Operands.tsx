import { request } from "../../backend";
import type { Operator } from "../../backend/generated/Operator";
import { Field, Row, Select, TextInput } from "../../controls";
import { locale } from "../document";
import { operandCount, operandFormula, OPERATORS } from "../operands";

export interface Comparison {
  operator: Operator;
  /** As typed. */
  texts: [string, string];
}

/** The operands that the operator needs, as formulas. */
export async function formulasOf({ operator, texts }: Comparison): Promise<string[]> {
  const needed = texts.slice(0, operandCount(operator));
  const numbers = await request("inspect.numbers", { texts: needed, locale });
  return needed.map((text, index) => operandFormula(text, numbers[index] ?? null));
}

export function Operands({
  value: { operator, texts },
  onChange,
}: {
  value: Comparison;
  onChange(value: Comparison): void;
}) {
  return (
    <Row>
      <Field label="That is">
        <Select value={operator} options={OPERATORS} onChange={(operator) => onChange({ operator, texts })} />
      </Field>
      <Field label="Value">
        <TextInput
          placeholder="Value or =formula"
          value={texts[0]}
          onChange={(text) => onChange({ operator, texts: [text, texts[1]] })}
        />
      </Field>
      {operandCount(operator) === 2 && (
        <Field label="And">
          <TextInput value={texts[1]} onChange={(text) => onChange({ operator, texts: [texts[0], text] })} />
        </Field>
      )}
    </Row>
  );
}
