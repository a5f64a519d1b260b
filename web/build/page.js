// Puts the page's parts and the engine into one file. `run` calls it from the repository's root.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

import { buildSync } from "esbuild";

import { crates, notices, packages } from "./notices.js";

const BOUND = "target/web/bound";
const MOST_BYTES = 9_000_000;

/** @param {string} path */
const text = (path) => readFileSync(path, "utf8").trim();

/** The engine, packed, as base64. */
function engine() {
  const code = readFileSync(`${BOUND}/engine_bg.wasm`);
  // Packing takes most of a minute, which a change to the page alone need not wait for.
  const packed = `${BOUND}/${createHash("sha256").update(code).digest("hex")}.xz`;
  if (!existsSync(packed)) writeFileSync(packed, pack());
  return readFileSync(packed, "base64");
}

function pack() {
  const features = ["simd", "bulk-memory", "nontrapping-float-to-int", "sign-ext", "reference-types", "multivalue"];
  execFileSync("wasm-opt", ["-O1", ...features.map((name) => `--enable-${name}`), `${BOUND}/engine_bg.wasm`, "-o", `${BOUND}/small.wasm`]);
  // Browsers can unpack gzip by themselves, but that leaves the page 2 MB larger.
  return execFileSync("xz", ["-6", "--threads=1", "--check=crc32", "--stdout", `${BOUND}/small.wasm`], { maxBuffer: MOST_BYTES });
}

/** @param {string} entry */
function bundle(entry) {
  // The xz reader asks for Node's streams, and uses the browser's own where there are any.
  const alias = { engine: resolve(BOUND, "engine.js"), "stream/web": "data:text/javascript," };
  const { outputFiles, metafile } = buildSync({ entryPoints: [entry], bundle: true, minify: true, write: false, metafile: true, target: "es2022", alias });
  const code = outputFiles[0].text.trim();
  if (/<!--|<\/script/i.test(code)) throw new Error(`${entry} would end its script element early`);
  return { code, inputs: Object.keys(metafile.inputs) };
}

const [main, worker, linked] = [bundle("web/page/main.js"), bundle("web/page/worker.js"), crates()];
const hash = createHash("sha256").update(main.code).digest("base64");
// Only this script may run, and nothing may be fetched or sent.
const policy = `default-src 'none'; script-src 'sha256-${hash}' 'wasm-unsafe-eval'; worker-src blob:; img-src data:; font-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'`;
// Enlarged to the width of the system's font, which the preview has in its place.
const font = `@font-face { font-family: "Patrick Hand"; size-adjust: 130%; src: url(data:font/ttf;base64,${readFileSync("art/fonts/PatrickHand-Regular.ttf", "base64")}); }`;
const parts = {
  head: `<meta http-equiv="Content-Security-Policy" content="${policy}">\n<style>\n${font}\n${text("src/page/style.css")}\n${text("web/page/workshop.css")}\n</style>`,
  footer: text("web/page/footer.html"),
  workshop: text("web/page/workshop.html"),
  notices: notices([...linked, ...packages([...main.inputs, ...worker.inputs])]).replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
  scripts: [
    `<script id="engine" type="application/octet-stream">${engine()}</script>`,
    `<script id="worker" type="text/plain">${worker.code}</script>`,
    `<script id="project" type="application/octet-stream"></script>`,
    `<script>${main.code}</script>`,
  ].join("\n"),
};
const page = Object.entries(parts).reduce((page, [name, part]) => page.replace(`<!-- ${name} -->`, () => part), text("src/page/index.html"));
const size = Buffer.byteLength(page);
if (size > MOST_BYTES) throw new Error(`the page has ${size} bytes, and may have ${MOST_BYTES}`);
writeFileSync(process.argv[2], `${page}\n`);
console.log(`${process.argv[2]}: ${(size / 1e6).toFixed(2)} MB`);
