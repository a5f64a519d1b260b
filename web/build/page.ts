// Puts the page's parts and the engine into one file. `run` calls it from the repository's root.

import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";

import { LANGUAGES } from "../src/words/languages";
import { bundle, fillTemplate, styles } from "./bundle";
import { crates, notices, packages } from "./notices";
import { packedEngine, packedExamples } from "./packing";

const MAX_BYTES = 9_000_000;

/**
 * Returns the messages for a browser that cannot run the page. Every language is shown, since no script can pick one.
 */
function fallback(): string {
  const section = (id: string, key: "needsScript" | "needsEngine"): string => {
    const paragraphs = Object.entries(LANGUAGES).map(([code, words]) => `<p lang="${code}">${words[key]}</p>`);
    return `<div id="${id}" class="fallback">${paragraphs.join("")}</div>`;
  };
  return `${section("no-script", "needsScript")}\n${section("no-engine", "needsEngine")}`;
}

const check = bundle("check-browser.ts", "es2015");
const main = bundle("main.tsx");
const worker = bundle("engine/worker.ts");
const hashes = [check, main].map(({ code }) => `'sha256-${createHash("sha256").update(code).digest("base64")}'`);
// Only these scripts may run, and nothing may be fetched or sent.
const policy = `default-src 'none'; script-src ${hashes.join(" ")} 'wasm-unsafe-eval'; worker-src blob:; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'`;
const credits = notices([...crates(), ...packages([...main.inputs, ...worker.inputs])]);
const page = fillTemplate({
  head: `<meta http-equiv="Content-Security-Policy" content="${policy}">\n<script>${check.code}</script>\n${styles(["base", "player", "editor", "panels"])}`,
  fallback: fallback(),
  scripts: [
    `<pre id="notices" hidden>${credits.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</pre>`,
    `<script id="engine" type="application/octet-stream">${packedEngine()}</script>`,
    `<script id="examples" type="application/octet-stream">${packedExamples()}</script>`,
    `<script id="worker" type="text/plain">${worker.code}</script>`,
    `<script id="project" type="application/octet-stream"></script>`,
    `<script>${main.code}</script>`,
  ].join("\n"),
});
const size = Buffer.byteLength(page);
if (size > MAX_BYTES) throw new Error(`the page has ${size} bytes, and may have ${MAX_BYTES}`);
writeFileSync(process.argv[2], page);
console.log(`${process.argv[2]}: ${(size / 1e6).toFixed(2)} MB`);
