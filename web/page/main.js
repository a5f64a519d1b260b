// The page that is one file, whose engine is WebAssembly.

import { App } from "../../src/page/app.js";
import { dialog, element } from "../../src/page/dom.js";
import { LANGUAGES } from "../../src/page/words.js";
import { WorkerEngine } from "./engine.js";
import { Project } from "./project.js";
import { Workshop } from "./workshop.js";

/** The countries where Unicode's locale data has US Letter as the usual paper. */
const LETTER_REGIONS = ["BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"];

/** @returns {Record<string, string>} */
function fromLocale() {
  const tags = navigator.languages.map((tag) => tag.split("-"));
  const region = tags.flatMap(([, ...parts]) => parts).find((part) => /^[A-Z]{2}$/.test(part)) ?? "";
  const lang = tags.map(([language]) => language).find((language) => LANGUAGES.includes(language)) ?? "en";
  return { lang, paper: LETTER_REGIONS.includes(region) ? "letter" : "a4" };
}

const pristine = /** @type {Element} */ (document.documentElement.cloneNode(true));
const engine = new WorkerEngine();
const project = new Project(engine);
const workshop = new Workshop(project, () => app, pristine);
/** @type {App} */
const app = new App(engine, { ...Object.fromEntries(new URLSearchParams(element("project").dataset.switches)), ...fromLocale() }, workshop);

const notices = dialog("notices");
element("notices-open").onclick = () => notices.showModal();

// Nothing may be changed or downloaded until it is known which project this is.
element("side").inert = true;
engine.start();
project
  .restore()
  .then(() => (app.switches.get("design") ? workshop.show(true) : app.refresh()))
  .catch((error) => app.fail(error))
  .finally(() => (element("side").inert = false));
