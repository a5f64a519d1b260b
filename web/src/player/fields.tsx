// One setting's control, with what is wrong with it.

import { computed } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";

import type { ProblemView } from "../../generated/protocol";
import { Problems } from "../parts/Problems";
import { choose, chosen } from "../store/address";
import { deck, effectiveSetting } from "../store/deck";
import { errors } from "../store/printing";
import { isOn } from "../store/settings";
import { wordFor } from "../words/word";

/** Returns the setting to show a problem at: one that could fix it and that the user has changed, `paper` last. */
export function fieldOf({ settings }: ProblemView): string | undefined {
  return (
    settings.findLast((name) => name in chosen.value && name !== "paper") ??
    settings.find((name) => name in chosen.value)
  );
}

export const wrongFields = computed(() => errors.value.map(fieldOf));

function Field({ name, children }: { name: string; children: ComponentChildren }): JSX.Element {
  const problems = errors.value.filter((problem) => fieldOf(problem) === name);
  return (
    <div class={problems.length > 0 ? "field wrong" : "field"}>
      <label for={`setting-${name}`}>{wordFor("setting", name)}</label>
      {children}
      {problems.length > 0 && (
        <div id={`fault-${name}`} class="fault">
          <Problems problems={problems} />
        </div>
      )}
    </div>
  );
}

function controlAttributes(name: string): {
  id: string;
  name: string;
  "aria-invalid": boolean;
  "aria-describedby"?: string;
} {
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

export function MenuField({ name, options, value = effectiveSetting(name) }: MenuProps): JSX.Element {
  const listed = options.map((option): [string, string] =>
    typeof option === "string" ? [option, wordFor(name, option)] : option,
  );
  if (value && !listed.some(([option]) => option === value)) listed.push([value, value]);
  return (
    <Field name={name}>
      <select
        {...controlAttributes(name)}
        value={value || listed[0][0]}
        onChange={(event) => choose({ [name]: event.currentTarget.value })}
      >
        {listed.map(([option, text]) => (
          <option key={option} value={option} lang={name === "lang" ? option : undefined}>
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
        {...controlAttributes(name)}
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
        checked={isOn(effectiveSetting(name))}
        onChange={(event) => choose({ [name]: String(event.currentTarget.checked) })}
      />
      {wordFor("setting", name)}
    </label>
  );
}
