// Keeps the cards, the messages and the download true to the switches and the project.

import { download, element, make, messageOf } from "./dom.js";
import { Gallery } from "./gallery.js";
import { offerPractice } from "./practice.js";
import { Switches } from "./switches.js";
import { speak, word } from "./words.js";

/** @import {Deck, Engine, Outline, Problem, Workshop} from "./protocol" */

/** A random seed is short enough to copy from a sheet. */
const SEEDS = 999_000_000;

const progress = /** @type {HTMLProgressElement} */ (element("progress"));

export class App {
  /**
   * @param {Engine} engine
   * @param {Record<string, string>} start The switches that a visitor starts with.
   * @param {Workshop} [workshop]
   */
  constructor(engine, start, workshop) {
    this.engine = engine;
    this.workshop = workshop;
    this.switches = new Switches(start, () => this.switched());
    this.gallery = new Gallery(engine, (error) => this.fail(error), workshop);
    /** Counts every change of the switches or the project. */
    this.changes = 0;
    /** Ends when the page shows the last change. @type {Promise<void> | null} */
    this.refreshing = null;
    this.asked = "";
    /** @type {Outline} */
    this.outline = { errors: [], warnings: [], deck: null };
    /** Warnings of the last seed search or PDF, each with the switches that it is about. @type {Map<string, string>} */
    this.notes = new Map();
    element("download").onclick = () => this.download();
    element("shuffle").onclick = () => this.shuffle();
    offerPractice(this.gallery);
    // On a phone, the cards come before the options.
    element("options").toggleAttribute("open", matchMedia("(min-width: 760px)").matches);
    this.showSwitches();
  }

  showSwitches() {
    speak(this.switches.get("lang") || this.switches.defaults.lang);
    this.switches.show();
  }

  switched() {
    this.showSwitches();
    this.workshop?.follow();
    if (`${this.switches.query()}` === this.asked) return this.gallery.plan();
    document.body.classList.add("outdated");
    this.refresh();
  }

  /** Shows the deck anew. Changes that come while it does are taken together. */
  refresh() {
    this.changes += 1;
    this.asked = `${this.switches.query()}`;
    this.gallery.pause();
    this.refreshing ??= this.catchUp().finally(() => (this.refreshing = null));
  }

  async catchUp() {
    for (let seen = 0; seen !== this.changes; ) {
      seen = this.changes;
      const query = this.switches.query();
      const outline = await this.engine.ask("outline", query).catch((error) => ({ errors: [{ text: messageOf(error) }], warnings: [], deck: null }));
      if (seen === this.changes) this.show(outline, query);
    }
  }

  /**
   * @param {Outline} outline
   * @param {URLSearchParams} query
   */
  show(outline, query) {
    this.outline = outline;
    element("loading").hidden = true;
    document.body.classList.toggle("outdated", !outline.deck);
    if (outline.deck) {
      this.describe(outline.deck);
      this.gallery.show(outline.deck, query);
    } else {
      element("cards").setAttribute("aria-busy", "false");
    }
    this.showProblems();
    this.workshop?.mark([...outline.errors, ...outline.warnings]);
  }

  /** @param {Deck} deck */
  describe({ title, tagline, language, languages, game, ruled, seeded, expandable, components, pictures, settings }) {
    document.title = element("title").textContent = title;
    element("tagline").textContent = tagline;
    const lacks = {
      "no-game": !game,
      "no-rules": !ruled,
      unseeded: !seeded,
      unexpandable: !expandable,
      "one-component": components.length < 2,
      "no-shapes": !pictures.some(({ shaped }) => shaped),
    };
    for (const [name, applies] of Object.entries(lacks)) {
      document.body.classList.toggle(name, applies);
    }
    element("own-language").hidden = Boolean(language || !this.switches.chosen.has("lang") || this.workshop?.isTranslated());
    this.switches.offerLanguages(languages);
    this.switches.offerComponents(components);
    this.switches.defaults = { ...settings, lang: language ?? "en" };
    this.showSwitches();
  }

  /** @param {unknown} error The engine cannot go on with this deck. */
  fail(error) {
    this.gallery.pause();
    this.show({ ...this.outline, errors: [{ text: messageOf(error) }], deck: null }, this.switches.query());
  }

  /** @param {Problem[]} [failures] Of the last thing that was tried. */
  showProblems(failures = []) {
    const { errors, warnings } = this.outline;
    /** @param {Problem[]} problems */
    const shown = (problems) =>
      problems.flatMap(({ text, file, line }) => {
        const go = file && line && this.workshop?.isOpen() && make("button", { textContent: `${file}:${line}`, onclick: () => this.gallery.goTo({ file, line }) });
        return [make("pre", { textContent: text }), ...(go ? [go] : [])];
      });
    for (const id of ["errors", "large-errors"]) {
      const [old, fresh] = [element(id), shown([...errors, ...failures])];
      // A screen reader would read an unchanged alert out again.
      if (old.textContent !== fresh.map((part) => part.textContent).join("")) old.replaceChildren(...fresh);
    }
    const notes = [...this.notes].filter(([about, text]) => text && `&${this.asked}&`.includes(`&${about}&`));
    const all = [...notes.map(([, text]) => ({ text })), ...warnings];
    const [summary, list] = element("warnings").children;
    element("warnings").hidden = all.length === 0;
    summary.textContent = `${word("warnings")} (${all.length})`;
    list.replaceChildren(...shown(all));
    element("download").setAttribute("aria-disabled", String(errors.length > 0));
    if (progress.hidden) element("reason").textContent = errors.length > 0 ? word("blocked") : "";
  }

  /** The engine finds the seed, since only the referee can tell a fair one. */
  async shuffle() {
    const button = element("shuffle");
    if (button.getAttribute("aria-disabled") === "true") return;
    button.setAttribute("aria-disabled", "true");
    try {
      const query = this.switches.query();
      query.delete("seed");
      query.set("first", `${Math.floor(Math.random() * SEEDS)}`);
      const { seed, warning } = await this.engine.ask("seed", query);
      this.notes.set(`seed=${seed}`, warning);
      this.switches.set("seed", seed);
    } catch (error) {
      this.showProblems([{ text: messageOf(error) }]);
    }
    button.setAttribute("aria-disabled", "false");
  }

  /** A PDF whose switches or project changed while it was made is made again. */
  async download() {
    if (!progress.hidden) return;
    progress.hidden = false;
    /** @type {Problem[]} */
    const failures = [];
    let isDone = false;
    try {
      while (!isDone) {
        progress.removeAttribute("value");
        element("reason").textContent = word("working");
        while (this.refreshing) await this.refreshing;
        const [seen, { deck, errors }] = [this.changes, this.outline];
        if (!deck || errors.length > 0) break;
        const { file, warnings } = await this.engine.pdf(this.switches.query(), (share) => (progress.value = share));
        isDone = seen === this.changes;
        if (!isDone) continue;
        this.notes.set(this.asked, warnings);
        download(file, `${deck.file}.pdf`);
      }
    } catch (error) {
      failures.push({ text: messageOf(error) });
    }
    progress.hidden = true;
    this.showProblems(failures);
    if (isDone) element("reason").textContent = word("done");
  }
}
