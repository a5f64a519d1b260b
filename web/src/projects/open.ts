// Which project is open. It is saved in the browser at each change, with its settings.

import { batch, computed, effect, signal } from "@preact/signals";

import type { Settings } from "../../generated/protocol";
import { fromBase64 } from "../base/bytes";
import { textOf } from "../base/dom";
import { type Files, ask, present } from "../engine/ask";
import { askToChoose } from "../parts/Question";
import { chosen, replaceChosen } from "../store/address";
import { overview, rules, sheetCount } from "../store/deck";
import { lastPieceList } from "../store/printing";
import { isOfView, isTranslatedUnasked } from "../store/settings";
import { word } from "../words/word";
import { ORIGINAL, type ProjectRecord, StoredFiles, listRecords, newRecord, saveRecord } from "./database";
import { files, inOrder, startWith } from "./files";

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
let saving: Promise<unknown> = Promise.resolve();

const only = (settings: Settings, isWanted: (name: string) => boolean): Settings => Object.fromEntries(Object.entries(settings).filter(([name]) => isWanted(name)));

export function updateRecord(changes: Partial<ProjectRecord>): void {
  const old = record.peek();
  if (old) record.value = { ...old, ...changes };
}

/** The files that the page came with. There are none for the built-in game. */
export async function originalFiles(): Promise<Files> {
  if (!isSavedPage) return new Map();
  const zip = fromBase64(textOf("project"));
  return present((await ask({ ask: "start", name: "", language: "en", style: "classic" }, {}, [["project.zip", zip]])).files);
}

function sessionValue(use: (storage: Storage) => string | null | void): string | null {
  try {
    return use(sessionStorage) ?? null;
  } catch {
    return null;
  }
}

/** `settings` take the place of the project's own. */
function show(opened: ProjectRecord, contents: Files, store: StoredFiles | null, settings?: Settings): Promise<void> {
  return inOrder(async () => {
    await ask({ ask: "open" }, {}, contents);
    stored = store;
    sessionValue((storage) => storage.setItem(TAB_KEY, opened.id));
    const personal = only(chosen.peek(), (name) => PERSONAL.includes(name));
    batch(() => {
      overview.value.value = sheetCount.value.value = rules.value.value = null;
      record.value = { ...opened, openedAt: Date.now() };
      isTranslatedUnasked.value = opened.id === ORIGINAL;
      lastPieceList.value = opened.pieceList;
      replaceChosen({ ...(settings ?? { ...personal, ...opened.settings }), ...only(chosen.peek(), isOfView) });
      startWith(contents);
    });
  });
}

export async function openStored(opened: ProjectRecord, settings?: Settings): Promise<void> {
  await saving;
  const store = opened.id === ORIGINAL ? null : new StoredFiles(opened.id);
  await show(opened, await (store?.load() ?? originalFiles()), store, settings);
}

/** It is a project beside the others, and never takes the place of one. */
export function openNew(title: string, contents: Files, settings: Settings = {}): Promise<void> {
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
  await openStored(last, Object.keys(marked).length > 0 ? marked : undefined);
}

async function save(store: StoredFiles, contents: Files): Promise<boolean> {
  if (await store.save(contents)) return true;
  const choice = await askToChoose(word("otherTab"), word("otherTabText"), [word("keepBoth"), word("replaceOther")]);
  if (choice === null) return false;
  if (choice === 1 || store !== stored) return store.save(contents, true);
  const copy = newRecord(record.peek()?.title ?? "");
  stored = new StoredFiles(copy.id);
  updateRecord({ id: copy.id, folder: null });
  sessionValue((storage) => storage.setItem(TAB_KEY, copy.id));
  return stored.save(files.peek());
}

function afterLastSave(job: () => Promise<unknown>): void {
  savesUnderWay.value = savesUnderWay.peek() + 1;
  saving = saving.then(job).finally(() => (savesUnderWay.value -= 1));
}

export function keepSaving(): void {
  effect(() => {
    const [contents, store] = [files.value, stored];
    if (!store) return void (isUnsaved.value = false);
    afterLastSave(async () => {
      // A newer change of the same project will save this one too.
      if (store === stored && contents !== files.peek()) return;
      isUnsaved.value = !(await save(store, contents).catch(() => false));
    });
  });
  effect(() => {
    const settings = only(chosen.value, (name) => !isOfView(name) && name !== "pick");
    const now = record.value && { ...record.value, settings, pieceList: lastPieceList.value };
    // A browser that stores nothing is told of when the files are saved.
    if (now) afterLastSave(() => saveRecord(now).catch(() => undefined));
  });
  addEventListener("beforeunload", (event) => {
    if (isOwn.peek() && (isUnsaved.peek() || savesUnderWay.peek() > 0)) event.preventDefault();
  });
}
