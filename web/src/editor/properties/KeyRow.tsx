// One key of the selected element: its value, where that comes from, and the menu that ties it to a column.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { ElementOutline } from "../../../generated/protocol";
import { classes } from "../../base/dom";
import { Icon } from "../../parts/Icon";
import { PICTURE } from "../../projects/paths";
import { language, word, wordFor } from "../../words/word";
import { edit, setKeyEdit } from "../edit";
import { columns, valuesOf } from "../state";
import { Formula, Sources, sourceOf } from "./Computed";
import { Control, PictureButton, type Slot } from "./controls";
import { soleColumn, tiedTo } from "./formulas";
import type { Key } from "./schema";

/** Returns the value that replaces a removed formula: a placeholder for a text or a picture, and otherwise `null`. */
function fixedValue({ declared: { field } }: Slot): string | null {
  if (field === "text") return word("newText");
  return field === "picture" ? "icon:framed-picture" : null;
}

function TieMenu({
  slot,
  label,
  isComputed,
  onFormula,
}: {
  slot: Slot;
  label: string;
  isComputed: boolean;
  onFormula: () => void;
}): JSX.Element {
  const {
    path,
    declared: { name, field },
  } = slot;
  const act = (choice: string): void => {
    const column = columns.value.find((candidate) => `column ${candidate.field}` === choice);
    if (choice === "formula") {
      onFormula();
    } else if (choice === "fixed") {
      void edit(setKeyEdit(path, name, fixedValue(slot), true));
    } else if (column && field === "color") {
      void edit({ type: "colorBy", path, key: name, field: column.field });
    } else if (column) {
      const prefix = field === "picture" ? picturePrefix(column.field) : "";
      void edit(setKeyEdit(path, name, tiedTo(column, prefix), true));
    }
  };
  const onChange = ({ currentTarget }: { currentTarget: HTMLSelectElement }): void => {
    act(currentTarget.value);
    currentTarget.value = "";
  };
  return (
    <span class={classes({ tie: true, tied: isComputed })} title={word("tie")}>
      <Icon name="tie" />
      <select id={`${slot.id}-tie`} aria-label={`${label}: ${word("tie")}`} value="" onChange={onChange}>
        <option value="" hidden />
        <optgroup label={word(field === "color" ? "colorByColumn" : "useColumn")}>
          {columns.value.map((column) => (
            <option key={column.field} value={`column ${column.field}`}>
              {column.header}
            </option>
          ))}
        </optgroup>
        {isComputed && <option value="fixed">{word("sameEverywhere")}</option>}
        <option value="formula">{word("writeFormula")}</option>
      </select>
    </span>
  );
}

/** Returns the prefix for a picture from a column: a folder for bare file names, nothing for paths, or else `icon:`. */
function picturePrefix(field: string): string {
  const files = valuesOf(field).filter((value) => PICTURE.test(value));
  if (files.length === 0) return "icon:";
  return files.some((value) => value.includes("/")) ? "" : "art/cards/";
}

export function KeyRow({ element, declared }: { element: ElementOutline; declared: Key }): JSX.Element {
  const [isFormulaOpen, setFormulaOpen] = useState(false);
  const {
    value,
    isComputed = false,
    base,
    lookup = null,
  } = element.properties.find(({ key }) => key === declared.name) ?? {};
  const slot = { id: `key-${declared.name.replace(".", "-")}`, path: element.path, declared, value };
  const label = wordFor("key", declared.name);
  const isMixedText = isComputed && declared.field === "text" && !lookup && !soleColumn(value);
  return (
    <div class={classes({ key: true, inherited: base, long: declared.field === "text" && !isComputed })}>
      <label for={slot.id} title={language.value === "en" ? declared.description : undefined}>
        {label}
      </label>
      {isComputed ? (
        <button
          id={slot.id}
          type="button"
          class="source clipped"
          title={word("formula")}
          aria-label={`${label}: ${sourceOf(slot, lookup)}`}
          aria-expanded={isFormulaOpen || isMixedText}
          onClick={() => setFormulaOpen(!isFormulaOpen)}
        >
          {sourceOf(slot, lookup)}
        </button>
      ) : (
        <Control slot={slot} label={label} />
      )}
      <TieMenu slot={slot} label={label} isComputed={isComputed} onFormula={() => setFormulaOpen(true)} />
      {(isFormulaOpen || isMixedText) && <Formula slot={slot} label={label} />}
      {isComputed && <Sources slot={slot} lookup={lookup} />}
      {declared.name === "background" && (
        <div class="entry wide">
          <PictureButton slot={{ ...slot, id: "background-picture" }} text={word("backgroundPicture")} />
        </div>
      )}
    </div>
  );
}
