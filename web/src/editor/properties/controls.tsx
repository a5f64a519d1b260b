// The control for a key whose value is the same on every piece.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { JsonValue } from "../../../generated/protocol";
import { FileButton } from "../../parts/FileButton";
import { attempt } from "../../parts/Notice";
import { nameOf, readChosen, withoutExtension } from "../../projects/paths";
import { word, wordFor } from "../../words/word";
import { selectedBox } from "../canvas/pointer";
import { edit, preview, setKeyEdit } from "../edit";
import { type Path, game } from "../state";
import { asText, fromText } from "./formulas";
import { ColorInput, TextInput } from "./inputs";
import { PicturePicker } from "./PicturePicker";
import type { Key } from "./schema";

/** These keys change in smaller steps than 1. */
const STEPS: Record<string, number> = {
  opacity: 0.1,
  "line-height": 0.1,
  zoom: 0.1,
  "stroke-width": 0.1,
  "outline-width": 0.1,
  "letter-spacing": 0.1,
};

/** One key of one element, with its declaration in the schema, its value, and the id of its control. */
export interface Slot {
  id: string;
  path: Path;
  declared: Key;
  value: JsonValue | undefined;
}

const set = ({ path, declared }: Slot, value: JsonValue): Promise<unknown> =>
  edit(setKeyEdit(path, declared.name, value));

function Menu({ slot, options }: { slot: Slot; options: [string, string][] }): JSX.Element {
  const value = asText(slot.value);
  const listed =
    value && !options.some(([option]) => option === value)
      ? [...options, [value, value.includes("/") ? nameOf(value) : value]]
      : options;
  return (
    <select id={slot.id} value={value} onChange={(event) => void set(slot, event.currentTarget.value || null)}>
      <option value="">{word("usual")}</option>
      {listed.map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}

function FontMenu({ slot }: { slot: Slot }): JSX.Element {
  const upload = async (chosen: File[]): Promise<void> => {
    const attached = await attempt(() => readChosen(chosen));
    if (attached) await edit({ type: "setFont", path: slot.path }, { attached });
  };
  return (
    <span class="stack">
      <Menu slot={slot} options={(game.value.value?.fonts ?? []).map((family) => [family, family])} />
      <FileButton id="font-upload" class="link" accept=".ttf,.otf" onFiles={(chosen) => void upload(chosen)}>
        {word("uploadFont")}
      </FileButton>
    </span>
  );
}

export function PictureButton({ slot, text }: { slot: Slot; text?: string }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const { path, declared, id } = slot;
  const upload = async (chosen: File[]): Promise<void> => {
    const attached = await attempt(() => readChosen(chosen));
    if (attached) await edit({ type: "setSharedPicture", path, key: declared.name }, { attached });
  };
  const name = withoutExtension(nameOf(asText(slot.value).replace(/^icon:/, "")));
  return (
    <>
      <button id={id} type="button" class="clipped" onClick={() => setOpen(true)}>
        {text ?? (name || word("choose"))}
      </button>
      {isOpen && (
        <PicturePicker
          onChoose={(value) => void edit(setKeyEdit(path, declared.name, value, true))}
          onUpload={(chosen) => void upload(chosen)}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}

/** Returns the drawn width or height for `box.width` or `box.height`, to show while the key is not set. */
function drawnLength(key: string): string | undefined {
  const rect = selectedBox.value?.rect;
  const axis = ["box.width", "box.height"].indexOf(key);
  return rect && axis >= 0 ? (rect[axis + 2] - rect[axis]).toFixed(1) : undefined;
}

export function Control({ slot, label }: { slot: Slot; label: string }): JSX.Element {
  const {
    id,
    path,
    declared: { name, field, choices },
    value,
  } = slot;
  const read = (text: string): JsonValue => (field === "text" || field === "color" ? text || null : fromText(text));
  const typed = {
    id,
    value: asText(value),
    onCommit: (text: string) => set(slot, read(text)),
    onPreview: (text: string) => preview(setKeyEdit(path, name, read(text))),
  };
  switch (field) {
    case "flag":
      return <Flag slot={slot} />;
    case "choice":
      return <Menu slot={slot} options={choices.map((choice) => [choice, wordFor("value", choice)])} />;
    case "font":
      return <FontMenu slot={slot} />;
    case "picture":
      return <PictureButton slot={slot} />;
    case "color":
      return <ColorInput {...typed} label={label} />;
    case "text":
      return <TextInput {...typed} isLong />;
    case "number":
      return <TextInput {...typed} step={STEPS[name] ?? 1} placeholder={drawnLength(name)} />;
    case "plain":
      return <TextInput {...typed} />;
  }
}

/** These flags are on unless a layout says otherwise. */
const ON_BY_DEFAULT = ["markup", "replace"];

function Flag({ slot }: { slot: Slot }): JSX.Element {
  const isOnByDefault = ON_BY_DEFAULT.includes(slot.declared.name);
  const onChange = (isOn: boolean): void => void set(slot, isOn === isOnByDefault ? null : isOn);
  return (
    <input
      id={slot.id}
      type="checkbox"
      checked={slot.value === undefined ? isOnByDefault : slot.value === true}
      onChange={(event) => onChange(event.currentTarget.checked)}
    />
  );
}
