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
import { inTurn } from "../base/lanes";
import { ask, onlyFile } from "../engine/ask";
import { isOwn, projectId, updateRecord } from "../projects/open";
import { chosen } from "../store/address";
import { Resource } from "../store/resource";
import { isOn, revision, settings } from "../store/settings";

export const TABS = ["design", "table", "game", "rules", "files", "print"] as const;
export type Tab = (typeof TABS)[number];
export type Path = string[];

/** The piece on the canvas is drawn first, and the rest waits this long for it. */
const SECOND_MS = 60;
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
    void revision.value;
    const [shown, edit, asked] = [target.value, trial.value, settings.value];
    const viewport = { density: density.value, hasBleed: showsBleed.value };
    if (!isEditing.value || edit === "held" || viewport.density === 0) return null;
    return async () => {
      const { answer, files } = await ask({ ask: "canvas", target: shown, viewport, trial: edit }, asked);
      return { view: answer, pixels: onlyFile(files), target: shown };
    };
  },
  { showsEveryAnswer: true },
);

/** Follows `revision`, once the canvas has had its turn. */
export const calmRevision = signal(0);

export const game = new Resource<GameView>(() => {
  void calmRevision.value;
  const asked = settings.value;
  return isEditing.value ? async () => (await ask({ ask: "game" }, asked)).answer : null;
});

/** The place of a piece's component. */
function placeIn(view: GameView | null, piece: number): number {
  return Math.max(0, view?.components.findLastIndex(({ first, count }) => count > 0 && first <= piece) ?? 0);
}

export const componentPlace = computed(() => placeIn(game.value.value, target.value.piece));
export const component = computed(() => game.value.value?.components[componentPlace.value]);

export const tables = new Resource<TableView[]>(() => {
  void calmRevision.value;
  const [place, asked] = [componentPlace.value, settings.value];
  return isEditing.value ? async () => (await ask({ ask: "tables", component: place }, asked)).answer : null;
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
    const place = view.columns.findIndex((column) => column.field === field);
    return place < 0 ? [] : view.rows.map((row) => row.cells[place]);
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

/** A side that the piece does not have gives way to its front. */
export function showPiece(piece: number, side = target.peek().side): void {
  const own = game.value.peek()?.components[placeIn(game.value.peek(), piece)];
  const shown = { piece, side: side === "back" && own?.hasBack === false ? "front" : side };
  if (shown.piece !== target.peek().piece || shown.side !== target.peek().side) target.value = shown;
}

/** The problems of each piece that has any. */
export const faults = signal(new Map<number, ProblemView[]>());

/** Checks every piece, a few at a time. Returns a function that stops it. */
function checkPieces(): () => void {
  const found = new Map<number, ProblemView[]>();
  let isWanted = true;
  const checkFrom = (first: number) => async (): Promise<void> => {
    const checked = isWanted && (await ask({ ask: "check", first }, settings.peek()).catch(() => null));
    if (!checked || !isWanted) return;
    for (const [piece, problems] of checked.answer.faulty) found.set(piece, problems);
    if (checked.answer.next === null) faults.value = found;
    else inTurn(checkFrom(checked.answer.next));
  };
  const timer = setTimeout(() => inTurn(checkFrom(0)), CHECK_PAUSE_MS);
  return () => {
    isWanted = false;
    clearTimeout(timer);
  };
}

export function followEditor(): void {
  effect(() => {
    void projectId.value;
    batch(() => {
      canvas.value.value = game.value.value = tables.value.value = trial.value = null;
      target.value = { piece: 0, side: "front" };
      selection.value = [];
      faults.value = new Map();
    });
  });
  for (const resource of [canvas, game, tables]) resource.follow();
  effect(() => {
    const now = revision.value;
    if (canvas.isBusy.value) return;
    const timer = setTimeout(() => (calmRevision.value = now), SECOND_MS);
    return () => clearTimeout(timer);
  });
  let before: GameView | null = null;
  effect(() => {
    const [view, old] = [game.value.value, before];
    before = view;
    if (!view) return;
    updateRecord({ title: view.title });
    // When its last row is deleted, the editor stays with a component and does not slip into the next.
    const own =
      old?.components.length === view.components.length
        ? view.components[placeIn(old, target.peek().piece)]
        : undefined;
    showPiece(Math.min(target.peek().piece, (own ? own.first + own.count : view.pieces.length) - 1));
  });
  effect(() => {
    void [revision.value, settings.value];
    return isEditing.value && trial.value === null ? checkPieces() : undefined;
  });
}
