// Pans and zooms the selected picture in its frame.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Edit } from "../../../generated/protocol";
import { type Word, word } from "../../words/word";
import { edit, preview } from "../edit";
import { canvas, isCropping, keyOf, selection, target } from "../state";
import { selectedBox } from "./pointer";

const MAX_ZOOM = 5;
const SLIDERS: { id: string; label: Word; min: number; max: number; step: number }[] = [
  { id: "across", label: "cropAcross", min: 0, max: 1, step: 0.02 },
  { id: "down", label: "cropDown", min: 0, max: 1, step: 0.02 },
  { id: "zoom", label: "key.zoom", min: 1, max: MAX_ZOOM, step: 0.05 },
];

export function CropBar(): JSX.Element | null {
  // The sliders keep their own values until the engine has caught up with them.
  const [pending, setPending] = useState<number[] | null>(null);
  const crop = selectedBox.value?.picture;
  if (!isCropping.value || !crop) return null;
  const values = pending ?? [...crop.focus, crop.zoom];
  const editFor = ([across, down, zoom]: number[]): Edit => ({
    type: "crop",
    path: selection.value,
    focus: [across, down],
    zoom,
  });
  const valuesWith = (index: number, { value }: HTMLInputElement): number[] =>
    values.map((old, other) => (other === index ? Number(value) : old));
  const show = (newValues: number[]): void => {
    setPending(newValues);
    preview(editFor(newValues));
  };
  const keep = async (newValues: number[]): Promise<void> => {
    await edit(editFor(newValues), { kind: `crop ${target.value.piece} ${keyOf(selection.value)}` });
    await canvas.settled();
    setPending((newest) => (newest?.join() === newValues.join() ? null : newest));
  };
  const finish = (): void => {
    isCropping.value = false;
    document.getElementById("stage")?.focus();
  };
  return (
    <div id="crop-bar" role="group" aria-label={word("crop")}>
      <p>{word("cropHelp")}</p>
      {SLIDERS.map(({ id, label, ...range }, index) => (
        <label key={id}>
          {word(label)}
          <input
            id={`crop-${id}`}
            type="range"
            {...range}
            value={values[index]}
            onInput={(event) => show(valuesWith(index, event.currentTarget))}
            onChange={(event) => void keep(valuesWith(index, event.currentTarget))}
          />
        </label>
      ))}
      <button id="crop-done" type="button" class="primary" onClick={finish}>
        {word("done")}
      </button>
    </div>
  );
}
