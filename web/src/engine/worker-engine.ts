// The engine in its worker. The page keeps the project, so a worker that fails or hangs takes nothing with it.

import { textOf } from "../base/dom";
import { type Attached, type Files, type Progress, type RawReply, Refusal, pageProblem } from "./ask";
import type { FromWorker, ToWorker } from "./worker";

/** A worker that says nothing for this long is taken to hang. */
const PATIENCE_MS = 30_000;

interface Pending {
  resolve: (reply: RawReply) => void;
  reject: (refusal: Refusal) => void;
  progress?: Progress;
}

export class WorkerEngine {
  private worker: Worker | null = null;
  private pending: Pending[] = [];
  private starts = 0;
  private watchdog = 0;
  private readonly script = URL.createObjectURL(new Blob([textOf("worker")], { type: "text/javascript" }));

  /** `project` gives the files that a new worker starts with. */
  constructor(private readonly project: () => Files) {}

  start(): Worker {
    const worker = (this.worker = new Worker(this.script));
    worker.onerror = worker.onmessageerror = () => this.stop();
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (data.kind === "failure") return this.stop();
      if (data.kind === "progress") this.pending[0]?.progress?.(data.share);
      else this.pending.shift()?.resolve(data.reply);
      this.watch();
    };
    worker.postMessage({ job: "boot", packed: textOf("engine"), id: (this.starts += 1) } satisfies ToWorker);
    // If this fails, so does the question that has started the worker.
    this.send(JSON.stringify([{}, { ask: "open" }]), this.project()).catch(() => undefined);
    return worker;
  }

  /** The next question starts another. */
  private stop(): void {
    this.worker?.terminate();
    this.worker = null;
    for (const { reject } of this.pending.splice(0)) reject(new Refusal([pageProblem("engine-stopped")]));
    this.watch();
  }

  private watch(): void {
    clearTimeout(this.watchdog);
    if (this.pending.length > 0) this.watchdog = setTimeout(() => this.stop(), PATIENCE_MS);
  }

  readonly send = (request: string, attached: Attached, progress?: Progress): Promise<RawReply> => {
    const worker = this.worker ?? this.start();
    return new Promise((resolve, reject) => {
      if (this.pending.push({ resolve, reject, progress }) === 1) this.watch();
      worker.postMessage({ job: "ask", request, attached: [...attached] } satisfies ToWorker);
    });
  };
}
