// Runs the engine, away from the page's own thread.

import { Bundle, Engine, initSync } from "engine";
import { XzReadableStream } from "xz-decompress";

import { fromBase64 } from "./bytes.js";

/** @typedef {Map<string, Uint8Array>} Files */

/** @type {Engine} */
let engine;
/** @type {Bundle | undefined} */
let project;
/** The request that is being worked on. */
let current = 0;

Object.assign(globalThis, { reportProgress: (/** @type {number} */ share) => postMessage({ id: current, share }) });

/**
 * Lends the files to the engine for one job, so that its memory is given back.
 * @template T
 * @param {Files} files
 * @param {(bundle: Bundle) => T} job
 */
function withBundle(files, job) {
  const bundle = new Bundle();
  try {
    files.forEach((bytes, path) => bundle.insert(path, bytes));
    return job(bundle);
  } finally {
    bundle.free();
  }
}

/** @param {Bundle} bundle */
function unpacked(bundle) {
  const result = { files: new Map(bundle.paths().map((path) => [path, bundle.bytes(path)])), notes: bundle.notes() };
  bundle.free();
  return result;
}

const jobs = {
  /** @param {string} packed The engine's code. */
  async boot(packed) {
    const stream = new XzReadableStream(new Blob([fromBase64(packed)]).stream());
    initSync({ module: await WebAssembly.compile(await new Response(stream).arrayBuffer()) });
  },
  /**
   * @param {Files | null} files `null` for the built-in game.
   * @param {number} id
   */
  open(files, id) {
    engine?.free();
    project?.free();
    [engine, project] = [new Engine(id), files ? new Bundle() : undefined];
    if (files) jobs.change(files, []);
  },
  /**
   * @param {Files} added
   * @param {string[]} removed
   */
  change(added, removed) {
    if (!project) return;
    for (const path of removed) project.remove(path);
    for (const [path, bytes] of added) project.insert(path, bytes);
    engine.follow(project);
  },
  /**
   * @param {string} question
   * @param {string} query
   */
  ask(question, query) {
    const answer = engine.ask(question, query);
    return { text: answer.text(), bytes: answer.into_bytes() };
  },
  /** @param {string} language */
  game: (language) => unpacked(Bundle.game(language)),
  /**
   * @param {Files} files
   * @param {string} name
   */
  start: (files, name) => unpacked(withBundle(files, (bundle) => bundle.start_project(name, navigator.language))),
  /** @param {Files} files Refused if a path or the size is. */
  admit: (files) => withBundle(files, () => {}),
  /** @param {Files} files */
  zip: (files) => withBundle(files, (bundle) => bundle.zip()),
};

/** @typedef {typeof jobs} Jobs */

let queue = Promise.resolve();
onmessage = (/** @type {MessageEvent<{id: number, job: keyof Jobs, values: never[]}>} */ { data: { id, job, values } }) => {
  queue = queue.then(async () => {
    current = id;
    try {
      postMessage({ id, result: await Reflect.apply(jobs[job], null, values) });
    } catch (error) {
      // A refusal is a plain Error. After anything else, the engine's memory cannot be trusted.
      const isRefusal = job !== "boot" && error instanceof Error && error.name === "Error";
      if (!isRefusal) console.error(error);
      postMessage({ id, refusal: isRefusal ? error.message : undefined, isFatal: !isRefusal });
    }
  });
};
