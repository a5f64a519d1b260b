// The pointer on the canvas: it rests, presses or drags.

import { computed, signal } from "@preact/signals";

import type { BoxView, CanvasView } from "../../../generated/protocol";
import { notice } from "../../parts/Notice";
import { chosen } from "../../store/address";
import { word } from "../../words/word";
import { edit, preview } from "../edit";
import { canvas, elementAt, isCropping, keyOf, select, selection } from "../state";
import { type Point, boxAt, contains } from "./geometry";
import { type Gesture, type Grip, type DragPreview, moving, panning, reordering, resizing, turning } from "./gestures";

/** In screen pixels: how far a press moves to become a drag, how near it hits a box, and how near an edge snaps. */
const DRAG_PIXELS = 4;
const HIT_PIXELS = 3;
const SNAP_PIXELS = 6;

/** Pixels of the screen to a millimeter. */
export const scale = signal(1);
export const hovered = signal<BoxView | undefined>(undefined);
export const dragPreview = signal<DragPreview | null>(null);
export const isSnapping = computed(() => chosen.value["show-snap"] !== "false");

export const selectedBox = computed(() =>
  canvas.value.value?.view.boxes.find(({ name }) => name === keyOf(selection.value)),
);

/** A handle is at shares of its box, or is the one that turns it. */
export type Handle = Point | "turn";

type State =
  | { kind: "resting" }
  | { kind: "pressed"; start: Point; gesture: Gesture | null; onClick: () => void }
  | { kind: "dragging"; gesture: Gesture; isInFlow: boolean };

let state: State = { kind: "resting" };

function bodyGesture(grip: Grip): Gesture {
  const { box } = grip;
  if (isCropping.peek() && box.picture) return panning(grip, box.picture);
  const parent = elementAt(box.name.split(".").slice(0, -1));
  if (!box.isInFlow || (parent?.kind !== "row" && parent?.kind !== "column")) return moving(grip);
  return reordering(
    grip,
    parent.children.map(({ path }) => path[path.length - 1]),
    parent.kind === "row" ? 0 : 1,
  );
}

/**
 * Returns the outermost picture or text that a box sits on. A text on a ribbon looks like one thing with it, so the
 * ribbon is dragged.
 */
function outermostCarrier(view: CanvasView, box: BoxView | undefined): BoxView | undefined {
  const path = box?.name.split(".").slice(0, -1) ?? [];
  const isCarried = path.length > 0 && ["picture", "text"].includes(elementAt(path)?.kind ?? "");
  if (!isCarried) return box;
  const parent = view.boxes.find(({ name }) => name === keyOf(path));
  return outermostCarrier(view, parent);
}

/** Returns the box to drag. The selected box wins if it or one of its children is under the pointer. */
function heldBox(view: CanvasView, at: Point): BoxView | undefined {
  const selected = selectedBox.peek();
  const hit = boxAt(view.boxes, at, HIT_PIXELS / scale.peek());
  const holdsSelected =
    selected && contains(selected, at) && (isCropping.peek() || `${hit?.name}.`.startsWith(`${selected.name}.`));
  return holdsSelected ? selected : outermostCarrier(view, hit);
}

export function press(start: Point, handle?: Handle): void {
  const view = canvas.value.peek()?.view;
  const selected = selectedBox.peek();
  if (!view) return;
  if (handle && selected) {
    const grip = { view, box: selected, start };
    state = {
      kind: "pressed",
      start,
      gesture: handle === "turn" ? turning(grip) : resizing(grip, handle),
      onClick: () => undefined,
    };
    return;
  }
  const box = heldBox(view, start);
  const hit = boxAt(view.boxes, start, HIT_PIXELS / scale.peek());
  select(box?.name.split(".") ?? []);
  const onClick = (): void => {
    if (!isCropping.peek()) select(hit?.name.split(".") ?? []);
  };
  state = { kind: "pressed", start, gesture: box ? bodyGesture({ view, box, start }) : null, onClick };
}

export function move(at: Point, { altKey, ctrlKey, metaKey, shiftKey }: MouseEvent): void {
  if (state.kind === "resting") {
    const view = canvas.value.peek()?.view;
    hovered.value = view && boxAt(view.boxes, at, HIT_PIXELS / scale.peek());
    return;
  }
  if (state.kind === "pressed") {
    if (!state.gesture) return;
    const movedPixels = Math.hypot(at[0] - state.start[0], at[1] - state.start[1]) * scale.peek();
    if (movedPixels < DRAG_PIXELS) return;
    state = { kind: "dragging", gesture: state.gesture, isInFlow: selectedBox.peek()?.isInFlow ?? false };
    hovered.value = undefined;
  }
  const isFree = altKey || ctrlKey || metaKey || !isSnapping.peek();
  const now = state.gesture({ at, reach: isFree ? null : SNAP_PIXELS / scale.peek(), keepsProportions: shiftKey });
  if (JSON.stringify(now.edit) !== JSON.stringify(dragPreview.peek()?.edit)) preview(now.edit);
  dragPreview.value = now;
}

export async function release(): Promise<void> {
  const ended = state;
  const last = dragPreview.peek();
  state = { kind: "resting" };
  if (ended.kind === "pressed") ended.onClick();
  if (ended.kind !== "dragging") return;
  if (last?.edit) {
    await edit(last.edit);
  } else if (ended.isInFlow) {
    notice.value = { text: word("problem.element-in-flow", { name: selection.peek().at(-1) ?? "" }) };
  }
  await canvas.settled();
  if (dragPreview.peek() === last) dragPreview.value = null;
}

/** Cancels the press or the drag. Returns whether there was a drag. */
export function cancelDrag(): boolean {
  const wasDragging = state.kind === "dragging";
  state = { kind: "resting" };
  if (wasDragging) preview(null);
  dragPreview.value = null;
  return wasDragging;
}
