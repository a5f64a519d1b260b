// The keyboard on the canvas.

import type { Edit } from "../../../generated/protocol";
import { edit } from "../edit";
import { component, isCropping, keyOf, select, selection, showPiece, target } from "../state";
import { reorderEdit } from "../tree/moves";
import type { Point } from "./geometry";
import { cancelDrag, selectedBox } from "./pointer";

/** How far an arrow key moves an element, in millimeters. Shift gives the fine step. */
const STEP = 1;
const FINE_STEP = 0.1;
const DIRECTIONS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Shows the piece `by` places further on, wrapping around within the component. */
export function stepPiece(by: number): void {
  const { first = 0, count = 1 } = component.peek() ?? {};
  showPiece(first + ((target.peek().piece - first + by + count) % count));
}

function arrowEdit([across, down]: Point, { shiftKey, altKey }: KeyboardEvent): Edit | null {
  const path = selection.peek();
  const length = shiftKey ? FINE_STEP : STEP;
  if (altKey) return { type: "resize", path, edges: [0, 0, across * length, down * length] };
  return selectedBox.peek()?.isInFlow
    ? reorderEdit(path, across + down)
    : { type: "move", path, by: [across * length, down * length] };
}

/** Handles the keys that the canvas and the tree share. Returns whether the key was one of them. */
export function onElementKey(event: KeyboardEvent): boolean {
  const path = selection.peek();
  if (path.length === 0) return false;
  if (event.key === "Delete" || event.key === "Backspace") {
    void edit({ type: "remove", path }).then((done) => {
      if (done) select(path.slice(0, -1));
    });
    return true;
  }
  if (event.key === "d" && (event.ctrlKey || event.metaKey)) {
    void edit({ type: "duplicate", path });
    return true;
  }
  return false;
}

function escape(): void {
  if (cancelDrag()) return;
  if (isCropping.peek()) isCropping.value = false;
  else select(selection.peek().slice(0, -1));
}

export function onCanvasKey(event: KeyboardEvent): void {
  const direction = DIRECTIONS[event.key];
  const path = selection.peek();
  if (direction && path.length > 0) {
    const change = arrowEdit(direction, event);
    if (change) void edit(change, { kind: `${change.type} ${keyOf(path)}` });
  } else if (direction) {
    stepPiece(direction[0] + direction[1]);
  } else if (event.key === "PageUp" || event.key === "PageDown") {
    stepPiece(event.key === "PageUp" ? -1 : 1);
  } else if (event.key === "Escape") {
    escape();
  } else if (!onElementKey(event)) {
    return;
  }
  event.preventDefault();
}
