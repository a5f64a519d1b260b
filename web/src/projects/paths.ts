// Files that the designer chooses, and where in a project they go.

import type { ProblemView } from "../../generated/protocol";
import { toText } from "../base/bytes";
import { type Files, Refusal, pageProblem } from "../engine/ask";

/** These limits match the engine's. They are checked here before anything is read. */
const MAX_MB = 256;
const MAX_FILES = 5000;

export const DECK_FILE = "templates/deck.toml";
export const PICTURE = /\.(png|jpe?g|jfif|svgz?|webp|gif)$/i;
/** Also matches the formats that the engine refuses by name, so that it can say why. */
export const ANY_PICTURE = /\.(png|jpe?g|jfif|svgz?|webp|gif|hei[cf]|avif|tiff?|bmp|psd)$/i;
export const TABLE = /\.(csv|tsv|txt|xls[xm]?|ods)$/i;
export const FONT = /\.(ttf|otf|ttc)$/i;
const ICONS = "art/icons/";
const FOLDERS: [RegExp, string][] = [
  [FONT, "art/fonts/"],
  [PICTURE, "art/"],
  [/^(deck|actions|slots|words)\.toml$/i, "templates/"],
  [/^[a-z]{2}(-[a-z]{2})?\.toml$/i, "templates/languages/"],
  [/\.toml$/i, "templates/layouts/"],
];

export const withoutExtension = (path: string): string => path.replace(/\.[^./]*$/, "");
export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
export const extensionOf = (path: string): string => path.slice(withoutExtension(path).length).toLowerCase();

/** Returns whether a path is hidden or in a folder of generated files. The path is relative to the project's folder. */
export const isIgnored = (path: string): boolean => /(^|\/)\.|^(output|target|node_modules)\//.test(path);

export async function readFiles(chosen: Iterable<readonly [string, File]>): Promise<Map<string, Uint8Array>> {
  const wanted = [...chosen];
  if (wanted.length > MAX_FILES || wanted.reduce((sum, [, { size }]) => sum + size, 0) > MAX_MB * 1e6) {
    throw new Refusal([pageProblem("too-much-chosen", { files: `${MAX_FILES}`, size: `${MAX_MB}` })]);
  }
  const files = new Map<string, Uint8Array>();
  for (const [path, file] of wanted) files.set(path, new Uint8Array(await file.arrayBuffer()));
  return files;
}

/** Reads the files from an input or a drop. The files of a folder keep their paths, which start with its name. */
export function readChosen(chosen: File[]): Promise<Map<string, Uint8Array>> {
  const named = chosen.map((file) => [(file.webkitRelativePath || file.name).normalize(), file] as const);
  return readFiles(named.filter(([path]) => !isIgnored(path.slice(path.indexOf("/") + 1))));
}

/** A project's tables, and its templates without their headings and comments. */
function textsOf(project: Files): string[] {
  const texts = [...project].filter(([path]) => /\.(toml|csv|tsv)$/i.test(path));
  return texts.map(([path, bytes]) =>
    /\.toml$/i.test(path) ? toText(bytes).replace(/^[ \t]*(#.*|\[+[\w.-]+\]+[ \t]*)$/gm, "") : toText(bytes),
  );
}

/** Whether a project can use only one of two paths: `star.png` would hide `star.svg`. */
export function pathsConflict(one: string, other: string): boolean {
  const first = one.toLowerCase();
  const second = other.toLowerCase();
  return (
    first === second ||
    (PICTURE.test(first) && PICTURE.test(second) && withoutExtension(first) === withoutExtension(second))
  );
}

export interface PlacementContext {
  project: Files;
  /** The path of the open file. If that is a picture, a new picture goes into its folder. */
  openPath: string;
  problems: ProblemView[];
  /** A workbook's text cannot be searched, but its cells can. */
  cells: string[];
}

/** Returns the path for an added file: beside its only namesake, where a problem misses it, or else among its kind. */
export function pathForNewFile(name: string, { project, openPath, problems, cells }: PlacementContext): string {
  const isNamesake = (path: string): boolean => !path.startsWith("art/sources/") && pathsConflict(nameOf(path), name);
  const namesakes = [...project.keys()].filter(isNamesake);
  const missed = problems
    .flatMap((problem) => Object.values(problem.arguments).flatMap((value) => value.split(", ")))
    .find((path) => path.includes("/") && isNamesake(path));
  const mention = `[${withoutExtension(name).toLowerCase()}]`;
  const isIcon =
    PICTURE.test(name) && [...textsOf(project), ...cells].some((text) => text.toLowerCase().includes(mention));
  // The first candidate that applies gives the folder.
  const neighbors = [
    namesakes.length === 1 && namesakes[0],
    missed,
    isIcon && ICONS,
    PICTURE.test(name) && PICTURE.test(openPath) && openPath,
  ];
  const beside = neighbors.find((path) => path);
  if (beside) return beside.slice(0, beside.lastIndexOf("/") + 1) + name;
  const folder = FOLDERS.find(([kind]) => kind.test(name))?.[1] ?? "";
  const hasCards = folder === "art/" && [...project.keys()].some((path) => path.startsWith("art/cards/"));
  return (hasCards ? "art/cards/" : folder) + name;
}

/**
 * Returns the path for a file that replaces another. A picture keeps its own extension, unless a template or a table
 * spells out the old name.
 */
export function replacementPath(old: string, name: string, project: Files): string {
  const isSpelledOut = textsOf(project).some((text) => text.includes(nameOf(old)));
  return PICTURE.test(old) && PICTURE.test(name) && !isSpelledOut
    ? withoutExtension(old) + name.slice(withoutExtension(name).length)
    : old;
}
