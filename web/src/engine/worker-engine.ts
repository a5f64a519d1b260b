// Talks to the engine's worker. The page keeps the project, so nothing is lost if the worker fails or hangs.

import { textOf } from "../base/dom";
import { type Attached, type Files, type Progress, type RawReply, Refusal, pageProblem } from "./ask";
import type { FromWorker, ToWorker } from "./worker";

/** A worker that says nothing for this long is taken to hang. */
const TIMEOUT_MS = 30_000;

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
    const worker = new Worker(this.script);
    this.worker = worker;
    worker.onerror = () => this.stop();
    worker.onmessageerror = () => this.stop();
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (data.kind === "failure") {
        this.stop();
        return;
      }
      if (data.kind === "progress") this.pending[0]?.progress?.(data.share);
      else this.pending.shift()?.resolve(data.reply);
      this.resetWatchdog();
    };
    this.starts += 1;
    worker.postMessage({ job: "boot", packed: textOf("engine"), id: this.starts } satisfies ToWorker);
    // If this fails, so does the question that has started the worker.
    this.send(JSON.stringify([{}, { ask: "open" }]), this.project()).catch(() => undefined);
    return worker;
  }

  /** Ends the worker and rejects its pending questions. The next question starts a new worker. */
  private stop(): void {
    this.worker?.terminate();
    this.worker = null;
    for (const { reject } of this.pending.splice(0)) reject(new Refusal([pageProblem("engine-stopped")]));
    this.resetWatchdog();
  }

  private resetWatchdog(): void {
    clearTimeout(this.watchdog);
    if (this.pending.length > 0) this.watchdog = setTimeout(() => this.stop(), TIMEOUT_MS);
  }

  readonly send = (request: string, attached: Attached, progress?: Progress): Promise<RawReply> => {
    const worker = this.worker ?? this.start();
    return new Promise((resolve, reject) => {
      this.pending.push({ resolve, reject, progress });
      if (this.pending.length === 1) this.resetWatchdog();
      worker.postMessage({ job: "ask", request, attached: [...attached] } satisfies ToWorker);
    });
  };
}
