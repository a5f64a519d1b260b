// A condition on one column, chosen from menus.

import type { JSX } from "preact";

import { word, wordFor } from "../../words/word";
import { columns, openRow, valuesOf } from "../state";
import { type Condition, TESTS, takesValue } from "./formulas";
import { TextInput } from "./inputs";

/** Up to so many different values are offered in a menu. */
const MOST_IN_MENU = 30;

/** A column of words that sorts the pieces into a few groups is the likeliest one to ask about. */
export function likeliestField(): string {
  const telling = columns.value
    .map((column) => ({ ...column, groups: valuesOf(column.field).length }))
    .filter(({ groups }) => groups > 1);
  const [likeliest] = telling.sort(
    (one, other) => Number(one.isNumeric) - Number(other.isNumeric) || one.groups - other.groups,
  );
  return (likeliest ?? columns.value[0])?.field ?? "";
}

/** It starts as one that the open piece meets, so that its element stays in sight. */
export function conditionOn(field: string): Condition | null {
  const column = columns.value.find((own) => own.field === field);
  const { view, row = 0 } = openRow.value ?? {};
  const value =
    view?.rows[row].cells[view.columns.findIndex((own) => own.field === field)] || (valuesOf(field)[0] ?? "");
  return column ? { column, test: value && valuesOf(field).length <= MOST_IN_MENU ? "is" : "filled", value } : null;
}

interface Props {
  id: string;
  condition: Condition;
  onChange: (condition: Condition) => Promise<unknown> | void;
}

export function ConditionFields({ id, condition, onChange }: Props): JSX.Element {
  const { column, test, value } = condition;
  const values = valuesOf(column.field);
  const tests = TESTS.filter((own) => column.isNumeric || own === test || (own !== "above" && own !== "below"));
  const hasMenu = !column.isNumeric && values.length <= MOST_IN_MENU && values.includes(value);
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
        {tests.map((own) => (
          <option key={own} value={own}>
            {wordFor("test", own)}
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
          {values.map((own) => (
            <option key={own} value={own}>
              {own}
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
