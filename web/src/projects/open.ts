// Opens projects, and saves the open one in the browser at each change, with its settings.

import { batch, computed, effect, signal } from "@preact/signals";

import type { Settings } from "../../generated/protocol";
import { fromBase64 } from "../base/bytes";
import { textOf } from "../base/dom";
import { type Files, ask, existingFiles } from "../engine/ask";
import { askToChoose } from "../parts/Question";
import { chosen, isViewSetting, filterSettings, replaceChosen } from "../store/address";
import { overview, rules, sheetCount } from "../store/deck";
import { lastPieceList } from "../store/printing";
import { usesVisitorLanguage } from "../store/settings";
import { word } from "../words/word";
import { ORIGINAL, type ProjectRecord, StoredFiles, listRecords, newRecord, saveRecord } from "./database";
import { files, inOrder, startWith } from "./files";
import { downloadZip } from "./saved-page";

/** The key of the open project's id in the session storage, so that each tab keeps its project on a reload. */
const TAB_KEY = `open ${ORIGINAL}`;
/** These settings belong to the user, so they carry over to the next project. */
const PERSONAL = ["lang", "paper"];

/** The open project's record, or `null` until it is known which project to open. */
export const record = signal<ProjectRecord | null>(null);
export const projectId = computed(() => record.value?.id);
/** Whether the open project is the user's own, rather than the game that came with the page. */
export const isOwn = computed(() => record.value !== null && record.value.id !== ORIGINAL);
/** Whether the browser's database lacks the newest files. */
export const isUnsaved = signal(false);
export const pendingSaves = signal(0);
/** Whether the page has a designer's game inside, and not ours. */
export const isSavedPage = textOf("project") !== "";

let stored: StoredFiles | null = null;
/** The record as this tab last saved it, or found it. */
let lastSavedRecord: ProjectRecord | null = null;
let saving: Promise<unknown> = Promise.resolve();

const keptSettings = (): Settings => filterSettings(chosen.value, (name) => !isViewSetting(name) && name !== "pick");

export function updateRecord(changes: Partial<ProjectRecord>): void {
  const old = record.peek();
  if (old) record.value = { ...old, ...changes };
}

/** The files that the page came with. There are none for the built-in game. */
export async function originalFiles(): Promise<Files> {
  if (!isSavedPage) return new Map();
  const zip = fromBase64(textOf("project"));
  return existingFiles(
    (await ask({ ask: "start", name: "", language: "en", style: "classic" }, {}, [["project.zip", zip]])).files,
  );
}

/** Runs `use` on the session storage. Returns `null` if the browser forbids that storage. */
function sessionValue(use: (storage: Storage) => string | null | void): string | null {
  try {
    return use(sessionStorage) ?? null;
  } catch {
    return null;
  }
}

/** Returns whether the open project may be closed. An unsaved project is offered as a download first. */
async function mayClose(): Promise<boolean> {
  await saving;
  if (!isUnsaved.peek()) return true;
  const choice = await askToChoose(record.peek()?.title ?? "", word("unsaved"), [word("saveZip"), word("discard")]);
  if (choice === 0) await downloadZip();
  return choice !== null;
}

/** Makes a project the open one, and returns whether it did. `settings` replace the project's stored settings. */
function activate(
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
    const personal = filterSettings(chosen.peek(), (name) => PERSONAL.includes(name));
    batch(() => {
      rules.value.value = null;
      sheetCount.value.value = null;
      overview.value.value = null;
      record.value = { ...opened, openedAt: Date.now() };
      usesVisitorLanguage.value = opened.id === ORIGINAL;
      isUnsaved.value = false;
      lastPieceList.value = opened.pieceList;
      replaceChosen(opened.id, {
        ...(settings ?? { ...personal, ...opened.settings }),
        ...filterSettings(chosen.peek(), isViewSetting),
      });
      // A bookmark's settings replace the stored ones only once the user changes any.
      lastSavedRecord = { ...opened, settings: keptSettings() };
      startWith(contents);
    });
    return true;
  });
}

/** Renames any file that has the path of a folder. An earlier release could store one, but no project may have one. */
function withoutPathConflicts(contents: Files): Files {
  const folders = new Set(
    [...contents.keys()].flatMap((path) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index))),
  );
  const hasConflict = [...contents.keys()].some((path) => folders.has(path));
  return hasConflict
    ? new Map([...contents].map(([path, bytes]) => [folders.has(path) ? `${path}.txt` : path, bytes]))
    : contents;
}

export async function openStored(opened: ProjectRecord, settings?: Settings): Promise<boolean> {
  await saving;
  const store = opened.id === ORIGINAL ? null : new StoredFiles(opened.id);
  return activate(opened, withoutPathConflicts(await (store?.load() ?? originalFiles())), store, settings);
}

/** Opens files as a new project, which never replaces a stored one. */
export function openNew(title: string, contents: Files, settings: Settings = {}): Promise<boolean> {
  const opened = { ...newRecord(title), settings };
  return activate(opened, contents, new StoredFiles(opened.id));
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
  const bookmarked = filterSettings(chosen.peek(), (name) => !isViewSetting(name));
  try {
    await openStored(last, Object.keys(bookmarked).length > 0 ? bookmarked : undefined);
  } catch (error) {
    // The other projects must stay within reach.
    await openStored(records.find(({ id }) => id === ORIGINAL) ?? last);
    throw error;
  }
}

/** Saves the files, asking the user if another tab has saved since. Returns whether they are stored. */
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
  const before = lastSavedRecord;
  const current = record.peek();
  if (!before || !current) return;
  // The folder's stamps are only true of the files that they were recorded with, so they wait until those are stored.
  const folder = stored?.has(files.peek()) ? current.folder : before.folder;
  const now = { ...current, folder, settings: keptSettings(), pieceList: lastPieceList.peek() };
  lastSavedRecord = now;
  const isChanged = ([field, value]: [string, unknown]): boolean =>
    JSON.stringify(value) !== JSON.stringify(before[field as keyof ProjectRecord]);
  await saveRecord(now, Object.fromEntries(Object.entries(now).filter(isChanged)));
}

export function keepSaving(): void {
  let tried: Files | null = null;
  effect(() => {
    // Reading these signals subscribes to them, so a change to any of them is saved.
    void [files.value, record.value, chosen.value, lastPieceList.value];
    pendingSaves.value = pendingSaves.peek() + 1;
    saving = saving.then(async () => {
      if (tried !== files.peek()) {
        isUnsaved.value = !(await saveFiles().catch(() => false));
        // Changes that came while the user was asked are not asked about again.
        tried = isUnsaved.peek() || stored?.has(files.peek()) ? files.peek() : null;
      }
      // A failure is ignored here, because `isUnsaved` already reports a browser that stores nothing.
      await saveChangedFields().catch(() => undefined);
      pendingSaves.value -= 1;
    });
  });
  addEventListener("beforeunload", (event) => {
    if (isOwn.peek() && (isUnsaved.peek() || pendingSaves.peek() > 0)) event.preventDefault();
  });
}
