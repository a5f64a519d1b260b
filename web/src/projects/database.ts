// Keeps projects in the browser.
//
// Each file is stored under the key [project, path], and each project's `ProjectRecord` under [list, project].
// A page's first project may have the page's own id and no such record, as earlier releases stored it.

import type { Settings } from "../../generated/protocol";
import type { Files } from "../engine/ask";

const DATABASE = "smackshapes";
/** The version of the database, and of each project's record. */
const FORMAT = 1;
const STORE = "files";
/** The path of a token that every save changes, so that a tab can notice another tab's save. No file has this path. */
const TOKEN = "";

export interface LinkedFolder {
  handle: FileSystemDirectoryHandle;
  /** Each file's modification time and size on disk, from when the folder and the page last agreed on it. */
  stamps: Record<string, string>;
  /** The files that have changed in the page and are not yet written to the folder. */
  unwritten: string[];
}

export interface ProjectRecord {
  format: number;
  id: string;
  title: string;
  openedAt: number;
  settings: Settings;
  /** The list of pieces in the last PDF, which later versions are compared with. */
  pieceList: string | null;
  folder: LinkedFolder | null;
}

/** Pages with different games inside keep their work apart. */
const PAGE = document.getElementById("project")?.dataset.id ?? "";
const LIST = `${PAGE} projects`;
/** The id of the game that came with the page, which has settings but no stored files. */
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

/** Returns the range of all keys `[id, ...]`. In IndexedDB, an array sorts after every string. */
const keysUnder = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

/** Returns the records of all projects, the most recently opened first. */
export async function listRecords(): Promise<ProjectRecord[]> {
  const store = await openStore("readonly");
  const [records, earlierFiles] = await Promise.all([
    result(store.getAll(keysUnder(LIST))) as Promise<ProjectRecord[]>,
    result(store.count(keysUnder(PAGE))),
  ]);
  // The token alone is no project.
  if (earlierFiles > 1 && !records.some(({ id }) => id === PAGE)) records.push({ ...newRecord("", PAGE), openedAt: 1 });
  return records.sort((one, other) => other.openedAt - one.openedAt);
}

/** Only the changes are written, since another tab may know more of the rest. A project that was deleted gets no record. */
export async function saveRecord(record: ProjectRecord, changes: Partial<ProjectRecord>): Promise<void> {
  const store = await openStore("readwrite");
  const key = [LIST, record.id];
  const [old, fileCount] = await Promise.all([
    result(store.get(key)) as Promise<ProjectRecord | undefined>,
    result(store.count(keysUnder(record.id))),
  ]);
  if (old || fileCount > 0 || record.id === ORIGINAL) store.put(old ? { ...old, ...changes } : record, key);
  await finished(store);
}

export async function deleteProject(id: string): Promise<void> {
  const store = await openStore("readwrite");
  store.delete(keysUnder(id));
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
      result(store.getAllKeys(keysUnder(this.id))),
      result(store.getAll(keysUnder(this.id))),
    ]);
    const files = new Map(keys.map((key, index) => [(key as string[])[1], values[index] as Uint8Array]));
    this.token = files.get(TOKEN);
    files.delete(TOKEN);
    this.saved = files;
    return files;
  }

  has(files: Files): boolean {
    return files === this.saved;
  }

  /**
   * Saves all changes in one transaction. Returns false if another tab has saved since, unless `mayOverwrite` is set.
   */
  async save(files: Files, mayOverwrite = false): Promise<boolean> {
    if (this.has(files)) return true;
    const store = await openStore("readwrite");
    const token = Math.random();
    if ((await result(store.get([this.id, TOKEN]))) !== this.token && !mayOverwrite) return false;
    const before: Files = mayOverwrite ? new Map() : this.saved;
    if (mayOverwrite) store.delete(keysUnder(this.id));
    for (const path of before.keys()) {
      if (!files.has(path)) store.delete([this.id, path]);
    }
    for (const [path, bytes] of files) {
      if (before.get(path) !== bytes) store.put(bytes, [this.id, path]);
    }
    store.put(token, [this.id, TOKEN]);
    await finished(store);
    this.saved = files;
    this.token = token;
    return true;
  }
}
