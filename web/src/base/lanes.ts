// Work that can wait, such as small pictures. Little of it is with the engine at once, so a new question never waits long.

import { signal } from "@preact/signals";

/** With two, the engine never waits for the page. */
let lanes = 2;
let running = 0;
const waiting = new Set<() => Promise<void>>();

export const hasWaitingWork = signal(false);

export function setLanes(count: number): void {
  lanes = count;
}

function advance(): void {
  for (const job of waiting) {
    if (running >= lanes) break;
    waiting.delete(job);
    running += 1;
    void job().finally(() => {
      running -= 1;
      advance();
    });
  }
  hasWaitingWork.value = running > 0;
}

/** Returns a function that drops the job, unless it has started. */
export function inTurn(job: () => Promise<void>): () => void {
  waiting.add(job);
  advance();
  return () => waiting.delete(job);
}
