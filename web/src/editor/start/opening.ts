// Turns chosen files into a project. For a bare table, the user first picks a style.

import { signal } from "@preact/signals";

import type { Settings } from "../../../generated/protocol";
import { toBytes } from "../../base/bytes";
import { type Files, ask, existingFiles } from "../../engine/ask";
import { notice } from "../../parts/Notice";
import { askToChoose } from "../../parts/Question";
import { linkFolder, listFolder, pickFolder } from "../../projects/folder";
import { isOwn, openNew, record } from "../../projects/open";
import { DECK_FILE, TABLE, readChosen, readFiles, withoutExtension } from "../../projects/paths";
import { readSavedPage } from "../../projects/saved-page";
import { choose } from "../../store/address";
import { language, word } from "../../words/word";
import { olderCopyOf, updateRows } from "../updating";

export interface Chosen {
  files: Files;
  name: string;
  /** Whether the table is the page's blank one, which needs no notes on how it was read. */
  isBlank?: boolean;
}

/** The files that wait for a style, and the styles that there are. */
export const awaitingStyle = signal<(Chosen & { styles: string[] }) | null>(null);

/** Opens files as a new project in the editor. Returns whether it was opened. */
export async function openInEditor(name: string, files: Files, settings?: Settings): Promise<boolean> {
  const isOpen = await openNew(name, files, settings);
  if (isOpen) choose({ design: "design" });
  return isOpen;
}

/** Has the engine make a project from files, and opens it. If a style is needed, asks for one instead. */
export async function start(chosen: Chosen, style: string | null = null, settings?: Settings): Promise<void> {
  const {
    answer: { title, notes, styles },
    files,
  } = await ask({ ask: "start", name: chosen.name, language: navigator.language, style }, {}, chosen.files);
  if (styles.length > 0) {
    awaitingStyle.value = { ...chosen, name: title, styles };
    return;
  }
  const isOpen = await openInEditor(chosen.name, existingFiles(files), settings);
  if (isOpen && notes.length > 0 && !chosen.isBlank) notice.value = { notes };
}

export async function openChosen(chosen: File[]): Promise<void> {
  const files = await readChosen(chosen);
  const [[first, bytes] = ["", new Uint8Array()]] = files;
  if (files.size === 1 && /\.html?$/i.test(first)) {
    const { zip, settings } = readSavedPage(first, bytes);
    return start({ files: new Map([["project.zip", zip]]), name: withoutExtension(first) }, null, settings);
  }
  if (files.size === 1 && isOwn.peek() && olderCopyOf(first)) {
    const choice = await askToChoose(
      word("newerCopy", { file: first }),
      word("newerCopyText", { title: record.peek()?.title ?? "" }),
      [word("updateRows"), word("newProject")],
    );
    if (choice === null) return;
    if (choice === 0) {
      choose({ design: "table" });
      return updateRows(first, bytes);
    }
  }
  const named = [...files.keys()].find((path) => TABLE.test(path) || /\.(zip|md)$/i.test(path));
  const name = first.includes("/") ? first.split("/")[0] : withoutExtension(named ?? word("myGame"));
  await start({ files, name });
}

/** Opens a folder. If it already holds a project, it stays linked and receives every change. */
export async function openFolder(): Promise<void> {
  const handle = await pickFolder();
  if (!handle) return;
  const listed = await listFolder(handle);
  const files = await readFiles(listed);
  if (!files.has(DECK_FILE)) return start({ files, name: handle.name });
  if (await openInEditor(handle.name, files)) linkFolder(handle, listed);
}

export function startBlank(): Promise<void> {
  return start({
    files: new Map([["cards.csv", toBytes(`\ufeff${word("blankTable")}`)]]),
    name: word("myGame"),
    isBlank: true,
  });
}

export async function gameFiles(): Promise<Files> {
  return existingFiles((await ask({ ask: "gameFiles", language: language.peek() })).files);
}
