// The page's scripts and styles, each as one text.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";

import { buildSync, transformSync } from "esbuild";

export const BOUND = "target/web/bound";
/** The oldest browsers that can run the engine. The manual names them too. */
const BROWSERS = ["chrome108", "firefox112", "safari16.4"];

const source = (path: string): string => readFileSync(`web/src/${path}`, "utf8");

/** `inputs` are the files that it was made of. */
export function bundle(entry: string, target: string | string[] = BROWSERS): { code: string; inputs: string[] } {
  // The xz reader asks for Node's streams, and uses the browser's own where there are any.
  const alias = { engine: resolve(BOUND, "engine.js"), "stream/web": "data:text/javascript," };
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

/** `index.html`, with each part in place of the comment of its name. */
export function fill(parts: Record<string, string>): string {
  return Object.entries(parts).reduce(
    (page, [name, part]) => page.replace(`<!-- ${name} -->`, () => part),
    source("index.html"),
  );
}
