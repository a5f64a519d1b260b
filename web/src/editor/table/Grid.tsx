// The rows as a grid. Only those in sight are in the document.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import type { TableView } from "../../../generated/protocol";
import { classes } from "../../base/dom";
import { Icon } from "../../parts/Icon";
import { word } from "../../words/word";
import { problemsByPiece, tables } from "../state";
import { CellEditor, focusGrid, idOf, pendingTexts, textOf, typing } from "./CellEditor";
import { fromClipboard, toClipboard } from "./clipboard";
import { cursor, fillRange, goBy, goTo, order, paste, range, sorting, tableWarnings } from "./cursor";

const ROW_PIXELS = 32;
const SPARE_ROWS = 8;
const PAGE_ROWS = 10;
/** The limits of a column's width, in letters. */
const MIN_COLUMN_LETTERS = 7;
const MAX_COLUMN_LETTERS = 38;
const MOVES: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-PAGE_ROWS, 0],
  PageDown: [PAGE_ROWS, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

function onKey(event: KeyboardEvent, view: TableView): void {
  const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
  if (event.target !== event.currentTarget) return;
  // AltGr counts as Ctrl and Alt together, and types letters.
  const isLetter = [...key].length === 1 && !metaKey && (!ctrlKey || altKey);
  if (key in MOVES) goBy(...MOVES[key], shiftKey);
  else if (range.value.rows.length === 0) return;
  else if (key === "Delete" || key === "Backspace") void fillRange("");
  else if (key === "Enter" || key === "F2") typing.value = { ...cursor.value, text: textOf(view, cursor.value) };
  else if (isLetter || key === "Dead") typing.value = { ...cursor.value, text: isLetter ? key : "" };
  else return;
  event.preventDefault();
}

function Header({ view }: { view: TableView }): JSX.Element {
  const by = sorting.value;
  // Clicks on a header cycle through ascending, descending and unsorted.
  const sort = (column: number): void => {
    if (by?.column !== column) sorting.value = { column, isDescending: false };
    else if (by.isDescending) sorting.value = null;
    else sorting.value = { column, isDescending: true };
  };
  const direction = by?.isDescending ? "descending" : "ascending";
  return (
    <div role="row" class="head" aria-rowindex={1}>
      <div role="columnheader">
        <span class="unseen">{word("row")}</span>
      </div>
      {view.columns.map(({ header }, column) => (
        <div key={column} role="columnheader" aria-sort={by?.column === column ? direction : undefined}>
          <button type="button" title={word("sort")} onClick={() => sort(column)}>
            <span>{header}</span>
            {by?.column === column && <Icon name={by.isDescending ? "down" : "up"} />}
          </button>
        </div>
      ))}
    </div>
  );
}

function Row({ view, row, position }: { view: TableView; row: number; position: number }): JSX.Element {
  const { piece, number } = view.rows[row];
  const isInRange = range.value.rows.includes(row);
  const isFaulty =
    (piece !== null && problemsByPiece.value.has(piece)) || tableWarnings.value.some(({ line }) => line === number);
  const cell = ({ header, isNumeric }: TableView["columns"][number], column: number): JSX.Element => {
    const thisCell = { row, column };
    const typed = typing.value;
    const isCursor = cursor.value.row === row && cursor.value.column === column;
    const onPointerDown = (event: PointerEvent): void => {
      if (event.target instanceof HTMLTextAreaElement) return;
      focusGrid();
      // A finger cannot double-click, so it taps a second time.
      if (isCursor && event.pointerType === "touch") typing.value = { ...thisCell, text: textOf(view, thisCell) };
      goTo(thisCell, event.shiftKey);
    };
    return (
      <div
        key={column}
        id={idOf(thisCell)}
        role="gridcell"
        class={classes({ cursor: isCursor, number: isNumeric })}
        aria-selected={isInRange && range.value.columns.includes(column)}
        onPointerDown={onPointerDown}
        onDblClick={() => (typing.value ??= { ...thisCell, text: textOf(view, thisCell) })}
      >
        <span>{textOf(view, thisCell)}</span>
        {typed?.row === row && typed.column === column && <CellEditor cell={typed} header={header} />}
      </div>
    );
  };
  return (
    <div
      role="row"
      aria-rowindex={position + 2}
      class={classes({ current: cursor.value.row === row })}
      style={{ top: `${(position + 1) * ROW_PIXELS}px` }}
    >
      <div role="rowheader">
        {isFaulty && <Icon name="warning" />}
        {number}
      </div>
      {view.columns.map(cell)}
    </div>
  );
}

/** Handles copy, cut and paste. A browser sends these events to the document unless a text field has the focus. */
function useClipboard(view: TableView): void {
  useLayoutEffect(() => {
    const onClipboard = (event: ClipboardEvent): void => {
      if (document.activeElement?.id !== "grid") return;
      event.preventDefault();
      const { rows, columns } = range.value;
      if (event.type === "paste") {
        void paste(fromClipboard(event.clipboardData?.getData("text/plain") ?? ""));
        return;
      }
      event.clipboardData?.setData(
        "text/plain",
        toClipboard(rows.map((row) => columns.map((column) => textOf(view, { row, column })))),
      );
      if (event.type === "cut") void fillRange("");
    };
    const kinds = ["copy", "cut", "paste"] as const;
    for (const kind of kinds) document.addEventListener(kind, onClipboard);
    return () => kinds.forEach((kind) => document.removeEventListener(kind, onClipboard));
  }, [view]);
}

export function Grid({ view }: { view: TableView }): JSX.Element {
  const [top, setTop] = useState(0);
  useClipboard(view);
  useLayoutEffect(() => {
    pendingTexts.value = new Map();
  }, [tables.value.value]);
  useLayoutEffect(
    () => document.getElementById(idOf(cursor.value))?.scrollIntoView({ block: "nearest", inline: "nearest" }),
    [cursor.value],
  );
  const first = top / ROW_PIXELS - SPARE_ROWS;
  const last = (top + innerHeight) / ROW_PIXELS + SPARE_ROWS;
  const width = (header: string, column: number): string => {
    const minLetters = Math.max(MIN_COLUMN_LETTERS, header.length + 2);
    const letters = view.rows.reduce((longest, { cells }) => Math.max(longest, cells[column].length), minLetters);
    return `${Math.min(MAX_COLUMN_LETTERS, letters) + 2}ch`;
  };
  const style = {
    "--columns": view.columns.map(({ header }, column) => width(header, column)).join(" "),
    "--row": `${ROW_PIXELS}px`,
  };
  return (
    <div
      id="grid"
      role="grid"
      tabIndex={0}
      style={style}
      aria-label={view.name ?? word("tab.table")}
      aria-multiselectable
      aria-rowcount={order.value.length + 1}
      aria-activedescendant={order.value.includes(cursor.value.row) ? idOf(cursor.value) : undefined}
      onKeyDown={(event) => onKey(event, view)}
      onScroll={(event) => setTop(event.currentTarget.scrollTop)}
    >
      <div role="rowgroup" style={{ height: `${(order.value.length + 3) * ROW_PIXELS}px` }}>
        <Header view={view} />
        {order.value.map((row, position) => {
          const isRendered = (position >= first && position <= last) || row === cursor.value.row;
          return isRendered && <Row key={row} view={view} row={row} position={position} />;
        })}
      </div>
    </div>
  );
}
