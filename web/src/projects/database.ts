// Keeps projects in the browser.
//
// Each file is a record under [project, path]. What else is known of a project is one under [list, project].
// A page's first project may have the page's own id and no such record, as earlier releases stored it.

import type { Settings } from "../../generated/protocol";
import type { Files } from "../engine/ask";

const DATABASE = "smackshapes";
/** The version of the database, and of each project's record. */
const FORMAT = 1;
const STORE = "files";
/** No file has this path. It holds a token that every save changes. */
const TOKEN = "";

export interface LinkedFolder {
  handle: FileSystemDirectoryHandle;
  /** Each file's time and size, when it was last the same there and here. */
  stamps: Record<string, string>;
  /** The files that have changed here since. */
  unwritten: string[];
}

export interface ProjectRecord {
  format: number;
  id: string;
  title: string;
  openedAt: number;
  settings: Settings;
  /** What the last PDF put into the box. */
  pieceList: string | null;
  folder: LinkedFolder | null;
}

/** Pages with different games inside keep their work apart. */
const PAGE = document.getElementById("project")?.dataset.id ?? "";
const LIST = `${PAGE} projects`;
/** The game that came with the page. It has settings, and no stored files. */
export const ORIGINAL = `${PAGE} original`;

export const randomId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

export function newRecord(title: string, id = `${PAGE} ${randomId()}`): ProjectRecord {
  return { format: FORMAT, id, title, openedAt: 0, settings: {}, pieceList: null, folder: null };
}

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error as Error);
  });
}

function finished({ transaction }: IDBObjectStore): Promise<unknown> {
  return new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
}

let database: Promise<IDBDatabase> | undefined;

async function openStore(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  if (!database) {
    const request = indexedDB.open(DATABASE, FORMAT);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    database = result(request);
  }
  return (await database).transaction(STORE, mode).objectStore(STORE);
}

const allOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

/** The one that was opened last comes first. */
export async function listRecords(): Promise<ProjectRecord[]> {
  const store = await openStore("readonly");
  const [records, earlierFiles] = await Promise.all([
    result(store.getAll(allOf(LIST))) as Promise<ProjectRecord[]>,
    result(store.count(allOf(PAGE))),
  ]);
  // The token alone is no project.
  if (earlierFiles > 1 && !records.some(({ id }) => id === PAGE)) records.push({ ...newRecord("", PAGE), openedAt: 1 });
  return records.sort((one, other) => other.openedAt - one.openedAt);
}

/** Only the changes are written, since another tab may know more of the rest. A project that was deleted gets no record. */
export async function saveRecord(record: ProjectRecord, changes: Partial<ProjectRecord>): Promise<void> {
  const [store, key] = [await openStore("readwrite"), [LIST, record.id]];
  const [old, fileCount] = await Promise.all([
    result(store.get(key)) as Promise<ProjectRecord | undefined>,
    result(store.count(allOf(record.id))),
  ]);
  if (old || fileCount > 0 || record.id === ORIGINAL) store.put(old ? { ...old, ...changes } : record, key);
  await finished(store);
}

export async function deleteProject(id: string): Promise<void> {
  const store = await openStore("readwrite");
  store.delete(allOf(id));
  store.delete([LIST, id]);
  await finished(store);
}

/** One project's files, as this tab knows them to be stored. */
export class StoredFiles {
  private token: unknown;
  private saved: Files = new Map();

  constructor(private readonly id: string) {}

  async load(): Promise<Files> {
    const store = await openStore("readonly");
    const [keys, values] = await Promise.all([
      result(store.getAllKeys(allOf(this.id))),
      result(store.getAll(allOf(this.id))),
    ]);
    const files = new Map(keys.map((key, place) => [(key as string[])[1], values[place] as Uint8Array]));
    this.token = files.get(TOKEN);
    files.delete(TOKEN);
    return (this.saved = files);
  }

  has(files: Files): boolean {
    return files === this.saved;
  }

  /** Saves all that has changed, or nothing. It says false if another tab has saved since, unless it may overwrite that. */
  async save(files: Files, mayOverwrite = false): Promise<boolean> {
    if (this.has(files)) return true;
    const [store, token] = [await openStore("readwrite"), Math.random()];
    if ((await result(store.get([this.id, TOKEN]))) !== this.token && !mayOverwrite) return false;
    const before: Files = mayOverwrite ? new Map() : this.saved;
    if (mayOverwrite) store.delete(allOf(this.id));
    for (const path of before.keys()) if (!files.has(path)) store.delete([this.id, path]);
    for (const [path, bytes] of files) if (before.get(path) !== bytes) store.put(bytes, [this.id, path]);
    store.put(token, [this.id, TOKEN]);
    await finished(store);
    [this.saved, this.token] = [files, token];
    return true;
  }
}
