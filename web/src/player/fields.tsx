// One setting's control, with what is wrong with it.

import { computed } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";

import type { ProblemView } from "../../generated/protocol";
import { Problems } from "../parts/Problems";
import { choose, chosen } from "../store/address";
import { deck, inForce } from "../store/deck";
import { errors } from "../store/printing";
import { isOn } from "../store/settings";
import { wordFor } from "../words/word";

/** The setting that a problem is shown at: of those that could mend it, one that the user has changed. */
export function fieldOf({ settings }: ProblemView): string | undefined {
  return (
    settings.findLast((name) => name in chosen.value && name !== "paper") ??
    settings.find((name) => name in chosen.value)
  );
}

export const wrongFields = computed(() => errors.value.map(fieldOf));

function Field({ name, children }: { name: string; children: ComponentChildren }): JSX.Element {
  const own = errors.value.filter((problem) => fieldOf(problem) === name);
  return (
    <div class={own.length > 0 ? "field wrong" : "field"}>
      <label for={`setting-${name}`}>{wordFor("setting", name)}</label>
      {children}
      {own.length > 0 && (
        <div id={`fault-${name}`} class="fault">
          <Problems problems={own} />
        </div>
      )}
    </div>
  );
}

function named(name: string): { id: string; name: string; "aria-invalid": boolean; "aria-describedby"?: string } {
  const isWrong = wrongFields.value.includes(name);
  return {
    id: `setting-${name}`,
    name,
    "aria-invalid": isWrong,
    "aria-describedby": isWrong ? `fault-${name}` : undefined,
  };
}

interface MenuProps {
  name: string;
  /** Values whose words the page has, or values with their texts. */
  options: (string | [string, string])[];
  value?: string;
}

export function MenuField({ name, options, value = inForce(name) }: MenuProps): JSX.Element {
  const listed = options.map((option): [string, string] =>
    typeof option === "string" ? [option, wordFor(name, option)] : option,
  );
  if (value && !listed.some(([own]) => own === value)) listed.push([value, value]);
  return (
    <Field name={name}>
      <select
        {...named(name)}
        value={value || listed[0][0]}
        onChange={(event) => choose({ [name]: event.currentTarget.value })}
      >
        {listed.map(([own, text]) => (
          <option key={own} value={own} lang={name === "lang" ? own : undefined}>
            {text}
          </option>
        ))}
      </select>
    </Field>
  );
}

export function TextField({ name, isNumber, list }: { name: string; isNumber?: boolean; list?: string }): JSX.Element {
  return (
    <Field name={name}>
      <input
        {...named(name)}
        type="text"
        list={list}
        inputMode={isNumber ? "numeric" : undefined}
        value={chosen.value[name] ?? ""}
        placeholder={deck.value?.settings[name]}
        onInput={(event) => choose({ [name]: event.currentTarget.value }, name)}
      />
    </Field>
  );
}

export function CheckField({ name }: { name: string }): JSX.Element {
  return (
    <label class="check">
      <input
        type="checkbox"
        name={name}
        checked={isOn(inForce(name))}
        onChange={(event) => choose({ [name]: String(event.currentTarget.checked) })}
      />
      {wordFor("setting", name)}
    </label>
  );
}
