// Deals a new deck, makes the PDF, and collects the problems that prevent either.

import { computed, signal } from "@preact/signals";

import type { Printed, ProblemView, Settings } from "../../generated/protocol";
import { download } from "../base/dom";
import { type FileChanges, type Progress, ask, onlyFile, problemsOf } from "../engine/ask";
import { choose, chosen } from "./address";
import { deck, overview, sheetCount } from "./deck";
import { printVersion, settings } from "./settings";

/** A random seed is short enough to copy from a sheet. */
const SEEDS = 999_000_000;

/** How much of the PDF is done: `undefined` if that is not known yet, and `null` if none is being made. */
export const progress = signal<number | undefined | null>(null);
export const isDealing = signal(false);
/** The list of pieces from the last PDF that held the whole game. */
export const lastPieceList = signal<string | null>(null);

let dealing = Promise.resolve();
const lastSearch = signal({ seed: "", warnings: [] as ProblemView[] });
const lastTry = signal({ version: "", isDone: false, problems: [] as ProblemView[] });

/** What came of the last download, as long as nothing has changed since. */
const currentTry = computed(() => (lastTry.value.version === printVersion.value ? lastTry.value : null));
export const hasTried = computed(() => currentTry.value !== null);
export const isDownloaded = computed(() => currentTry.value?.isDone ?? false);

const allProblems = computed(() => {
  const shown = overview.value.value?.answer;
  const all = [
    ...overview.problems.value,
    ...(shown?.errors ?? []),
    // Sheets cannot be counted for the same reasons, which need not be said twice.
    ...(shown?.errors.length ? [] : sheetCount.problems.value),
    ...(currentTry.value?.problems ?? []),
    ...(lastSearch.value.seed === chosen.value.seed ? lastSearch.value.warnings : []),
    ...(shown?.warnings ?? []),
    ...(sheetCount.problems.value.length ? [] : (sheetCount.value.value?.answer.warnings ?? [])),
  ];
  return [...new Map(all.map((problem) => [problem.text, problem])).values()];
});

export const errors = computed(() => allProblems.value.filter(({ isWarning }) => !isWarning));
export const warnings = computed(() => allProblems.value.filter(({ isWarning }) => isWarning));

/** Deals with a new seed. The engine finds the seed, since only the referee can tell a fair one. */
export function dealAnew(): void {
  if (isDealing.peek()) return;
  isDealing.value = true;
  dealing = ask({ ask: "seed", first: Math.floor(Math.random() * SEEDS) }, settings.peek())
    .then(({ answer: { seed, isEven, warnings } }) => {
      lastSearch.value = { seed, warnings };
      choose({ seed, even: isEven ? "true" : "", pick: "" });
    })
    .catch((error: unknown) => {
      lastTry.value = { version: printVersion.peek(), isDone: false, problems: problemsOf(error) };
    })
    .finally(() => (isDealing.value = false));
}

type MakePdf = (settings: Settings, progress: Progress) => Promise<{ answer: Printed; files: FileChanges }>;

const wholePdf: MakePdf = (settings, progress) => ask({ ask: "pdf" }, settings, [], progress);

/** Makes and downloads the PDF. It is made again if the settings or the project change in the meantime. */
export async function downloadPdf(make = wholePdf): Promise<void> {
  if (progress.peek() !== null) return;
  let version = "";
  while (version !== printVersion.peek()) {
    progress.value = undefined;
    await dealing;
    await overview.settled();
    version = printVersion.peek();
    try {
      const { answer, files } = await make(settings.peek(), (share) => (progress.value = share));
      if (version !== printVersion.peek()) continue;
      // The preview's server sends one file, without its name.
      if (files.has("")) {
        download(`${deck.peek()?.fileStem ?? "cards"}.pdf`, onlyFile(files));
      } else {
        for (const [name, bytes] of files) {
          if (bytes) download(name, bytes);
        }
      }
      lastPieceList.value = answer.pieceList ?? lastPieceList.peek();
      lastTry.value = { version, isDone: true, problems: answer.warnings };
    } catch (error) {
      lastTry.value = { version, isDone: false, problems: problemsOf(error) };
    }
  }
  progress.value = null;
}
