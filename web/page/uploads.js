// Files that the designer chooses, and where in a project they go.

/** @import {Outline} from "../../src/page/protocol" */
/** @import {Files} from "./worker.js" */

/** As the engine's own limits. They are checked here before anything is read. */
const MOST_MB = 256;
const MOST_FILES = 5000;

const PICTURE = /\.(png|jpe?g|jfif|svgz?|webp|gif)$/i;
const ICONS = "art/icons/";
/** @type {[RegExp, string][]} */
const FOLDERS = [
  [/\.(ttf|otf|ttc)$/i, "art/fonts/"],
  [PICTURE, "art/"],
  [/^(deck|actions|slots|words)\.toml$/i, "templates/"],
  [/^[a-z]{2}(-[a-z]{2})?\.toml$/i, "templates/languages/"],
  [/\.toml$/i, "templates/layouts/"],
];
/** Hidden files, and what a project's folder holds beside the project. */
const NO_PART = /(^|\/)\.|^[^/]*\/(output|target|node_modules)\//;

/** @param {string} path */
export const withoutExtension = (path) => path.replace(/\.[^./]*$/, "");
/** @param {string} path */
const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

/** @param {Files} project Its tables, and its templates without their headings and comments. */
function textsOf(project) {
  const texts = [...project].filter(([path]) => /\.(toml|csv|tsv)$/i.test(path));
  return texts.map(([path, bytes]) => {
    const text = new TextDecoder().decode(bytes);
    return /\.toml$/i.test(path) ? text.replace(/^[ \t]*(#.*|\[+[\w.-]+\]+[ \t]*)$/gm, "") : text;
  });
}

/**
 * @param {File[]} chosen
 * @returns {Promise<Files>}
 */
export async function read(chosen) {
  const pathOf = (/** @type {File} */ file) => (file.webkitRelativePath || file.name).normalize();
  const wanted = chosen.filter((file) => !NO_PART.test(pathOf(file)));
  if (wanted.length > MOST_FILES || wanted.reduce((sum, { size }) => sum + size, 0) > MOST_MB * 1e6) {
    throw new Error(`error: this is over the limit of ${MOST_FILES} files and ${MOST_MB} MB\n = hint: leave out what no card uses`);
  }
  const files = new Map();
  for (const file of wanted) files.set(pathOf(file), new Uint8Array(await file.arrayBuffer()));
  return files;
}

/**
 * Where an added file goes: in place of the only one of its name, where one is missed, or else among its kind.
 * @param {string} name
 * @param {Files} project
 * @param {string} selected The file that is open, beside which a picture goes if that is one too.
 * @param {Outline} outline
 */
export function placeFor(name, project, selected, { errors, warnings, deck }) {
  const isNamesake = (/** @type {string} */ path) => !path.startsWith("art/sources/") && rivals(nameOf(path), name);
  const namesakes = [...project.keys()].filter(isNamesake);
  const missed = [...errors, ...warnings].flatMap(({ text }) => /missing art: (?:tried )?([^,\n]+)/.exec(text)?.[1] ?? []).find(isNamesake);
  // A workbook's text cannot be searched, but its cards' can.
  const texts = [...textsOf(project), ...(deck?.pictures ?? []).map(({ description }) => description)];
  const isIcon = PICTURE.test(name) && texts.some((text) => text.toLowerCase().includes(`[${withoutExtension(name).toLowerCase()}]`));
  const beside = namesakes.length === 1 ? namesakes[0] : (missed ?? (isIcon ? ICONS : null) ?? (PICTURE.test(name) && PICTURE.test(selected) ? selected : null));
  if (beside) return beside.slice(0, beside.lastIndexOf("/") + 1) + name;
  const folder = FOLDERS.find(([kind]) => kind.test(name))?.[1] ?? "";
  const hasCards = folder === "art/" && [...project.keys()].some((path) => path.startsWith("art/cards/"));
  return (hasCards ? "art/cards/" : folder) + name;
}

/**
 * Whether a project can use only one of two paths: `star.png` would hide `star.svg`.
 * @param {string} one
 * @param {string} other
 */
export function rivals(one, other) {
  const [a, b] = [one.toLowerCase(), other.toLowerCase()];
  return a === b || (PICTURE.test(a) && PICTURE.test(b) && withoutExtension(a) === withoutExtension(b));
}

/**
 * The path for a file that replaces another. A picture keeps its kind's ending, unless a template spells out the old one.
 * @param {string} old
 * @param {string} name
 * @param {Files} project
 */
export function replacing(old, name, project) {
  const isSpelledOut = textsOf(project).some((text) => text.includes(nameOf(old)));
  return PICTURE.test(old) && PICTURE.test(name) && !isSpelledOut ? withoutExtension(old) + name.slice(withoutExtension(name).length) : old;
}
