// What the editor is looking at, and what the engine says of it.

import { batch, computed, effect, signal } from "@preact/signals";

import type {
  CanvasView,
  ColumnView,
  Edit,
  ElementOutline,
  GameView,
  ProblemView,
  TableView,
  Target,
} from "../../generated/protocol";
import { queueBackgroundJob } from "../base/background";
import { ask, onlyFile } from "../engine/ask";
import { isOwn, projectId, updateRecord } from "../projects/open";
import { chosen } from "../store/address";
import { Resource } from "../store/resource";
import { isOn, revision, settings } from "../store/settings";

export const TABS = ["design", "table", "game", "rules", "files", "print"] as const;
export type Tab = (typeof TABS)[number];
export type Path = string[];

/** The piece on the canvas is drawn first, and the rest waits this long for it. */
const DEBOUNCE_MS = 60;
const CHECK_PAUSE_MS = 500;

/** The setting `design` names a tab, or the list of projects. Older bookmarks have `true`. */
export const isEditing = computed(
  () => isOwn.value && Boolean(chosen.value.design) && chosen.value.design !== "projects",
);
export const tab = computed<Tab>(() => TABS.find((name) => name === chosen.value.design) ?? "design");

export const target = signal<Target>({ piece: 0, side: "front" });
/** The empty path is the layout itself. */
export const selection = signal<Path>([]);
export const isCropping = signal(false);
/** Pixels to a millimeter. It is 0 while no canvas is on show. */
export const density = signal(0);
export const showsBleed = computed(() => isOn(chosen.value["show-bleed"]));
/** An edit that is only shown. `held` keeps the picture as it is, while that edit is made for good. */
export const trial = signal<Edit | "held" | null>(null);

export const keyOf = (path: Path): string => path.join(".");

export interface Drawn {
  view: CanvasView;
  pixels: Uint8Array;
  target: Target;
}

export const canvas = new Resource<Drawn>(
  () => {
    // Reading the revision subscribes to it, so every change to the files redraws the canvas.
    void revision.value;
    const shown = target.value;
    const edit = trial.value;
    const asked = settings.value;
    const viewport = { density: density.value, hasBleed: showsBleed.value };
    if (!isEditing.value || edit === "held" || viewport.density === 0) return null;
    return async () => {
      const { answer, files } = await ask({ ask: "canvas", target: shown, viewport, trial: edit }, asked);
      return { view: answer, pixels: onlyFile(files), target: shown };
    };
  },
  { showsEveryAnswer: true },
);

/** A debounced copy of `revision`, which catches up once the canvas is drawn. */
export const debouncedRevision = signal(0);

export const game = new Resource<GameView>(() => {
  // Reading the revision subscribes to it, so the game is read again after the files change.
  void debouncedRevision.value;
  const asked = settings.value;
  return isEditing.value ? async () => (await ask({ ask: "game" }, asked)).answer : null;
});

/** Returns the index of the component that a piece belongs to. */
function componentIndexOf(view: GameView | null, piece: number): number {
  return Math.max(0, view?.components.findLastIndex(({ first, count }) => count > 0 && first <= piece) ?? 0);
}

export const componentIndex = computed(() => componentIndexOf(game.value.value, target.value.piece));
export const component = computed(() => game.value.value?.components[componentIndex.value]);

export const tables = new Resource<TableView[]>(() => {
  // Reading the revision subscribes to it, so the tables are read again after the files change.
  void debouncedRevision.value;
  const index = componentIndex.value;
  const asked = settings.value;
  return isEditing.value ? async () => (await ask({ ask: "tables", component: index }, asked)).answer : null;
});

/** The columns of the open piece's component. */
export const columns = computed<ColumnView[]>(() => [
  ...new Map(
    (tables.value.value ?? []).flatMap((table) => table.columns).map((column) => [column.field, column]),
  ).values(),
]);

/** Where the open piece's row is. */
export const openRow = computed(() => {
  const places = (tables.value.value ?? []).map((view, table) => ({
    view,
    table,
    row: view.rows.findIndex(({ piece }) => piece === target.value.piece),
  }));
  return places.find(({ row }) => row >= 0);
});

/** Each different value of a column. */
export function valuesOf(field: string): string[] {
  const cells = (tables.value.value ?? []).flatMap((view) => {
    const index = view.columns.findIndex((column) => column.field === field);
    return index < 0 ? [] : view.rows.map((row) => row.cells[index]);
  });
  return [...new Set(cells)].filter((cell) => cell);
}

export const layout = computed(() => canvas.value.value?.view.layout);

export function elementAt(path: Path): ElementOutline | undefined {
  return path.reduce(
    (parent, name) => parent?.children.find((child) => child.path.at(-1) === name),
    layout.value?.root,
  );
}

export const selected = computed(() => elementAt(selection.value) ?? layout.value?.root);

export function select(path: Path): void {
  if (keyOf(path) === keyOf(selection.peek())) return;
  batch(() => {
    selection.value = path;
    isCropping.value = false;
  });
}

/** Opens a piece on the canvas. A piece without a back shows its front instead. */
export function showPiece(piece: number, side = target.peek().side): void {
  const pieceComponent = game.value.peek()?.components[componentIndexOf(game.value.peek(), piece)];
  const shown = { piece, side: side === "back" && pieceComponent?.hasBack === false ? "front" : side };
  if (shown.piece !== target.peek().piece || shown.side !== target.peek().side) target.value = shown;
}

/** The problems of each piece that has any. */
export const problemsByPiece = signal(new Map<number, ProblemView[]>());

/** Checks every piece, a few at a time. Returns a function that stops it. */
function checkPieces(): () => void {
  const found = new Map<number, ProblemView[]>();
  let isWanted = true;
  const checkFrom = (first: number) => async (): Promise<void> => {
    if (!isWanted) return;
    const checked = await ask({ ask: "check", first }, settings.peek()).catch(() => null);
    if (!checked || !isWanted) return;
    for (const [piece, problems] of checked.answer.faulty) found.set(piece, problems);
    if (checked.answer.next === null) problemsByPiece.value = found;
    else queueBackgroundJob(checkFrom(checked.answer.next));
  };
  const timer = setTimeout(() => queueBackgroundJob(checkFrom(0)), CHECK_PAUSE_MS);
  return () => {
    isWanted = false;
    clearTimeout(timer);
  };
}

function resetOnProjectChange(): void {
  effect(() => {
    // Reading the id subscribes to it, so the effect runs whenever another project opens.
    void projectId.value;
    batch(() => {
      trial.value = null;
      tables.value.value = null;
      game.value.value = null;
      canvas.value.value = null;
      target.value = { piece: 0, side: "front" };
      selection.value = [];
      problemsByPiece.value = new Map();
    });
  });
}

function debounceRevision(): void {
  effect(() => {
    const now = revision.value;
    if (canvas.isBusy.value) return;
    const timer = setTimeout(() => (debouncedRevision.value = now), DEBOUNCE_MS);
    return () => clearTimeout(timer);
  });
}

/** Keeps the project's title up to date, and the open piece within the game. */
function followGame(): void {
  let before: GameView | null = null;
  effect(() => {
    const view = game.value.value;
    const old = before;
    before = view;
    if (!view) return;
    updateRecord({ title: view.title });
    // When its last row is deleted, the editor stays with a component and does not slip into the next.
    const openComponent =
      old?.components.length === view.components.length
        ? view.components[componentIndexOf(old, target.peek().piece)]
        : undefined;
    const end = openComponent ? openComponent.first + openComponent.count : view.pieces.length;
    showPiece(Math.min(target.peek().piece, end - 1));
  });
}

function checkPiecesOnChange(): void {
  effect(() => {
    // Reading these signals subscribes to them, so a change to the files or the settings restarts the check.
    void [revision.value, settings.value];
    return isEditing.value && trial.value === null ? checkPieces() : undefined;
  });
}

/** Starts the effects that keep the editor's state up to date. */
export function followEditor(): void {
  resetOnProjectChange();
  for (const resource of [canvas, game, tables]) resource.follow();
  debounceRevision();
  followGame();
  checkPiecesOnChange();
}
