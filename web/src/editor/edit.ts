// Has the engine make an edit, as one step of the history.

import { batch } from "@preact/signals";

import type { Edit, JsonValue, Outcome, Target } from "../../generated/protocol";
import { type Attached, Refusal, ask } from "../engine/ask";
import { attempt, notice } from "../parts/Notice";
import { askToConfirm } from "../parts/Question";
import { type StepOptions, commit, inOrder } from "../projects/files";
import { readChosen } from "../projects/paths";
import { settings } from "../store/settings";
import { word } from "../words/word";
import { type Path, canvas, isCropping, select, selection, showPiece, target, trial } from "./state";

interface EditOptions extends Omit<StepOptions, "show"> {
  attached?: Attached;
}

const needsCopy = (error: unknown): boolean =>
  error instanceof Refusal && error.problems.some(({ code }) => code === "needs-csv-copy");

async function applyEdit(change: Edit, on: Target, { attached, ...step }: EditOptions): Promise<Outcome> {
  const { answer, files } = await ask({ ask: "edit", target: on, edit: change }, settings.peek(), attached);
  const path = selection.peek();
  const show = (): void => {
    showPiece(on.piece, on.side);
    select(path);
  };
  batch(() => {
    commit(files, { ...step, show });
    if (trial.peek() === "held") trial.value = null;
    if (answer.element) select(answer.element);
  });
  return answer;
}

/** A workbook is never rewritten, so its first edit offers to go on with copies. */
async function applyEditOrOfferCopies(change: Edit, on: Target, options: EditOptions): Promise<Outcome | null> {
  try {
    return await applyEdit(change, on, options);
  } catch (error) {
    if (!needsCopy(error)) throw error;
    if (!(await askToConfirm(word("copyTitle"), word("copyText"), word("copyYes")))) return null;
    await applyEdit({ type: "copyTables" }, on, {});
    return applyEdit(change, on, { ...options, continues: true });
  }
}

/** Makes an edit. If the engine refuses it, tells the user why and returns `null`. */
export async function edit(change: Edit, options: EditOptions = {}): Promise<Outcome | null> {
  const on = target.peek();
  if (trial.peek()) trial.value = "held";
  const outcome = await attempt(() => inOrder(() => applyEditOrOfferCopies(change, on, options)));
  if (trial.peek() === "held") trial.value = null;
  return outcome;
}

export function setKeyEdit(path: Path, key: string, value: JsonValue, replacesFormula = false): Edit {
  return { type: "set", path, key, value, replacesFormula };
}

/** Shows an edit without making it. */
export function preview(change: Edit | null): void {
  if (trial.peek() !== "held") trial.value = change;
}

/** Opens the crop bar and gives it the focus. The bar appears only once the picture has been drawn. */
export async function startCropping(): Promise<void> {
  isCropping.value = true;
  await canvas.settled();
  setTimeout(() => document.getElementById("crop-zoom")?.focus());
}

/** One picture goes to the open piece, ready to be cropped. Several go to the pieces that they are named for. */
export async function assignPictures(chosen: File[], path: Path | null): Promise<void> {
  const attached = await attempt(() => readChosen(chosen));
  if (!attached || !(await edit({ type: "setPictures", path }, { attached }))) return;
  if (attached.size === 1) await startCropping();
  else notice.value = { text: word("picturesGiven") };
}
