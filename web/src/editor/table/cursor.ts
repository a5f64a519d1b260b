// The table on show: the order of its rows, and the cells that are selected. Sorting and filtering change no file.

import { batch, computed, effect, signal } from "@preact/signals";

import type { TableChange } from "../../../generated/protocol";
import { projectId } from "../../projects/open";
import { nameOf } from "../../projects/paths";
import { language } from "../../words/word";
import { edit } from "../edit";
import { componentPlace, game, openRow, showPiece, tables } from "../state";

/** A row's place in the table, and a column's. */
export interface Cell {
  row: number;
  column: number;
}

export const tablePlace = signal(0);
export const filter = signal("");
export const sorting = signal<{ column: number; isDescending: boolean } | null>(null);
export const cursor = signal<Cell>({ row: 0, column: 0 });
/** The other corner of a range. */
export const anchor = signal<Cell | null>(null);

export const table = computed(() => tables.value.value?.[tablePlace.value] ?? tables.value.value?.[0]);

export const tableWarnings = computed(
  () => game.value.value?.warnings.filter(({ file }) => file && nameOf(file) === table.value?.name) ?? [],
);

/** The rows that are shown, from the top. */
export const order = computed(() => {
  const [rows, wanted, by] = [table.value?.rows ?? [], filter.value.trim().toLowerCase(), sorting.value];
  const places = rows.flatMap(({ cells }, row) =>
    cells.some((cell) => cell.toLowerCase().includes(wanted)) ? [row] : [],
  );
  if (!by) return places;
  const collator = new Intl.Collator(language.value, { numeric: true });
  const compare = (one: string, other: string): number =>
    (table.value?.columns[by.column]?.isNumeric && Number(one) - Number(other)) || collator.compare(one, other);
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
    columns: Array.from({ length: right - left + 1 }, (_, place) => left + place),
  };
});

/** A row and its piece select each other. */
export function goTo(cell: Cell, extendsRange = false): void {
  const piece = table.value?.rows[cell.row]?.piece ?? null;
  batch(() => {
    anchor.value = extendsRange ? (anchor.value ?? cursor.value) : null;
    cursor.value = cell;
    if (piece !== null) showPiece(piece);
  });
}

export function goBy(down: number, across: number, extendsRange = false): void {
  const within = (place: number, count: number): number => Math.min(Math.max(place, 0), count - 1);
  const row = order.value[within(order.value.indexOf(cursor.value.row) + down, order.value.length)];
  if (row !== undefined)
    goTo({ row, column: within(cursor.value.column + across, table.value?.columns.length ?? 1) }, extendsRange);
}

export function setFilter(text: string): void {
  filter.value = text;
  if (range.value.rows.length === 0) goBy(0, 0);
}

export function changeTable(change: TableChange): Promise<unknown> {
  return edit({ type: "table", table: tablePlace.value, change });
}

/** Pasted rows fill those on show from the cursor down, and then become new ones. One cell fills a whole range. */
export function paste(pasted: string[][]): Promise<unknown> {
  const { rows, columns } = range.value;
  if (rows.length === 0) return Promise.resolve();
  if (pasted.length === 1 && pasted[0].length === 1) return fillRange(pasted[0][0]);
  const [below, known] = [order.value.slice(order.value.indexOf(rows[0])), table.value?.rows.length ?? 0];
  const cells = pasted.flatMap((texts, line) =>
    texts.map((text, place): [number, number, string] => [
      below[line] ?? known + line - below.length,
      columns[0] + place,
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
    void [projectId.value, componentPlace.value];
    batch(() => {
      filter.value = "";
      sorting.value = anchor.value = null;
    });
  });
  const openPlace = computed(
    () => `${openRow.value?.table} ${openRow.value?.row} ${table.value?.rows.length} ${table.value?.columns.length}`,
  );
  effect(() => {
    void openPlace.value;
    const [open, old] = [openRow.peek(), cursor.peek()];
    if (!open) return;
    const isOnIt =
      open.table === tablePlace.peek() && open.view.rows[old.row]?.piece === open.view.rows[open.row].piece;
    tablePlace.value = open.table;
    cursor.value = { row: isOnIt ? old.row : open.row, column: Math.min(old.column, open.view.columns.length - 1) };
  });
}
