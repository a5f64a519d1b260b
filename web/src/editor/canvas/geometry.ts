// Boxes on a piece. Lengths are millimeters.

import type { BoxView, CanvasView } from "../../../generated/protocol";

export type Point = [number, number];
/** Its left, top, right and bottom. */
export type Edges = [number, number, number, number];
export type Frame = Pick<BoxView, "rect" | "matrix">;

export function mapped([a, b, c, d, e, f]: Frame["matrix"], [x, y]: Point): Point {
  return [a * x + c * y + e, b * x + d * y + f];
}

/** A point of the card, before the box is turned. */
export function unmapped([a, b, c, d, e, f]: Frame["matrix"], [x, y]: Point): Point {
  const determinant = a * d - b * c;
  return [(d * (x - e) - c * (y - f)) / determinant, (a * (y - f) - b * (x - e)) / determinant];
}

export const minus = ([x, y]: Point, [otherX, otherY]: Point): Point => [x - otherX, y - otherY];

/** The point at these shares of a box's own width and height. */
export function pointOf({ rect: [left, top, right, bottom], matrix }: Frame, [across, down]: Point): Point {
  return mapped(matrix, [left + (right - left) * across, top + (bottom - top) * down]);
}

export function cornersOf(frame: Frame): Point[] {
  return (
    [
      [0, 0],
      [1, 0],
      [1, 1],
      [0, 1],
    ] satisfies Point[]
  ).map((shares) => pointOf(frame, shares));
}

export function boundsOf(frame: Frame): Edges {
  const [xs, ys] = [0, 1].map((axis) => cornersOf(frame).map((corner) => corner[axis]));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

export function contains({ rect: [left, top, right, bottom], matrix }: Frame, point: Point, reach = 0): boolean {
  const [x, y] = unmapped(matrix, point);
  return x >= left - reach && x <= right + reach && y >= top - reach && y <= bottom + reach;
}

const areaOf = ({ rect: [left, top, right, bottom] }: Frame): number => (right - left) * (bottom - top);

/** The smallest box at a point. Of equal ones, it is the last drawn. */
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

/** In millimeters. */
const GRID = 0.5;

/** How far these places must move for one to meet a line within reach, or else for the first to meet the grid. */
export function snap(places: number[], lines: number[], reach: number): { shift: number; line: number | null } {
  const near = places
    .flatMap((place) => lines.map((line) => ({ shift: line - place, line })))
    .filter(({ shift }) => Math.abs(shift) <= reach);
  return (
    near.sort((one, other) => Math.abs(one.shift) - Math.abs(other.shift))[0] ?? {
      shift: Math.round(places[0] / GRID) * GRID - places[0],
      line: null,
    }
  );
}
