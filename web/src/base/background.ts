// A queue for background work, such as thumbnails. Few jobs run at once, so an urgent question never waits long.

import { signal } from "@preact/signals";

/** How many jobs may run at once. With two, the engine never waits for the page. */
let maxRunning = 2;
let running = 0;
const waiting = new Set<() => Promise<void>>();

export const hasBackgroundWork = signal(false);

export function setMaxBackgroundJobs(count: number): void {
  maxRunning = count;
}

function advance(): void {
  for (const job of waiting) {
    if (running >= maxRunning) break;
    waiting.delete(job);
    running += 1;
    void job().finally(() => {
      running -= 1;
      advance();
    });
  }
  hasBackgroundWork.value = running > 0;
}

/** Queues a job. Returns a function that cancels the job, unless it has started. */
export function queueBackgroundJob(job: () => Promise<void>): () => void {
  waiting.add(job);
  advance();
  return () => waiting.delete(job);
}
