// Opens, adds, replaces and removes the project's files.

import { batch, computed, signal } from "@preact/signals";

import { notice } from "../../parts/Notice";
import { askForText } from "../../parts/Question";
import { files, putFiles } from "../../projects/files";
import { DECK_FILE, pathsConflict, pathForNewFile, readChosen, replacementPath } from "../../projects/paths";
import { choose } from "../../store/address";
import { word } from "../../words/word";
import { canvas, problemsByPiece, game, layout, tab, tables } from "../state";

const chosenPath = signal("");
/** The line that the text editor should jump to. */
export const jumpTarget = signal<{ line: number } | null>(null);

/** The path of the open file. Until the user chooses one, it is the layout of the open piece. */
export const openPath = computed(
  () =>
    [chosenPath.value, layout.value?.file ?? "", DECK_FILE].find((path) => files.value.has(path)) ??
    [...files.value.keys()][0] ??
    "",
);

/** Everything that is known to be wrong with the project. */
export const allProblems = computed(() => {
  const found =
    game.problems.value.length > 0
      ? game.problems.value
      : [
          ...(game.value.value?.warnings ?? []),
          ...(canvas.value.value?.view.problems ?? []),
          ...[...problemsByPiece.value.values()].flat(),
        ];
  return [...new Map(found.map((problem) => [problem.text, problem])).values()];
});

export function openFile(path: string, line?: number): void {
  batch(() => {
    chosenPath.value = path;
    jumpTarget.value = line ? { line } : null;
    if (tab.peek() !== "files") choose({ design: "files" });
  });
}

/** Stores files, replacing any that they would hide. The user is not asked, since undo brings those back. */
async function put(placed: Map<string, Uint8Array>): Promise<void> {
  const conflicting = [...files.peek().keys()].filter((old) =>
    [...placed.keys()].some((path) => pathsConflict(old, path)),
  );
  const named = [...placed].map(([path, bytes]) => {
    const old = conflicting.find((other) => pathsConflict(other, path));
    return [old ? replacementPath(old, path, files.peek()) : path, bytes] as const;
  });
  await putFiles(
    new Map<string, Uint8Array | null>([...conflicting.map((old) => [old, null] as const), ...named]),
    "upload",
  );
  openFile(named[0][0]);
  const paths = named.map(([path]) => path).join(", ");
  notice.value = {
    text:
      named.length > conflicting.length ? `${word("added", { paths })} ${word("nameIt")}` : word("replaced", { paths }),
  };
}

export async function addFiles(chosen: File[]): Promise<void> {
  const cells = (tables.value.peek() ?? []).flatMap(({ rows }) => rows.flatMap((row) => row.cells));
  const around = { project: files.peek(), openPath: openPath.peek(), problems: allProblems.peek(), cells };
  const added = await readChosen(chosen);
  await put(new Map([...added].map(([name, bytes]) => [pathForNewFile(name, around), bytes])));
}

export async function replaceFile(chosen: File[]): Promise<void> {
  const added = await readChosen(chosen);
  await put(new Map([...added].map(([name, bytes]) => [replacementPath(openPath.peek(), name, files.peek()), bytes])));
}

export async function createFile(): Promise<void> {
  const typed = await askForText(word("create"), word("path"), "templates/layouts/new.toml");
  const path = typed?.replaceAll("\\", "/").replace(/^\.\//, "");
  if (!path) return;
  if (!files.peek().has(path)) await putFiles(new Map([[path, new Uint8Array()]]));
  openFile(path);
}

export async function removeFile(): Promise<void> {
  const path = openPath.peek();
  await putFiles(new Map([[path, null]]));
  notice.value = { text: word("removed", { path }) };
}
