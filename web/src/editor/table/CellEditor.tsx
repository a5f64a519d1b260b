// Typing in one cell.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { TableView } from "../../../generated/protocol";
import { preview } from "../edit";
import { type Cell, changeTable, goBy, tableIndex } from "./cursor";

/** The cell that is being typed in, with the text that it starts with. */
export const typing = signal<(Cell & { text: string }) | null>(null);
/** The typed texts that the engine is still working on, by cell id, so that they show at once. */
export const pendingTexts = signal(new Map<string, string>());

export const idOf = ({ row, column }: Cell): string => `cell-${row}-${column}`;
export const focusGrid = (): void => document.getElementById("grid")?.focus({ preventScroll: true });

async function finishTyping(text: string | null): Promise<void> {
  const cell = typing.value;
  if (!cell) return;
  typing.value = null;
  if (text === null) {
    preview(null);
    return;
  }
  pendingTexts.value = new Map(pendingTexts.value).set(idOf(cell), text);
  if (!(await changeTable({ type: "setCells", cells: [[cell.row, cell.column, text]] }))) {
    pendingTexts.value = new Map();
  }
}

export function CellEditor({ cell, header }: { cell: Cell & { text: string }; header: string }): JSX.Element {
  const element = useRef<HTMLTextAreaElement>(null);
  const show = (text: string): void =>
    preview({
      type: "table",
      table: tableIndex.value,
      change: { type: "setCells", cells: [[cell.row, cell.column, text]] },
    });
  useLayoutEffect(() => {
    element.current?.focus();
    show(cell.text);
    element.current?.setSelectionRange(cell.text.length, cell.text.length);
  }, []);
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }): void => {
    const { key, shiftKey, altKey, isComposing, currentTarget } = event;
    if (key === "Enter" && altKey) {
      currentTarget.setRangeText("\n", currentTarget.selectionStart, currentTarget.selectionEnd, "end");
    }
    const endsTyping = key === "Escape" || key === "Tab" || (key === "Enter" && !shiftKey && !altKey);
    if (isComposing || !endsTyping) return;
    event.preventDefault();
    void finishTyping(key === "Escape" ? null : currentTarget.value);
    focusGrid();
    if (key === "Enter") goBy(1, 0);
    else if (key === "Tab") goBy(0, shiftKey ? -1 : 1);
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
  pendingTexts.value.get(idOf(cell)) ?? view.rows[cell.row]?.cells[cell.column] ?? "";
