// Packs the engine and the examples in the form that `web/src/base/packed.ts` reads.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";

import { toBase85 } from "../src/base/base85";
import { BINDINGS_FOLDER } from "./bundle";

const EXAMPLES = ["lantern-isles", "moss-and-ember", "playing-cards"];
const FEATURES = ["simd", "bulk-memory", "nontrapping-float-to-int", "sign-ext", "reference-types", "multivalue"];

/** Compresses with xz. Browsers can unpack gzip by themselves, but gzip leaves the page 2 MB larger. */
function xz(input: Uint8Array): Buffer {
  return execFileSync("xz", ["-6", "--threads=1", "--check=crc32", "--stdout"], { input, maxBuffer: Infinity });
}

export function packedEngine(): string {
  const path = `${BINDINGS_FOLDER}/engine_bg.wasm`;
  // Packing takes most of a minute, so the result is cached under the engine's hash.
  const packed = `${BINDINGS_FOLDER}/${createHash("sha256").update(readFileSync(path)).digest("hex")}.xz`;
  if (!existsSync(packed)) {
    execFileSync("wasm-opt", [
      "-O1",
      ...FEATURES.map((name) => `--enable-${name}`),
      path,
      "-o",
      `${BINDINGS_FOLDER}/small.wasm`,
    ]);
    writeFileSync(packed, xz(readFileSync(`${BINDINGS_FOLDER}/small.wasm`)));
  }
  return toBase85(readFileSync(packed));
}

function filesIn(folder: string): string[] {
  const entries = readdirSync(folder, { withFileTypes: true }).filter(
    ({ name }) => !name.startsWith(".") && name !== "output",
  );
  return entries
    .flatMap((entry) => (entry.isDirectory() ? filesIn(join(folder, entry.name)) : [join(folder, entry.name)]))
    .sort();
}

export function packedExamples(): string {
  const filesOf = (folder: string): Record<string, string> =>
    Object.fromEntries(filesIn(folder).map((path) => [relative(folder, path), readFileSync(path, "base64")]));
  const examples = Object.fromEntries(EXAMPLES.map((name) => [name, filesOf(`examples/${name}`)]));
  return toBase85(xz(Buffer.from(JSON.stringify(examples))));
}
