// The edits that give an element another place in the tree.

import type { Edit, ElementOutline } from "../../../generated/protocol";
import { type Path, elementAt } from "../state";

export const ownName = ({ path }: ElementOutline): string => path.at(-1) ?? "";

function siblingsOf(path: Path): { names: string[]; place: number } {
  const names = elementAt(path.slice(0, -1))?.children.map(ownName) ?? [];
  return { names, place: names.indexOf(path.at(-1) ?? "") };
}

/** Places an element just before another, or just after it. */
export function besideEdit(path: Path, other: Path, isAfter: boolean): Edit {
  const { names, place } = siblingsOf(other);
  return { type: "place", path, parent: other.slice(0, -1), before: names[place + Number(isAfter)] ?? null };
}

/** One place earlier, or later. `null` if it is the first or the last. */
export function reorderEdit(path: Path, by: number): Edit | null {
  const { names, place } = siblingsOf(path);
  const neighbor = place < 0 ? undefined : names[place + Math.sign(by)];
  return neighbor === undefined ? null : besideEdit(path, [...path.slice(0, -1), neighbor], by > 0);
}

/** Into the sibling before it. */
export function indentEdit(path: Path): Edit | null {
  const { names, place } = siblingsOf(path);
  return place > 0 ? { type: "place", path, parent: [...path.slice(0, -1), names[place - 1]], before: null } : null;
}

export function outdentEdit(path: Path): Edit | null {
  return path.length > 1 ? besideEdit(path, path.slice(0, -1), true) : null;
}
