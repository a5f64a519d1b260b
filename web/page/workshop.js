// The designer's side of the page: the files, the editor, and the ways in and out.

import { download, element, make, messageOf } from "../../src/page/dom.js";
import { word } from "../../src/page/words.js";
import { asFile, toBase64 } from "./bytes.js";
import { Editor } from "./editor.js";
import { placeFor, read, replacing, rivals, withoutExtension } from "./uploads.js";

/** @import {App} from "../../src/page/app.js" */
/** @import {Place, Problem} from "../../src/page/protocol" */
/** @import {Project} from "./project.js" */
/** @import {Files} from "./worker.js" */

const FIRST_FILES = ["templates/layouts/front.toml", "templates/deck.toml"];

const chooser = /** @type {HTMLSelectElement} */ (element("file"));

export class Workshop {
  /**
   * @param {Project} project
   * @param {() => App} app
   * @param {Element} pristine The page as it was loaded.
   */
  constructor(project, app, pristine) {
    this.project = project;
    this.engine = project.engine;
    this.app = app;
    this.pristine = pristine;
    /** @type {Problem[]} */
    this.problems = [];
    /** That of the files on show, while they are the built-in game's. */
    this.language = "";
    /** Counts its openings, so that a slow one cannot undo a later one. */
    this.turns = 0;
    this.editor = new Editor(element("editor"), (path, bytes) => {
      project.change(new Map([[path, bytes]]));
      app().refresh();
    });
    chooser.onchange = () => this.select(chooser.value);
    this.on("design", () => app().switches.set("design", this.isOpen() ? "" : "true"));
    this.on("save-zip", async () => download(asFile(await this.zip(), "application/zip"), `${this.stem()}.zip`));
    this.on("save-page", () => this.savePage());
    this.on("reset", () => this.reset());
    this.on("create", () => this.create());
    this.on("remove", () => this.remove());
    this.onFiles("open-files", (files) => this.open(files));
    this.onFiles("open-folder", (files) => this.open(files));
    this.onFiles("add", (files) => this.add(files, (name) => placeFor(name, project.files, chooser.value, app().outline)));
    this.onFiles("replace", (files) => this.add(files, (name) => replacing(chooser.value, name, project.files)));
  }

  /** @param {() => unknown} job Its failure is shown above the editor. */
  async attempt(job) {
    element("notes").textContent = "";
    try {
      await job();
    } catch (error) {
      element("notes").textContent = messageOf(error);
    }
  }

  /**
   * @param {string} id
   * @param {() => unknown} job
   */
  on(id, job) {
    element(id).onclick = () => this.attempt(job);
  }

  /**
   * @param {string} id
   * @param {(files: Files) => unknown} job
   */
  onFiles(id, job) {
    const input = /** @type {HTMLInputElement} */ (element(`${id}-input`));
    element(id).onclick = () => input.click();
    input.onchange = () => {
      const chosen = [...(input.files ?? [])];
      input.value = "";
      if (chosen.length > 0) void this.attempt(async () => job(await read(chosen)));
    };
  }

  isOpen() {
    return !element("workshop").hidden;
  }

  isTranslated() {
    return !this.project.isOwn && !this.project.packed;
  }

  follow() {
    const isOpen = Boolean(this.app().switches.get("design"));
    const isOutdated = isOpen && this.isTranslated() && this.language !== document.documentElement.lang;
    if (isOpen !== this.isOpen() || isOutdated) void this.attempt(() => this.show(isOpen));
  }

  /** @param {boolean} isOpen */
  async show(isOpen) {
    const turn = (this.turns += 1);
    this.language = document.documentElement.lang;
    element("workshop").hidden = !isOpen;
    element("design").setAttribute("aria-expanded", String(isOpen));
    document.body.classList.toggle("designing", isOpen);
    // The built-in game becomes files only while they are on show, since files have one language.
    const files = this.project.isOwn ? null : await this.startingFiles();
    if (turn !== this.turns) return;
    if (!this.project.isOwn) this.engine.open(files);
    this.list();
    if (isOpen) element("workshop").scrollIntoView({ block: "nearest" });
    this.app().refresh();
  }

  async startingFiles() {
    const game = async () => (await this.engine.call("game", [document.documentElement.lang])).files;
    return (await this.project.original()) ?? (this.isOpen() ? game() : null);
  }

  /** @param {string} [wanted] */
  list(wanted = chooser.value) {
    const isTemplate = (/** @type {string} */ path) => Number(!path.startsWith("art/"));
    const isForEditors = (/** @type {string} */ path) => path.startsWith("templates/schemas/");
    const paths = [...this.project.files.keys()].filter((path) => !isForEditors(path)).sort().sort((a, b) => isTemplate(b) - isTemplate(a));
    chooser.replaceChildren(...paths.map((path) => make("option", { value: path, textContent: path })));
    this.select([wanted, ...FIRST_FILES].find((path) => paths.includes(path)) ?? paths[0] ?? "");
  }

  /** @param {string} path */
  select(path) {
    chooser.value = path;
    const isText = this.editor.open(path, this.project.files.get(path) ?? new Uint8Array());
    [element("editor").hidden, element("binary").hidden] = [!isText, isText];
    this.editor.mark(this.problems);
  }

  /** @param {Place} place */
  goTo({ file, line }) {
    if (!this.project.files.has(file)) return void (element("notes").textContent = `${file}:${line}`);
    if (chooser.value !== file) this.select(file);
    this.editor.goTo(line);
  }

  /** @param {Problem[]} problems */
  mark(problems) {
    this.problems = problems;
    this.editor.mark(problems);
  }

  /**
   * @param {Files | null} files
   * @param {boolean} isOwn
   */
  replace(files, isOwn) {
    if (!this.project.replace(files, isOwn)) return false;
    this.list("");
    this.app().gallery.clear();
    this.app().switches.reset();
    this.app().refresh();
    return true;
  }

  /** @param {Files} chosen */
  async open(chosen) {
    const [first = ""] = chosen.keys();
    const table = [...chosen.keys()].find((path) => /\.(csv|tsv|xlsx?|ods|zip)$/i.test(path));
    const name = first.includes("/") ? first.split("/")[0] : withoutExtension(table ?? "cards");
    const { files, notes } = await this.engine.call("start", [chosen, name]);
    if (this.replace(files, true)) element("notes").textContent = notes.join("\n");
  }

  async reset() {
    this.replace(await this.startingFiles(), false);
  }

  /**
   * @param {Files} chosen
   * @param {(name: string) => string} place
   */
  async add(chosen, place) {
    const added = new Map([...chosen].map(([name, bytes]) => [place(name), bytes]));
    const replaced = [...this.project.files.keys()].filter((old) => [...added.keys()].some((path) => rivals(old, path)));
    if (replaced.length > 0 && !confirm([word("askReplace"), ...replaced].join("\n"))) return;
    // A picture that a template names with its ending keeps that name.
    const named = new Map([...added].map(([path, bytes]) => {
      const old = replaced.find((old) => rivals(old, path));
      return [old ? replacing(old, path, this.project.files) : path, bytes];
    }));
    await this.engine.call("admit", [new Map([...[...this.project.files].filter(([path]) => !replaced.includes(path)), ...named])]);
    this.project.change(named, replaced);
    this.list([...named.keys()][0]);
    element("notes").textContent = [word("added"), ...named.keys(), ...(named.size > replaced.length ? [word("nameIt")] : [])].join("\n");
    this.app().refresh();
  }

  async create() {
    const path = prompt(word("askPath"), "templates/layouts/back.toml")?.trim().replaceAll("\\", "/").replace(/^\.\//, "");
    if (path && this.project.files.has(path)) this.select(path);
    else if (path) await this.add(new Map([[path, new Uint8Array()]]), (name) => name);
  }

  remove() {
    if (!confirm(`${word("askRemove")}\n${chooser.value}`)) return;
    this.project.change(new Map(), [chooser.value]);
    this.list();
    this.app().refresh();
  }

  stem() {
    return this.app().gallery.shown?.deck.file ?? "cards";
  }

  zip() {
    return this.engine.call("zip", [this.project.files]);
  }

  /** A copy of this page as it was loaded, with the project inside. */
  async savePage() {
    const app = this.app();
    while (app.refreshing) await app.refreshing;
    const { deck, errors } = app.outline;
    if (!deck || errors.length > 0) throw new Error(errors[0]?.text);
    const copy = /** @type {Element} */ (this.pristine.cloneNode(true));
    const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (copy.querySelector(selector));
    part("title").textContent = part("#title").textContent = deck.title;
    part("#project").textContent = toBase64(await this.zip());
    // Players get the deck that is on show, in their own language and on their own paper.
    const switches = app.switches.query();
    for (const name of ["lang", "paper", "back-offset"]) switches.delete(name);
    part("#project").dataset.switches = `${switches}`;
    part("#project").dataset.id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    download(new Blob(["<!doctype html>\n", copy.outerHTML], { type: "text/html" }), `${deck.file}.html`);
  }
}
