// Runs the engine, away from the page's own thread.

import { Engine, initSync } from "engine";

import { unpacked } from "../base/packed";
import type { RawReply } from "./ask";

export type ToWorker =
  | { job: "boot"; packed: string; id: number }
  | { job: "ask"; request: string; attached: (readonly [string, Uint8Array | null])[] };

/** Each `ask` gets one `reply`, in the order asked. */
export type FromWorker = { kind: "progress"; share: number } | { kind: "reply"; reply: RawReply } | { kind: "failure" };

let engine: Engine;

function tell(message: FromWorker, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

// The WebAssembly module calls this global function.
Object.assign(globalThis, { reportProgress: (share: number) => tell({ kind: "progress", share }) });

async function work(message: ToWorker): Promise<void> {
  if (message.job === "boot") {
    initSync({ module: await WebAssembly.compile(await unpacked(message.packed)) });
    engine = new Engine(message.id);
    return;
  }
  for (const [name, bytes] of message.attached) engine.attach(name, bytes);
  const json = engine.ask(message.request);
  const files = new Map(engine.paths().map((path) => [path, engine.take(path) ?? null]));
  const buffers = [...files.values()].flatMap((bytes) => (bytes ? [bytes.buffer] : []));
  tell({ kind: "reply", reply: { json, files } }, buffers);
  engine.tidyUp();
}

let queue = Promise.resolve();
onmessage = ({ data }: MessageEvent<ToWorker>) => {
  // A refusal is a reply. After anything that is thrown, the engine's memory cannot be trusted.
  queue = queue
    .then(() => work(data))
    .catch((error: unknown) => {
      console.error(error);
      tell({ kind: "failure" });
    });
};
