// Collects the credits and licenses of everything that the page contains.

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";

interface Dependency {
  name: string;
  license: string;
  folder: string;
}

interface Crate {
  name: string;
  version: string;
  license: string;
  source: string | null;
  manifest_path: string;
}

const OPENING = `This page is made with the card generator smackshapes. Its translations are model-translated.
The generator has an unofficial edition of Pandaqi's game Smackshapes built in, with its own art and words.

This page holds the following, and Rust's standard library, which is under the MIT license, © The Rust Project Contributors.`;
const OWN_LICENSES = [
  ["smackshapes", "LICENSE"],
  ["The font Patrick Hand", "art/fonts/PatrickHand-OFL.txt"],
  ["The font Andika", "art/fonts/Andika-OFL.txt"],
  ["The font Noto Emoji", "src/draw/art/icons/NotoEmoji-OFL.txt"],
  ["The font Noto Sans Symbols 2", "src/draw/art/icons/NotoSansSymbols2-OFL.txt"],
  ["The font Bree Serif", "src/project/starter/styles/BreeSerif-OFL.txt"],
  ["The font Titan One", "src/project/starter/styles/TitanOne-OFL.txt"],
  ["The color profile FOGRA39L", "src/draw/press/FOGRA39L_coated-LICENSE.txt"],
  ["The hyphenation patterns", "src/draw/text/hyphenation-LICENSE.txt"],
];

const cargo = (line: string): string =>
  execFileSync("cargo", line.split(" "), { encoding: "utf8", maxBuffer: 1 << 26 });

/** The crates that are linked into the engine. */
export function crates(): Dependency[] {
  const target = "wasm32-unknown-unknown";
  const tree = cargo(`tree --locked -p smackshapes-web --target ${target} -e normal,no-proc-macro --prefix none`);
  const { packages } = JSON.parse(cargo(`metadata --locked --format-version 1 --filter-platform ${target}`)) as {
    packages: Crate[];
  };
  const linked = new Set(tree.split("\n").map((line) => line.split(" ").slice(0, 2).join(" ")));
  const used = packages.filter(({ name, version, source }) => source && linked.has(`${name} v${version}`));
  return used.map(({ name, license, manifest_path }) => ({ name, license, folder: dirname(manifest_path) }));
}

/** Returns the npm packages that the bundled files in `inputs` belong to. */
export function packages(inputs: string[]): Dependency[] {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  return [...folders].map((folder) => ({
    ...(JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as Dependency),
    folder,
  }));
}

/** Returns a dependency's license text. Where there is a choice of licenses, MIT is taken. */
function licenseTextOf({ license, folder }: Dependency): string {
  const isLicenseFile = (name: string): boolean =>
    /^(licen[sc]e|copying|notice)/i.test(name) && statSync(join(folder, name)).isFile();
  const files = readdirSync(folder).sort().filter(isLicenseFile);
  const mit = license.includes("AND") ? [] : files.filter((name) => /mit/i.test(name));
  const texts = (mit.length > 0 ? mit : files).map((name) => readFileSync(join(folder, name), "utf8"));
  return texts.join("\n\n") || `Its license is ${license}. Its package holds no copy of that.`;
}

export function packageNotices(inputs: string[]): string {
  return packages(inputs)
    .map((part) => `=== ${part.name} ===\n\n${licenseTextOf(part).trim()}`)
    .sort()
    .join("\n\n");
}

/** Returns the page's full notices. Dependencies with the same license text are listed together. */
export function notices(parts: Dependency[]): string {
  const groups = new Map<string, { text: string; names: Set<string> }>();
  const sorted = parts.toSorted((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name)));
  const licenses = [
    ...OWN_LICENSES.map(([name, file]) => [name, readFileSync(file, "utf8")]),
    ...sorted.map((part) => [part.name, licenseTextOf(part)]),
  ];
  for (const [name, text] of licenses) {
    const key = text.replace(/\s+/g, "");
    if (!groups.has(key)) groups.set(key, { text: text.replace(/\r/g, "").trim(), names: new Set() });
    groups.get(key)?.names.add(name);
  }
  const sections = [...groups.values()].map(({ text, names }) => `=== ${[...names].join(", ")} ===\n\n${text}`);
  return [OPENING, ...sections].join("\n\n\n");
}
