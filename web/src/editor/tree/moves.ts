// The edits that give an element another place in the tree.

import type { Edit, ElementOutline } from "../../../generated/protocol";
import { type Path, elementAt } from "../state";

export const ownName = ({ path }: ElementOutline): string => path.at(-1) ?? "";

function siblingsOf(path: Path): { names: string[]; index: number } {
  const names = elementAt(path.slice(0, -1))?.children.map(ownName) ?? [];
  return { names, index: names.indexOf(path.at(-1) ?? "") };
}

/** Places an element just before another, or just after it. */
export function besideEdit(path: Path, other: Path, isAfter: boolean): Edit {
  const { names, index } = siblingsOf(other);
  return { type: "place", path, parent: other.slice(0, -1), before: names[index + Number(isAfter)] ?? null };
}

/** Moves an element one place earlier or later. Returns `null` if it has no neighbor on that side. */
export function reorderEdit(path: Path, by: number): Edit | null {
  const { names, index } = siblingsOf(path);
  const neighbor = index < 0 ? undefined : names[index + Math.sign(by)];
  return neighbor === undefined ? null : besideEdit(path, [...path.slice(0, -1), neighbor], by > 0);
}

/** Moves an element into the sibling before it. Returns `null` for a first child. */
export function indentEdit(path: Path): Edit | null {
  const { names, index } = siblingsOf(path);
  return index > 0 ? { type: "place", path, parent: [...path.slice(0, -1), names[index - 1]], before: null } : null;
}

export function outdentEdit(path: Path): Edit | null {
  return path.length > 1 ? besideEdit(path, path.slice(0, -1), true) : null;
}
