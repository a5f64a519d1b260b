// What a drag means. Each gesture starts from a box, and turns the pointer's place into an edit.

import type { BoxView, CanvasView, CropView, Edit } from "../../../generated/protocol";
import { type Edges, type Frame, type Point, boundsOf, minus, pointOf, snap, snapLines, toBoxPoint } from "./geometry";

/** A resize never makes a side shorter than this many millimeters. */
const MIN_SIDE = 1;
const TURN_STEP = 15;
/** A rotation snaps to a step that is within this many degrees. */
const TURN_REACH = 4;

export interface Pointer {
  at: Point;
  /** How near a line must be to snap to it, or `null` if nothing snaps. */
  reach: number | null;
  keepsProportions: boolean;
}

/** What the pointer would do if it were let go now. */
export interface DragPreview {
  edit: Edit | null;
  /** Where the handles are drawn, without waiting for the engine. */
  frame: Frame;
  /** The lines that the box has snapped to: an x and a y. */
  lines?: (number | null)[];
}

export type Gesture = (pointer: Pointer) => DragPreview;

/** The box that a drag holds, and the point where the drag began. */
export interface Grip {
  view: CanvasView;
  box: BoxView;
  start: Point;
}

const pathOf = ({ name }: BoxView): string[] => name.split(".");

function movedBy({ rect, matrix: [a, b, c, d, e, f] }: Frame, [right, down]: Point): Frame {
  return { rect, matrix: [a, b, c, d, e + right, f + down] };
}

export function moving({ view, box, start }: Grip): Gesture {
  const lines = snapLines(view, box.name);
  const bounds = boundsOf(box);
  return ({ at, reach }) => {
    const free = minus(at, start);
    const snaps = [0, 1].map((axis) => {
      const positions = [bounds[axis], (bounds[axis] + bounds[axis + 2]) / 2, bounds[axis + 2]].map(
        (position) => position + free[axis],
      );
      // A drag that hardly leaves one axis is meant to stay on it.
      if (reach !== null && Math.abs(free[axis]) < reach / 2) return { shift: -free[axis], line: null };
      return reach === null ? { shift: 0, line: null } : snap(positions, lines[axis], reach);
    });
    const by: Point = [free[0] + snaps[0].shift, free[1] + snaps[1].shift];
    return {
      edit: { type: "move", path: pathOf(box), by },
      frame: movedBy(box, by),
      lines: snaps.map(({ line }) => line),
    };
  };
}

/** Drags a child of a row or a column to another place in the order. `siblings` are all of its parent's children. */
export function reordering({ view, box, start }: Grip, siblings: string[], axis: number): Gesture {
  const path = pathOf(box);
  const parent = pathOf(box).slice(0, -1);
  const others = siblings.flatMap((name) => {
    const drawn = view.boxes.find((other) => other.name === [...parent, name].join(".") && other.name !== box.name);
    return drawn ? [{ name, middle: pointOf(drawn, [0.5, 0.5])[axis] }] : [];
  });
  const nextAfter = (position: number): string | null => others.find(({ middle }) => middle > position)?.name ?? null;
  return ({ at }) => {
    const before = nextAfter(at[axis]);
    const isNew = before !== nextAfter(pointOf(box, [0.5, 0.5])[axis]);
    return { edit: isNew ? { type: "place", path, parent, before } : null, frame: movedBy(box, minus(at, start)) };
  };
}

/** Resizes a box. `handle` is the dragged point, in shares of the box's width and height. */
export function resizing({ view, box, start }: Grip, handle: Point): Gesture {
  const lines = snapLines(view, box.name);
  const held = pointOf(box, handle);
  const size = [box.rect[2] - box.rect[0], box.rect[3] - box.rect[1]];
  const isUpright = Math.abs(box.matrix[1]) < Number.EPSILON;
  return ({ at, reach, keepsProportions }) => {
    const free = minus(at, minus(start, held));
    const snaps = [0, 1].map((axis) =>
      reach !== null && isUpright && handle[axis] !== 0.5
        ? snap([free[axis]], lines[axis], reach)
        : { shift: 0, line: null },
    );
    const localShift = minus(
      toBoxPoint(box.matrix, [free[0] + snaps[0].shift, free[1] + snaps[1].shift]),
      toBoxPoint(box.matrix, held),
    );
    // Outward is -1 for a handle on the left or top, and 1 for one on the right or bottom.
    const outward = handle.map((share) => 2 * share - 1);
    const growth = [0, 1].map((axis) =>
      handle[axis] === 0.5 ? 0 : Math.max(localShift[axis] * outward[axis], MIN_SIDE - size[axis]),
    );
    const isCorner = !handle.includes(0.5);
    if (keepsProportions && isCorner) growth[1] = (growth[0] * size[1]) / size[0];
    const shiftOf = (axis: number, side: 0 | 1): number => (handle[axis] === side ? growth[axis] * outward[axis] : 0);
    const edges: Edges = [shiftOf(0, 0), shiftOf(1, 0), shiftOf(0, 1), shiftOf(1, 1)];
    const rect = box.rect.map((position, edge) => position + edges[edge]) as Edges;
    return {
      edit: { type: "resize", path: pathOf(box), edges },
      frame: { rect, matrix: box.matrix },
      lines: snaps.map(({ line }) => line),
    };
  };
}

const degreesOf = ([x, y]: Point): number => (Math.atan2(y, x) * 180) / Math.PI;

export function turning({ box, start }: Grip): Gesture {
  const center = pointOf(box, [0.5, 0.5]);
  const old = degreesOf([box.matrix[0], box.matrix[1]]);
  return ({ at, reach }) => {
    const free = old + degreesOf(minus(at, center)) - degreesOf(minus(start, center));
    const step = Math.round(free / TURN_STEP) * TURN_STEP;
    const by = (reach !== null && Math.abs(step - free) <= TURN_REACH ? step : Math.round(free)) - old;
    const { a, b, c, d, e, f } = new DOMMatrix()
      .translate(...center)
      .rotate(by)
      .translate(-center[0], -center[1])
      .multiply(new DOMMatrix(box.matrix));
    return { edit: { type: "turn", path: pathOf(box), by }, frame: { rect: box.rect, matrix: [a, b, c, d, e, f] } };
  };
}

/** The width and height of a picture that covers its room. */
function coverSize({ room: [left, top, right, bottom] }: BoxView, { proportion, zoom }: CropView): Point {
  const height = Math.max(bottom - top, (right - left) / proportion) * zoom;
  return [height * proportion, height];
}

/** Returns the crop's focus, clamped so that the picture still covers its room. */
export function reachableFocus(box: BoxView, crop: CropView): Point {
  const size = coverSize(box, crop);
  const within = (axis: number): number => {
    const half = (box.room[axis + 2] - box.room[axis]) / size[axis] / 2;
    return Math.min(Math.max(crop.focus[axis], half), 1 - half);
  };
  return [within(0), within(1)];
}

/** The whole picture, of which its box shows a part. */
export function wholePicture(box: BoxView, crop: CropView): Frame {
  const size = coverSize(box, crop);
  const focus = reachableFocus(box, crop);
  const [left, top] = [0, 1].map((axis) => (box.room[axis] + box.room[axis + 2]) / 2 - focus[axis] * size[axis]);
  return { rect: [left, top, left + size[0], top + size[1]], matrix: box.matrix };
}

/** Slides a picture in its box. */
export function panning({ box, start }: Grip, crop: CropView): Gesture {
  const size = coverSize(box, crop);
  const old = reachableFocus(box, crop);
  return ({ at }) => {
    const by = minus(toBoxPoint(box.matrix, at), toBoxPoint(box.matrix, start));
    const focus = reachableFocus(box, { ...crop, focus: [old[0] - by[0] / size[0], old[1] - by[1] / size[1]] });
    return { edit: { type: "crop", path: pathOf(box), focus, zoom: crop.zoom }, frame: box };
  };
}
