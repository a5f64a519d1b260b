// The open project's files, and the one history of their changes.

import { batch, signal } from "@preact/signals";

import { type FileChanges, type Files, ask } from "../engine/ask";
import { revision } from "../store/settings";

const MOST_STEPS = 500;
/** Changes of one kind that come closer together than this are undone as one. */
const PAUSE_MS = 1200;

interface Step {
  before: FileChanges;
  after: FileChanges;
  kind: string;
  madeAt: number;
  /** Shows the place where it was made. */
  show?: () => void;
}

export interface StepOptions {
  kind?: string;
  /** It is part of the step before it. */
  continues?: boolean;
  show?: () => void;
}

/** Empty for the built-in game. Each change gives a new map. */
export const files = signal<Files>(new Map());
export const undoable = signal<Step[]>([]);
export const redoable = signal<Step[]>([]);

export const changesUnderWay = signal(0);

let queue: Promise<unknown> = Promise.resolve();

/** Changes happen one after the other, so that the page and the engine always agree. */
export function inOrder<T>(job: () => Promise<T>): Promise<T> {
  changesUnderWay.value = changesUnderWay.peek() + 1;
  const done = queue.then(job);
  queue = done.catch(() => undefined).then(() => (changesUnderWay.value -= 1));
  return done;
}

function take(changes: FileChanges): void {
  const changed = new Map(files.peek());
  for (const [path, bytes] of changes) {
    if (bytes) changed.set(path, bytes);
    else changed.delete(path);
  }
  files.value = changed;
  revision.value += 1;
}

/** Takes changes that the engine has made or been told of. */
export function commit(changes: FileChanges, { kind = "", continues, show }: StepOptions = {}): void {
  if (changes.size === 0) return;
  const [steps, madeAt] = [undoable.peek(), performance.now()];
  const last = steps.at(-1);
  const joined = continues || (kind && last?.kind === kind && madeAt - last.madeAt < PAUSE_MS) ? last : undefined;
  const before = [...changes.keys()].map((path) => [path, files.peek().get(path) ?? null] as const);
  const step = {
    before: new Map([...before, ...(joined?.before ?? [])]),
    after: new Map([...(joined?.after ?? []), ...changes]),
    kind,
    madeAt,
    show,
  };
  batch(() => {
    undoable.value = [...steps.slice(-MOST_STEPS, joined ? -1 : undefined), step];
    redoable.value = [];
    take(changes);
  });
}

/** With `upload`, each file must be what its name says. */
export function putFiles(changes: FileChanges, how: "put" | "upload" = "put", options?: StepOptions): Promise<void> {
  return inOrder(async () => {
    await ask({ ask: how }, {}, changes);
    commit(changes, options);
  });
}

function travel(from: typeof undoable, to: typeof undoable, side: "before" | "after"): Promise<void> {
  return inOrder(async () => {
    const step = from.peek().at(-1);
    if (!step) return;
    await ask({ ask: "put" }, {}, step[side]);
    batch(() => {
      from.value = from.peek().slice(0, -1);
      to.value = [...to.peek(), { ...step, kind: "" }];
      take(step[side]);
      step.show?.();
    });
  });
}

export const undo = (): Promise<void> => travel(undoable, redoable, "before");
export const redo = (): Promise<void> => travel(redoable, undoable, "after");

/** The engine has opened these in place of all others. */
export function startWith(opened: Files): void {
  undoable.value = redoable.value = [];
  files.value = opened;
  revision.value += 1;
}
