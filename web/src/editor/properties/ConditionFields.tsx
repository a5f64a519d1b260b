// A condition on one column, chosen from menus.

import type { JSX } from "preact";

import { word, wordFor } from "../../words/word";
import { columns, openRow, valuesOf } from "../state";
import { type Condition, TESTS, takesValue } from "./formulas";
import { TextInput } from "./inputs";

/** Up to so many different values are offered in a menu. */
const MAX_MENU_VALUES = 30;

/** Returns the best default column for a condition, preferring text that sorts the pieces into a few groups. */
export function defaultConditionField(): string {
  const varying = columns.value
    .map((column) => ({ ...column, groups: valuesOf(column.field).length }))
    .filter(({ groups }) => groups > 1);
  const [likeliest] = varying.sort(
    (one, other) => Number(one.isNumeric) - Number(other.isNumeric) || one.groups - other.groups,
  );
  return (likeliest ?? columns.value[0])?.field ?? "";
}

/** Returns a first condition on a column. It uses the open piece's value, so that the element stays in sight. */
export function conditionOn(field: string): Condition | null {
  const column = columns.value.find((candidate) => candidate.field === field);
  const { view, row = 0 } = openRow.value ?? {};
  const openCell = view?.rows[row].cells[view.columns.findIndex((candidate) => candidate.field === field)];
  const value = openCell || (valuesOf(field)[0] ?? "");
  if (!column) return null;
  const test = value && valuesOf(field).length <= MAX_MENU_VALUES ? "is" : "filled";
  return { column, test, value };
}

interface Props {
  id: string;
  condition: Condition;
  onChange: (condition: Condition) => Promise<unknown> | void;
}

export function ConditionFields({ id, condition, onChange }: Props): JSX.Element {
  const { column, test, value } = condition;
  const values = valuesOf(column.field);
  const tests = TESTS.filter(
    (candidate) => column.isNumeric || candidate === test || (candidate !== "above" && candidate !== "below"),
  );
  const hasMenu = !column.isNumeric && values.length <= MAX_MENU_VALUES && values.includes(value);
  return (
    <div class="condition">
      <select
        id={`${id}-column`}
        aria-label={word("column")}
        value={column.field}
        onChange={(event) => void onChange(conditionOn(event.currentTarget.value) ?? condition)}
      >
        {columns.value.map(({ field, header }) => (
          <option key={field} value={field}>
            {header}
          </option>
        ))}
      </select>
      <select
        id={`${id}-test`}
        aria-label={word("test")}
        value={test}
        onChange={(event) =>
          void onChange({
            column,
            value: value || (values[0] ?? "0"),
            test: event.currentTarget.value as Condition["test"],
          })
        }
      >
        {tests.map((candidate) => (
          <option key={candidate} value={candidate}>
            {wordFor("test", candidate)}
          </option>
        ))}
      </select>
      {takesValue(test) && hasMenu && (
        <select
          id={`${id}-value`}
          aria-label={word("value")}
          value={value}
          onChange={(event) => void onChange({ ...condition, value: event.currentTarget.value })}
        >
          {values.map((candidate) => (
            <option key={candidate} value={candidate}>
              {candidate}
            </option>
          ))}
        </select>
      )}
      {takesValue(test) && !hasMenu && (
        <TextInput
          id={`${id}-value`}
          label={word("value")}
          value={value}
          onCommit={(text) => onChange({ ...condition, value: text })}
        />
      )}
    </div>
  );
}
