// Keeps the designer's files in the browser.

/** @import {Files} from "./worker.js" */

const DATABASE = "smackshapes";
/** The version of what is stored: one record for each file, under [page, path]. */
const FORMAT = 1;
const FILES = "files";
/** No file has this path. It holds a token that every save changes. */
const TOKEN = "";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Store {
  /** @param {string} page Pages with different projects inside keep their work apart. */
  constructor(page) {
    this.page = page;
    this.range = IDBKeyRange.bound([page], [page, []]);
    /** That of the last save that this tab knows of. @type {unknown} */
    this.token = undefined;
    /** As they were then. @type {Files} */
    this.saved = new Map();
    /** @type {IDBDatabase | undefined} */
    this.database = undefined;
  }

  /** @param {IDBTransactionMode} mode */
  async files(mode) {
    if (!this.database) {
      const request = indexedDB.open(DATABASE, FORMAT);
      request.onupgradeneeded = () => request.result.createObjectStore(FILES);
      this.database = await result(request);
    }
    return this.database.transaction(FILES, mode).objectStore(FILES);
  }

  /** @returns {Promise<Files>} */
  async load() {
    const files = await this.files("readonly");
    const [keys, values] = await Promise.all([result(files.getAllKeys(this.range)), result(files.getAll(this.range))]);
    this.saved = new Map(keys.map((key, i) => [/** @type {string[]} */ (key)[1], values[i]]));
    this.token = this.saved.get(TOKEN);
    this.saved.delete(TOKEN);
    return new Map(this.saved);
  }

  /**
   * Saves all that has changed, or nothing. It says false if another tab has saved since, unless it may overwrite that.
   * @param {Files} project
   * @param {boolean} mayOverwrite
   */
  async save(project, mayOverwrite) {
    const [files, now, token] = [await this.files("readwrite"), new Map(project), Math.random()];
    if ((await result(files.get([this.page, TOKEN]))) !== this.token && !mayOverwrite) return false;
    const before = mayOverwrite ? new Map() : this.saved;
    if (mayOverwrite) files.delete(this.range);
    for (const path of before.keys()) if (!now.has(path)) files.delete([this.page, path]);
    for (const [path, bytes] of now) if (before.get(path) !== bytes) files.put(bytes, [this.page, path]);
    files.put(token, [this.page, TOKEN]);
    await new Promise((resolve, reject) => Object.assign(files.transaction, { oncomplete: resolve, onabort: reject }));
    [this.saved, this.token] = [now, token];
    return true;
  }
}
