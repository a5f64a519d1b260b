// Which project is open. It is saved in the browser at each change, with its settings.

import { batch, computed, effect, signal } from "@preact/signals";

import type { Settings } from "../../generated/protocol";
import { fromBase64 } from "../base/bytes";
import { textOf } from "../base/dom";
import { type Files, ask, present } from "../engine/ask";
import { askToChoose } from "../parts/Question";
import { chosen, isOfView, only, replaceChosen } from "../store/address";
import { overview, rules, sheetCount } from "../store/deck";
import { lastPieceList } from "../store/printing";
import { isTranslatedUnasked } from "../store/settings";
import { word } from "../words/word";
import { ORIGINAL, type ProjectRecord, StoredFiles, listRecords, newRecord, saveRecord } from "./database";
import { files, inOrder, startWith } from "./files";
import { downloadZip } from "./saved-page";

/** Each tab keeps to its own project when it is reloaded. */
const TAB_KEY = `open ${ORIGINAL}`;
/** These are the user's, and not the project's. */
const PERSONAL = ["lang", "paper"];

/** `null` until it is known which project this is. */
export const record = signal<ProjectRecord | null>(null);
export const projectId = computed(() => record.value?.id);
export const isOwn = computed(() => record.value !== null && record.value.id !== ORIGINAL);
/** The browser does not have the newest files. */
export const isUnsaved = signal(false);
export const savesUnderWay = signal(0);
/** Whether the page has a designer's game inside, and not ours. */
export const isSavedPage = textOf("project") !== "";

let stored: StoredFiles | null = null;
/** The record as this tab last saved it, or found it. */
let known: ProjectRecord | null = null;
let saving: Promise<unknown> = Promise.resolve();

const keptSettings = (): Settings => only(chosen.value, (name) => !isOfView(name) && name !== "pick");

export function updateRecord(changes: Partial<ProjectRecord>): void {
  const old = record.peek();
  if (old) record.value = { ...old, ...changes };
}

/** The files that the page came with. There are none for the built-in game. */
export async function originalFiles(): Promise<Files> {
  if (!isSavedPage) return new Map();
  const zip = fromBase64(textOf("project"));
  return present(
    (await ask({ ask: "start", name: "", language: "en", style: "classic" }, {}, [["project.zip", zip]])).files,
  );
}

function sessionValue(use: (storage: Storage) => string | null | void): string | null {
  try {
    return use(sessionStorage) ?? null;
  } catch {
    return null;
  }
}

/** Says whether the open project may be closed. One that the browser lacks is offered as a download first. */
async function mayClose(): Promise<boolean> {
  await saving;
  if (!isUnsaved.peek()) return true;
  const choice = await askToChoose(record.peek()?.title ?? "", word("unsaved"), [word("saveZip"), word("discard")]);
  if (choice === 0) await downloadZip();
  return choice !== null;
}

/** `settings` take the place of the project's own. Says whether it was opened. */
function show(
  opened: ProjectRecord,
  contents: Files,
  store: StoredFiles | null,
  settings?: Settings,
): Promise<boolean> {
  return inOrder(async () => {
    if (!(await mayClose())) return false;
    await ask({ ask: "open" }, {}, contents);
    stored = store;
    sessionValue((storage) => storage.setItem(TAB_KEY, opened.id));
    const personal = only(chosen.peek(), (name) => PERSONAL.includes(name));
    batch(() => {
      overview.value.value = sheetCount.value.value = rules.value.value = null;
      record.value = { ...opened, openedAt: Date.now() };
      isTranslatedUnasked.value = opened.id === ORIGINAL;
      isUnsaved.value = false;
      lastPieceList.value = opened.pieceList;
      replaceChosen(opened.id, {
        ...(settings ?? { ...personal, ...opened.settings }),
        ...only(chosen.peek(), isOfView),
      });
      // A bookmark's settings replace the stored ones only once the user changes any.
      known = { ...opened, settings: keptSettings() };
      startWith(contents);
    });
    return true;
  });
}

/** An earlier release could store a file under the name of a folder, which no project can have. */
function withSoundPaths(contents: Files): Files {
  const folders = new Set(
    [...contents.keys()].flatMap((path) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index))),
  );
  const hasClash = [...contents.keys()].some((path) => folders.has(path));
  return hasClash
    ? new Map([...contents].map(([path, bytes]) => [folders.has(path) ? `${path}.txt` : path, bytes]))
    : contents;
}

export async function openStored(opened: ProjectRecord, settings?: Settings): Promise<boolean> {
  await saving;
  const store = opened.id === ORIGINAL ? null : new StoredFiles(opened.id);
  return show(opened, withSoundPaths(await (store?.load() ?? originalFiles())), store, settings);
}

/** It is a project beside the others, and never takes the place of one. */
export function openNew(title: string, contents: Files, settings: Settings = {}): Promise<boolean> {
  const opened = { ...newRecord(title), settings };
  return show(opened, contents, new StoredFiles(opened.id));
}

export async function storedProjects(): Promise<ProjectRecord[]> {
  await saving;
  const records = await listRecords().catch(() => []);
  return records.some(({ id }) => id === ORIGINAL) ? records : [...records, newRecord("", ORIGINAL)];
}

/** Opens the project that was open last. A bookmark's settings win over those that it had then. */
export async function restore(): Promise<void> {
  const records = await storedProjects();
  const last = records.find(({ id }) => id === sessionValue((storage) => storage.getItem(TAB_KEY))) ?? records[0];
  const marked = only(chosen.peek(), (name) => !isOfView(name));
  try {
    await openStored(last, Object.keys(marked).length > 0 ? marked : undefined);
  } catch (error) {
    // The other projects must stay within reach.
    await openStored(records.find(({ id }) => id === ORIGINAL) ?? last);
    throw error;
  }
}

/** Says whether the browser has the newest files now. */
async function saveFiles(): Promise<boolean> {
  if (!stored || (await stored.save(files.peek()))) return true;
  const choice = await askToChoose(word("otherTab"), word("otherTabText"), [word("keepBoth"), word("replaceOther")]);
  if (choice === null) return false;
  if (choice === 0) {
    const { id } = newRecord("");
    stored = new StoredFiles(id);
    updateRecord({ id, folder: null, openedAt: Date.now() });
    replaceChosen(id, chosen.peek());
    sessionValue((storage) => storage.setItem(TAB_KEY, id));
  }
  return stored.save(files.peek(), true);
}

async function saveChangedFields(): Promise<void> {
  const [before, own] = [known, record.peek()];
  if (!before || !own) return;
  // What is known of the folder holds only for the files that it was noted with.
  const folder = stored?.has(files.peek()) ? own.folder : before.folder;
  const now = (known = { ...own, folder, settings: keptSettings(), pieceList: lastPieceList.peek() });
  const isChanged = ([field, value]: [string, unknown]): boolean =>
    JSON.stringify(value) !== JSON.stringify(before[field as keyof ProjectRecord]);
  await saveRecord(now, Object.fromEntries(Object.entries(now).filter(isChanged)));
}

export function keepSaving(): void {
  let tried: Files | null = null;
  effect(() => {
    void [files.value, record.value, chosen.value, lastPieceList.value];
    savesUnderWay.value = savesUnderWay.peek() + 1;
    saving = saving.then(async () => {
      if (tried !== files.peek()) {
        isUnsaved.value = !(await saveFiles().catch(() => false));
        // Changes that came while the user was asked are not asked about again.
        tried = isUnsaved.peek() || stored?.has(files.peek()) ? files.peek() : null;
      }
      // A browser that stores nothing has been told of just above.
      await saveChangedFields().catch(() => undefined);
      savesUnderWay.value -= 1;
    });
  });
  addEventListener("beforeunload", (event) => {
    if (isOwn.peek() && (isUnsaved.peek() || savesUnderWay.peek() > 0)) event.preventDefault();
  });
}
