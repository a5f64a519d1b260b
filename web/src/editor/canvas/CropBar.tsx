// Pans and zooms the selected picture in its frame.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Edit } from "../../../generated/protocol";
import { type Word, word } from "../../words/word";
import { edit, preview } from "../edit";
import { canvas, isCropping, keyOf, selection, target } from "../state";
import { selectedBox } from "./pointer";

const MOST_ZOOM = 5;
const SLIDERS: { id: string; label: Word; min: number; max: number; step: number }[] = [
  { id: "across", label: "cropAcross", min: 0, max: 1, step: 0.02 },
  { id: "down", label: "cropDown", min: 0, max: 1, step: 0.02 },
  { id: "zoom", label: "key.zoom", min: 1, max: MOST_ZOOM, step: 0.05 },
];

export function CropBar(): JSX.Element | null {
  // The sliders keep their own values until the engine has caught up with them.
  const [ahead, setAhead] = useState<number[] | null>(null);
  const crop = selectedBox.value?.picture;
  if (!isCropping.value || !crop) return null;
  const values = ahead ?? [...crop.focus, crop.zoom];
  const editFor = ([across, down, zoom]: number[]): Edit => ({
    type: "crop",
    path: selection.value,
    focus: [across, down],
    zoom,
  });
  const slid = (place: number, { value }: HTMLInputElement): number[] =>
    values.map((old, own) => (own === place ? Number(value) : old));
  const show = (now: number[]): void => {
    setAhead(now);
    preview(editFor(now));
  };
  const keep = async (now: number[]): Promise<void> => {
    await edit(editFor(now), { kind: `crop ${target.value.piece} ${keyOf(selection.value)}` });
    await canvas.settled();
    setAhead((newest) => (newest?.join() === now.join() ? null : newest));
  };
  const finish = (): void => {
    isCropping.value = false;
    document.getElementById("stage")?.focus();
  };
  return (
    <div id="crop-bar" role="group" aria-label={word("crop")}>
      <p>{word("cropHelp")}</p>
      {SLIDERS.map(({ id, label, ...range }, place) => (
        <label key={id}>
          {word(label)}
          <input
            id={`crop-${id}`}
            type="range"
            {...range}
            value={values[place]}
            onInput={(event) => show(slid(place, event.currentTarget))}
            onChange={(event) => void keep(slid(place, event.currentTarget))}
          />
        </label>
      ))}
      <button id="crop-done" type="button" class="primary" onClick={finish}>
        {word("done")}
      </button>
    </div>
  );
}
