// The layout's elements, in the order drawn.

import { signal } from "@preact/signals";
import type { JSX } from "preact";

import type { Edit, ElementOutline } from "../../../generated/protocol";
import { classes } from "../../base/dom";
import { Icon } from "../../parts/Icon";
import { word, wordFor } from "../../words/word";
import { onElementKey } from "../canvas/keys";
import { hovered } from "../canvas/pointer";
import { edit } from "../edit";
import { type Path, canvas, keyOf, layout, select, selected, target } from "../state";
import { besideEdit, ownName } from "./moves";

const DRAG_PIXELS = 5;
/** In this share of a row's height at its top or bottom, a dragged element lands beside it and not in it. */
const BESIDE = 0.3;

interface DropTarget {
  key: string;
  where: "before" | "inside" | "after";
}

const dropTarget = signal<DropTarget | null>(null);
let dragged: { path: Path; startY: number } | null = null;

const flattened = (element: ElementOutline): ElementOutline[] => [element, ...element.children.flatMap(flattened)];

function dropTargetAt({ clientX, clientY }: PointerEvent): DropTarget | null {
  const row = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>("[role=treeitem]");
  const key = row?.dataset.path;
  if (!row || key === undefined || !dragged || `${key}.`.startsWith(`${keyOf(dragged.path)}.`)) return null;
  const { top, height } = row.getBoundingClientRect();
  // The root has the empty key, and can only take an element inside it.
  const share = key ? (clientY - top) / height : 0.5;
  if (share < BESIDE) return { key, where: "before" };
  if (share > 1 - BESIDE) return { key, where: "after" };
  return { key, where: "inside" };
}

function dropEdit(path: Path, { key, where }: DropTarget): Edit {
  const other = key ? key.split(".") : [];
  return where === "inside"
    ? { type: "place", path, parent: other, before: null }
    : besideEdit(path, other, where === "after");
}

function onMove(event: PointerEvent): void {
  if (event.buttons === 0) dragged = null;
  if (dragged && Math.abs(event.clientY - dragged.startY) > DRAG_PIXELS) dropTarget.value = dropTargetAt(event);
}

function onRelease(): void {
  if (dragged && dropTarget.value) void edit(dropEdit(dragged.path, dropTarget.value));
  dropTarget.value = null;
  dragged = null;
}

function onKey(event: KeyboardEvent, all: ElementOutline[]): void {
  const index = all.findIndex((element) => element === selected.value);
  const goals: Record<string, ElementOutline | undefined> = {
    ArrowUp: all[index - 1],
    ArrowDown: all[index + 1],
    Home: all[0],
    End: all.at(-1),
  };
  if (event.key in goals) select(goals[event.key]?.path ?? all[index].path);
  else if (event.key === "Enter") document.getElementById("stage")?.focus();
  else if (!onElementKey(event)) return;
  event.preventDefault();
}

function Row({ element, index }: { element: ElementOutline; index: number }): JSX.Element {
  const { path, kind, isHidden, condition } = element;
  const key = keyOf(path);
  const isSelected = element === selected.value;
  const box = canvas.value.value?.view.boxes.find(({ name }) => name === key);
  const onPress = (event: PointerEvent): void => {
    document.getElementById("tree")?.focus();
    select(path);
    dragged = path.length > 0 && event.pointerType !== "touch" ? { path, startY: event.clientY } : null;
  };
  return (
    <div
      id={`element-${index}`}
      role="treeitem"
      data-path={key}
      class={`${classes({ absent: path.length > 0 && !box })} ${dropTarget.value?.key === key ? dropTarget.value.where : ""}`}
      style={{ "--depth": path.length }}
      aria-level={path.length + 1}
      aria-selected={isSelected}
      ref={(row) => {
        if (isSelected && !dragged) row?.scrollIntoView({ block: "nearest" });
      }}
      onPointerDown={onPress}
      onPointerEnter={() => (hovered.value = box)}
    >
      <Icon name={path.length === 0 ? "card" : kind} />
      <span>{path.length === 0 ? wordFor("sideOf", target.value.side) : ownName(element)}</span>
      {(isHidden || condition) && (
        <i
          role="img"
          title={word(isHidden ? "isHidden" : "onSomePieces")}
          aria-label={word(isHidden ? "isHidden" : "onSomePieces")}
        >
          <Icon name={isHidden ? "hidden" : "filter"} />
        </i>
      )}
    </div>
  );
}

export function Tree(): JSX.Element | null {
  if (!layout.value) return null;
  const all = flattened(layout.value.root);
  const onLeave = (): void => {
    hovered.value = undefined;
    dropTarget.value = null;
  };
  return (
    <div
      id="tree"
      role="tree"
      tabIndex={0}
      aria-label={word("elements")}
      aria-activedescendant={`element-${all.findIndex((element) => element === selected.value)}`}
      onKeyDown={(event) => onKey(event, all)}
      onPointerMove={onMove}
      onPointerUp={onRelease}
      onPointerLeave={onLeave}
    >
      {all.map((element, index) => (
        <Row key={keyOf(element.path)} element={element} index={index} />
      ))}
    </div>
  );
}
