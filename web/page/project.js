// The designer's project: what the engine draws, and what the browser keeps.

import { element } from "../../src/page/dom.js";
import { word } from "../../src/page/words.js";
import { fromBase64 } from "./bytes.js";
import { Store } from "./store.js";

/** @import {WorkerEngine} from "./engine.js" */
/** @import {Files} from "./worker.js" */

export class Project {
  /** @param {WorkerEngine} engine */
  constructor(engine) {
    this.engine = engine;
    /** Whether the files are someone's work, and not those that the page came with. */
    this.isOwn = false;
    this.store = new Store(element("project").dataset.id ?? "");
    /** The zip inside a page that was saved. */
    this.packed = element("project").textContent?.trim() ?? "";
    this.unsaved = 0;
    this.saving = Promise.resolve();
    /** Its user chose to keep another tab's work. */
    this.hasYielded = false;
    addEventListener("beforeunload", (event) => (this.unsaved > 0 || !element("unsaved").hidden) && event.preventDefault());
  }

  /** @returns {Files} Empty for the built-in game. */
  get files() {
    return this.engine.files ?? new Map();
  }

  /** Opens the stored work, or else what the page came with. */
  async restore() {
    const stored = await this.store.load().catch(() => new Map());
    this.isOwn = stored.size > 0;
    this.engine.open(this.isOwn ? stored : await this.original());
  }

  /** The project inside a page that was saved, or `null`. */
  async original() {
    return this.packed ? (await this.engine.call("start", [new Map([["project.zip", fromBase64(this.packed)]]), ""])).files : null;
  }

  /**
   * Asks first, if that loses any work. Says whether it did.
   * @param {Files | null} files
   * @param {boolean} isOwn
   */
  replace(files, isOwn) {
    if (this.isOwn && !confirm(word("askDiscard"))) return false;
    this.isOwn = isOwn;
    this.engine.open(files);
    this.save();
    return true;
  }

  /**
   * @param {Files} added
   * @param {string[]} removed
   */
  change(added, removed = []) {
    for (const path of removed) this.files.delete(path);
    for (const [path, bytes] of added) this.files.set(path, bytes);
    this.isOwn = true;
    this.engine.tell("change", [added, removed]);
    this.save();
  }

  save() {
    this.unsaved += 1;
    this.saving = this.saving.then(async () => {
      const files = this.isOwn ? this.files : new Map();
      const overwrite = async () => {
        this.hasYielded ||= !confirm(word("askOverwrite"));
        return !this.hasYielded && this.store.save(files, true);
      };
      const isSaved = await this.store.save(files, false).then((isSaved) => isSaved || overwrite()).catch(() => false);
      element("unsaved").hidden = isSaved || !this.isOwn;
      this.unsaved -= 1;
    });
  }
}
