// Bundles and minifies the page's scripts and styles.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";

import { buildSync, transformSync } from "esbuild";

/** The folder where wasm-bindgen writes the engine and its JavaScript bindings. */
export const BINDINGS_FOLDER = "target/web/bound";
/** The oldest browsers that can run the engine. The manual names them too. */
const BROWSERS = ["chrome108", "firefox112", "safari16.4"];

const source = (path: string): string => readFileSync(`web/src/${path}`, "utf8");

/** Returns the bundled code of an entry point, and the paths of the files that went into it. */
export function bundle(entry: string, target: string | string[] = BROWSERS): { code: string; inputs: string[] } {
  // The xz reader asks for Node's streams, and uses the browser's own where there are any.
  const alias = { engine: resolve(BINDINGS_FOLDER, "engine.js"), "stream/web": "data:text/javascript," };
  const { outputFiles, metafile } = buildSync({
    entryPoints: [`web/src/${entry}`],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    charset: "utf8",
    target,
    alias,
  });
  const code = outputFiles[0].text.trim();
  if (/<!--|<\/script/i.test(code)) throw new Error(`${entry} would end its script element early`);
  return { code, inputs: Object.keys(metafile.inputs) };
}

export function styles(names: string[]): string {
  const { code } = transformSync(names.map((name) => source(`styles/${name}.css`)).join("\n"), {
    loader: "css",
    minify: true,
    target: BROWSERS,
  });
  return `<style>${code.trim()}</style>`;
}

/** Returns `index.html` with each `<!-- name -->` comment replaced by the part of that name. */
export function fillTemplate(parts: Record<string, string>): string {
  return Object.entries(parts).reduce(
    (page, [name, part]) => page.replace(`<!-- ${name} -->`, () => part),
    source("index.html"),
  );
}
