// The open project's files, and the one history of their changes.

import { batch, signal } from "@preact/signals";

import { type FileChanges, type Files, ask } from "../engine/ask";
import { revision } from "../store/settings";

const MAX_UNDO_STEPS = 500;
/** Changes of one kind that come closer together than this are undone as one. */
const PAUSE_MS = 1200;

interface Step {
  before: FileChanges;
  after: FileChanges;
  kind: string;
  madeAt: number;
  /** Shows the piece and the element that the step changed. */
  show?: () => void;
}

export interface StepOptions {
  kind?: string;
  /** Whether the change is merged into the previous step. */
  continues?: boolean;
  show?: () => void;
}

/** The project's files, which are empty for the built-in game. Each change gives a new map. */
export const files = signal<Files>(new Map());
export const undoable = signal<Step[]>([]);
export const redoable = signal<Step[]>([]);

export const pendingChanges = signal(0);

let queue: Promise<unknown> = Promise.resolve();

/** Runs a job after all earlier ones, so that the page and the engine always agree on the files. */
export function inOrder<T>(job: () => Promise<T>): Promise<T> {
  pendingChanges.value = pendingChanges.peek() + 1;
  const done = queue.then(job);
  queue = done.catch(() => undefined).then(() => (pendingChanges.value -= 1));
  return done;
}

function applyChanges(changes: FileChanges): void {
  const changed = new Map(files.peek());
  for (const [path, bytes] of changes) {
    if (bytes) changed.set(path, bytes);
    else changed.delete(path);
  }
  files.value = changed;
  revision.value += 1;
}

/** Applies changes that the engine already knows of, and records them in the undo history. */
export function commit(changes: FileChanges, { kind = "", continues, show }: StepOptions = {}): void {
  if (changes.size === 0) return;
  const steps = undoable.peek();
  const madeAt = performance.now();
  const last = steps.at(-1);
  const isQuickRepeat = kind && last?.kind === kind && madeAt - last.madeAt < PAUSE_MS;
  const joined = continues || isQuickRepeat ? last : undefined;
  const before = [...changes.keys()].map((path) => [path, files.peek().get(path) ?? null] as const);
  const step = {
    before: new Map([...before, ...(joined?.before ?? [])]),
    after: new Map([...(joined?.after ?? []), ...changes]),
    kind,
    madeAt,
    show,
  };
  batch(() => {
    undoable.value = [...steps.slice(-MAX_UNDO_STEPS, joined ? -1 : undefined), step];
    redoable.value = [];
    applyChanges(changes);
  });
}

/** Sends files to the engine and commits them. With `upload`, each file's content must match its extension. */
export function putFiles(changes: FileChanges, how: "put" | "upload" = "put", options?: StepOptions): Promise<void> {
  return inOrder(async () => {
    await ask({ ask: how }, {}, changes);
    commit(changes, options);
  });
}

/** Moves the newest step from one stack to the other, and restores the files of one of its sides. */
function moveStep(from: typeof undoable, to: typeof undoable, side: "before" | "after"): Promise<void> {
  return inOrder(async () => {
    const step = from.peek().at(-1);
    if (!step) return;
    await ask({ ask: "put" }, {}, step[side]);
    batch(() => {
      from.value = from.peek().slice(0, -1);
      to.value = [...to.peek(), { ...step, kind: "" }];
      applyChanges(step[side]);
      step.show?.();
    });
  });
}

export const undo = (): Promise<void> => moveStep(undoable, redoable, "before");
export const redo = (): Promise<void> => moveStep(redoable, undoable, "after");

/** Replaces all files with those that the engine has just opened, and clears the history. */
export function startWith(opened: Files): void {
  undoable.value = [];
  redoable.value = [];
  files.value = opened;
  revision.value += 1;
}
