// The form's settings. They live in the address, so a reload, Back and a link all keep them.

import { element, make } from "./dom.js";
import { LANGUAGES } from "./words.js";

const form = /** @type {HTMLFormElement} */ (element("switches"));
const controls = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([...form.querySelectorAll("[name]")]);

/** @param {string} name These change how the cards are shown, and not which. */
const isOfView = (name) => name === "vision" || name.startsWith("show-");

/** @param {string} code A language file's name, which need not be a real code. */
function languageName(code) {
  try {
    return new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
  } catch {
    return code;
  }
}

export class Switches {
  /**
   * @param {Record<string, string>} start Stands for a switch that is not in the address.
   * @param {() => void} changed
   */
  constructor(start, changed) {
    this.start = start;
    this.changed = changed;
    /** What the engine took for each switch that was left alone. @type {Record<string, string>} */
    this.defaults = {};
    this.chosen = new URLSearchParams(location.hash.slice(1));
    /** Typing in one field is one step of the history. */
    let typing = "";
    for (const control of controls) {
      control.addEventListener(control.type === "text" ? "input" : "change", () => {
        const isCheckbox = control instanceof HTMLInputElement && control.type === "checkbox";
        this.set(control.name, isCheckbox ? String(control.checked) : control.value, typing === control.name);
        typing = control.type === "text" ? control.name : "";
      });
    }
    form.addEventListener("submit", (event) => event.preventDefault());
    addEventListener("popstate", () => {
      [this.chosen, typing] = [new URLSearchParams(location.hash.slice(1)), ""];
      changed();
    });
  }

  /** @param {string} name */
  get(name) {
    return this.chosen.get(name) ?? this.start[name] ?? "";
  }

  /**
   * @param {string} name
   * @param {string} value Empty for the default.
   */
  set(name, value, continues = false) {
    if (value) this.chosen.set(name, value);
    else this.chosen.delete(name);
    try {
      history[continues ? "replaceState" : "pushState"](null, "", `#${this.chosen}`);
    } catch {
      // Some browsers ration changes of address. The setting holds without one.
    }
    this.changed();
  }

  /** Forgets all that was chosen for another project. */
  reset() {
    for (const { name } of controls) if (!isOfView(name) && name !== "lang" && name !== "paper") this.chosen.delete(name);
    this.start = { lang: this.start.lang, paper: this.start.paper };
    this.set("", "", true);
  }

  /** @param {string[]} codes A project's languages, which are listed after the page's own. */
  offerLanguages(codes) {
    const menu = /** @type {HTMLSelectElement} */ (form.elements.namedItem("lang"));
    const further = codes.filter((code) => !LANGUAGES.includes(code));
    const shown = [...menu.options].slice(LANGUAGES.length);
    // Changing an open menu would close it.
    if (`${shown.map(({ value }) => value)}` === `${further}`) return;
    for (const option of shown) option.remove();
    menu.append(...further.map((value) => make("option", { value, lang: value, textContent: languageName(value) })));
  }

  /** @param {string[]} names A project's components, which are listed after the choice of them all. */
  offerComponents(names) {
    const menu = /** @type {HTMLSelectElement} */ (form.elements.namedItem("component"));
    const shown = [...menu.options].slice(1);
    if (`${shown.map(({ value }) => value)}` === `${names}`) return;
    for (const option of shown) option.remove();
    menu.append(...names.map((value) => make("option", { value, textContent: value })));
  }

  /** The switches that the engine needs. */
  query() {
    const names = controls.map(({ name }) => name).filter((name) => !isOfView(name) && this.get(name));
    return new URLSearchParams(names.map((name) => [name, this.get(name)]));
  }

  /** Makes the form and the guides say what is in force. */
  show() {
    for (const control of controls) {
      const chosen = this.get(control.name);
      const value = chosen || (this.defaults[control.name] ?? "");
      if (control instanceof HTMLSelectElement) {
        const isListed = [...control.options].some((option) => option.value === value);
        if (value && !isListed) control.append(make("option", { value, textContent: control.name === "lang" ? languageName(value) : value }));
        if (value || control.options[0].value === "") control.value = value;
      } else if (control.type === "checkbox") {
        control.checked = value === "true" || value === "1";
        if (isOfView(control.name)) document.body.classList.toggle(control.name, control.checked);
      } else {
        if (control.value !== chosen) control.value = chosen;
        control.placeholder = chosen ? "" : value;
      }
    }
    document.body.dataset.vision = this.get("vision");
  }
}
