// Boxes on a piece. Lengths are millimeters.

import type { BoxView, CanvasView } from "../../../generated/protocol";

export type Point = [number, number];
/** A box's left, top, right and bottom. */
export type Edges = [number, number, number, number];
export type Frame = Pick<BoxView, "rect" | "matrix">;

export function toPiecePoint([a, b, c, d, e, f]: Frame["matrix"], [x, y]: Point): Point {
  return [a * x + c * y + e, b * x + d * y + f];
}

/** Applies the inverse of the matrix, which takes a point on the piece into the box's own coordinates. */
export function toBoxPoint([a, b, c, d, e, f]: Frame["matrix"], [x, y]: Point): Point {
  const determinant = a * d - b * c;
  return [(d * (x - e) - c * (y - f)) / determinant, (a * (y - f) - b * (x - e)) / determinant];
}

export const minus = ([x, y]: Point, [otherX, otherY]: Point): Point => [x - otherX, y - otherY];

/** The point at these shares of a box's own width and height. */
export function pointOf({ rect: [left, top, right, bottom], matrix }: Frame, [across, down]: Point): Point {
  return toPiecePoint(matrix, [left + (right - left) * across, top + (bottom - top) * down]);
}

export function cornersOf(frame: Frame): Point[] {
  const corners: Point[] = [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ];
  return corners.map((shares) => pointOf(frame, shares));
}

export function boundsOf(frame: Frame): Edges {
  const [xs, ys] = [0, 1].map((axis) => cornersOf(frame).map((corner) => corner[axis]));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

export function contains({ rect: [left, top, right, bottom], matrix }: Frame, point: Point, reach = 0): boolean {
  const [x, y] = toBoxPoint(matrix, point);
  return x >= left - reach && x <= right + reach && y >= top - reach && y <= bottom + reach;
}

const areaOf = ({ rect: [left, top, right, bottom] }: Frame): number => (right - left) * (bottom - top);

/** Returns the smallest box at a point. Among boxes of equal size, the last drawn wins. */
export function boxAt(boxes: BoxView[], point: Point, reach = 0): BoxView | undefined {
  return boxes
    .filter((box) => contains(box, point, reach))
    .reverse()
    .sort((one, other) => areaOf(one) - areaOf(other))[0];
}

/** For each axis, the places that an edge snaps to: the piece's edges, middle and safe zone, and those of other boxes. */
export function snapLines({ size, inset, boxes }: CanvasView, moving: string): [number[], number[]] {
  const parentOf = (name: string): string => name.slice(0, Math.max(0, name.lastIndexOf(".")));
  const others = boxes
    .filter(({ name }) => name !== moving && (parentOf(name) === parentOf(moving) || name === parentOf(moving)))
    .map(boundsOf);
  const along = (axis: number): number[] => [
    ...[size[axis] / 2, 0, size[axis], inset, size[axis] - inset],
    ...others.flatMap((edges) => [edges[axis], (edges[axis] + edges[axis + 2]) / 2, edges[axis + 2]]),
  ];
  return [along(0), along(1)];
}

/** The spacing of the snapping grid, in millimeters. */
const GRID = 0.5;

/** Returns the shift that puts one of the positions on a line within reach, or else the first position on the grid. */
export function snap(positions: number[], lines: number[], reach: number): { shift: number; line: number | null } {
  const near = positions
    .flatMap((position) => lines.map((line) => ({ shift: line - position, line })))
    .filter(({ shift }) => Math.abs(shift) <= reach);
  const [nearest] = near.sort((one, other) => Math.abs(one.shift) - Math.abs(other.shift));
  if (nearest) return nearest;
  return { shift: Math.round(positions[0] / GRID) * GRID - positions[0], line: null };
}
