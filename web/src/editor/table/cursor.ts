// The table on show: the order of its rows, and the cells that are selected. Sorting and filtering change no file.

import { batch, computed, effect, signal } from "@preact/signals";

import type { TableChange } from "../../../generated/protocol";
import { projectId } from "../../projects/open";
import { nameOf } from "../../projects/paths";
import { language } from "../../words/word";
import { edit } from "../edit";
import { componentIndex, game, openRow, showPiece, tables } from "../state";

/** A cell's row and column, as indexes into the unsorted table. */
export interface Cell {
  row: number;
  column: number;
}

export const tableIndex = signal(0);
export const filter = signal("");
export const sorting = signal<{ column: number; isDescending: boolean } | null>(null);
export const cursor = signal<Cell>({ row: 0, column: 0 });
/** The other corner of a range. */
export const anchor = signal<Cell | null>(null);

export const table = computed(() => tables.value.value?.[tableIndex.value] ?? tables.value.value?.[0]);

export const tableWarnings = computed(
  () => game.value.value?.warnings.filter(({ file }) => file && nameOf(file) === table.value?.name) ?? [],
);

/** The rows that are shown, from the top. */
export const order = computed(() => {
  const rows = table.value?.rows ?? [];
  const wanted = filter.value.trim().toLowerCase();
  const by = sorting.value;
  const places = rows.flatMap(({ cells }, row) =>
    cells.some((cell) => cell.toLowerCase().includes(wanted)) ? [row] : [],
  );
  if (!by) return places;
  const collator = new Intl.Collator(language.value, { numeric: true });
  const compare = (one: string, other: string): number => {
    const difference = table.value?.columns[by.column]?.isNumeric ? Number(one) - Number(other) : 0;
    // Equal numbers, and cells that are no numbers, are compared as text.
    return difference || collator.compare(one, other);
  };
  return places.sort(
    (one, other) => compare(rows[one].cells[by.column], rows[other].cells[by.column]) * (by.isDescending ? -1 : 1),
  );
});

/** The selected rows and columns. */
export const range = computed(() => {
  const corners = [cursor.value, anchor.value ?? cursor.value];
  const [top, bottom] = corners.map(({ row }) => order.value.indexOf(row)).sort((one, other) => one - other);
  const [left, right] = corners.map(({ column }) => column).sort((one, other) => one - other);
  return {
    rows: top < 0 ? [] : order.value.slice(top, bottom + 1),
    columns: Array.from({ length: right - left + 1 }, (_, index) => left + index),
  };
});

/** Moves the cursor to a cell, and shows the piece of its row. */
export function goTo(cell: Cell, extendsRange = false): void {
  const piece = table.value?.rows[cell.row]?.piece ?? null;
  batch(() => {
    anchor.value = extendsRange ? (anchor.value ?? cursor.value) : null;
    cursor.value = cell;
    if (piece !== null) showPiece(piece);
  });
}

export function goBy(down: number, across: number, extendsRange = false): void {
  const clampIndex = (index: number, count: number): number => Math.min(Math.max(index, 0), count - 1);
  const row = order.value[clampIndex(order.value.indexOf(cursor.value.row) + down, order.value.length)];
  if (row !== undefined) {
    goTo({ row, column: clampIndex(cursor.value.column + across, table.value?.columns.length ?? 1) }, extendsRange);
  }
}

export function setFilter(text: string): void {
  filter.value = text;
  if (range.value.rows.length === 0) goBy(0, 0);
}

export function changeTable(change: TableChange): Promise<unknown> {
  return edit({ type: "table", table: tableIndex.value, change });
}

/** Pasted rows fill those on show from the cursor down, and then become new ones. One cell fills a whole range. */
export function paste(pasted: string[][]): Promise<unknown> {
  const { rows, columns } = range.value;
  if (rows.length === 0) return Promise.resolve();
  if (pasted.length === 1 && pasted[0].length === 1) return fillRange(pasted[0][0]);
  const below = order.value.slice(order.value.indexOf(rows[0]));
  const rowCount = table.value?.rows.length ?? 0;
  const cells = pasted.flatMap((texts, line) =>
    texts.map((text, index): [number, number, string] => [
      below[line] ?? rowCount + line - below.length,
      columns[0] + index,
      text,
    ]),
  );
  return changeTable({ type: "setCells", cells });
}

export function fillRange(text: string): Promise<unknown> {
  const { rows, columns } = range.value;
  return changeTable({
    type: "setCells",
    cells: rows.flatMap((row) => columns.map((column): [number, number, string] => [row, column, text])),
  });
}

export function followTable(): void {
  effect(() => {
    // Reading these signals subscribes to them, so another project or component resets the view.
    void [projectId.value, componentIndex.value];
    batch(() => {
      filter.value = "";
      anchor.value = null;
      sorting.value = null;
    });
  });
  const openPlace = computed(
    () => `${openRow.value?.table} ${openRow.value?.row} ${table.value?.rows.length} ${table.value?.columns.length}`,
  );
  effect(() => {
    // This read is the only subscription, so the cursor moves only when the open row or the table's size changes.
    void openPlace.value;
    const open = openRow.peek();
    const old = cursor.peek();
    if (!open) return;
    const isOnIt =
      open.table === tableIndex.peek() && open.view.rows[old.row]?.piece === open.view.rows[open.row].piece;
    tableIndex.value = open.table;
    cursor.value = { row: isOnIt ? old.row : open.row, column: Math.min(old.column, open.view.columns.length - 1) };
  });
}
