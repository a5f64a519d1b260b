// The engine in its worker. The page keeps the project, so a worker that fails or hangs takes nothing with it.

import { element } from "../../src/page/dom.js";
import { word } from "../../src/page/words.js";
import { asFile } from "./bytes.js";

/** @import {Files, Jobs} from "./worker.js" */
/** @import {Answers} from "../../src/page/protocol" */

/** A worker that says nothing for this long is taken to hang. */
const PATIENCE_MS = 30_000;

export class WorkerEngine {
  constructor() {
    /** `null` for the built-in game. @type {Files | null} */
    this.files = null;
    /** @type {Worker | null} */
    this.worker = null;
    /** @type {Map<number, {resolve: (result: never) => void, reject: (error: Error) => void, progress?: (share: number) => void}>} */
    this.pending = new Map();
    this.requests = 0;
    this.watchdog = 0;
    this.script = URL.createObjectURL(new Blob([element("worker").textContent ?? ""], { type: "text/javascript" }));
  }

  start() {
    const worker = (this.worker = new Worker(this.script));
    worker.onerror = worker.onmessageerror = () => this.stop();
    worker.onmessage = ({ data: { id, share, result, refusal, isFatal } }) => {
      if (isFatal) return this.stop();
      const request = this.pending.get(id);
      if (share === undefined) this.pending.delete(id);
      this.watch();
      if (share !== undefined) request?.progress?.(share);
      else if (refusal !== undefined) request?.reject(new Error(refusal));
      else request?.resolve(/** @type {never} */ (result));
    };
    this.tell("boot", [element("engine").textContent ?? ""]);
    this.open(this.files);
    return worker;
  }

  /** The next request starts another. */
  stop() {
    this.worker?.terminate();
    this.worker = null;
    for (const { reject } of this.pending.values()) reject(new Error(word("failed")));
    this.pending.clear();
    this.watch();
  }

  watch() {
    clearTimeout(this.watchdog);
    if (this.pending.size > 0) this.watchdog = setTimeout(() => this.stop(), PATIENCE_MS);
  }

  /**
   * @template {keyof Jobs} Job
   * @param {Job} job
   * @param {Parameters<Jobs[Job]>} values
   * @param {(share: number) => void} [progress]
   * @returns {Promise<Awaited<ReturnType<Jobs[Job]>>>}
   */
  call(job, values, progress) {
    const worker = this.worker ?? this.start();
    return new Promise((resolve, reject) => {
      const id = (this.requests += 1);
      this.pending.set(id, { resolve, reject, progress });
      if (this.pending.size === 1) this.watch();
      worker.postMessage({ id, job, values });
    });
  }

  /**
   * A job whose failure must not go unseen: the questions after it fail too.
   * @template {keyof Jobs} Job
   * @param {Job} job
   * @param {Parameters<Jobs[Job]>} values
   */
  tell(job, values) {
    const worker = this.worker;
    if (worker) this.call(job, values).catch(() => this.worker === worker && this.stop());
  }

  /** @param {Files | null} files */
  open(files) {
    this.files = files;
    this.tell("open", [files, this.requests]);
  }

  /**
   * @template {keyof Answers} Question
   * @param {Question} question
   * @param {URLSearchParams} query
   * @returns {Promise<Answers[Question]>}
   */
  async ask(question, query) {
    return JSON.parse((await this.call("ask", [question, `${query}`])).text);
  }

  /**
   * @param {URLSearchParams} query
   * @param {(share: number) => void} progress
   */
  async pdf(query, progress) {
    const { text, bytes } = await this.call("ask", ["smackshapes.pdf", `${query}`], progress);
    return { file: asFile(bytes, "application/pdf"), warnings: text };
  }
}
