// Typing in one cell.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { TableView } from "../../../generated/protocol";
import { preview } from "../edit";
import { type Cell, changeTable, goBy, tablePlace } from "./cursor";

/** The cell that is being typed in, with the text that it starts with. */
export const typing = signal<(Cell & { text: string }) | null>(null);
/** What has been typed shows at once, while the engine still works on it. */
export const sent = signal(new Map<string, string>());

export const idOf = ({ row, column }: Cell): string => `cell-${row}-${column}`;
export const focusGrid = (): void => document.getElementById("grid")?.focus({ preventScroll: true });

async function finishTyping(text: string | null): Promise<void> {
  const cell = typing.value;
  if (!cell) return;
  typing.value = null;
  if (text === null) return preview(null);
  sent.value = new Map(sent.value).set(idOf(cell), text);
  if (!(await changeTable({ type: "setCells", cells: [[cell.row, cell.column, text]] }))) sent.value = new Map();
}

export function CellEditor({ cell, header }: { cell: Cell & { text: string }; header: string }): JSX.Element {
  const element = useRef<HTMLTextAreaElement>(null);
  const show = (text: string): void =>
    preview({
      type: "table",
      table: tablePlace.value,
      change: { type: "setCells", cells: [[cell.row, cell.column, text]] },
    });
  useLayoutEffect(() => {
    element.current?.focus();
    show(cell.text);
    element.current?.setSelectionRange(cell.text.length, cell.text.length);
  }, []);
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }): void => {
    const { key, shiftKey, altKey, isComposing, currentTarget } = event;
    if (key === "Enter" && altKey)
      currentTarget.setRangeText("\n", currentTarget.selectionStart, currentTarget.selectionEnd, "end");
    if (isComposing || !(key === "Escape" || key === "Tab" || (key === "Enter" && !shiftKey && !altKey))) return;
    event.preventDefault();
    void finishTyping(key === "Escape" ? null : currentTarget.value);
    focusGrid();
    if (key !== "Escape") goBy(Number(key === "Enter"), key === "Tab" ? (shiftKey ? -1 : 1) : 0);
  };
  return (
    <textarea
      id="cell-editor"
      ref={element}
      aria-label={header}
      defaultValue={cell.text}
      onKeyDown={onKeyDown}
      onInput={(event) => show(event.currentTarget.value)}
      onBlur={(event) => void finishTyping(event.currentTarget.value)}
    />
  );
}

export const textOf = (view: TableView, cell: Cell): string =>
  sent.value.get(idOf(cell)) ?? view.rows[cell.row]?.cells[cell.column] ?? "";
