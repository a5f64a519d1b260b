// The control for a key that is worked out for each piece.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { ColumnView, Edit, LookupView } from "../../../generated/protocol";
import { word } from "../../words/word";
import { edit, preview, setKeyEdit } from "../edit";
import { columns, openRow } from "../state";
import type { Slot } from "./controls";
import { asText, soleColumn } from "./formulas";
import { ColorInput, TextInput } from "./inputs";
import { PicturePicker } from "./PicturePicker";

/** In a lookup, this stands for every value that is not listed. */
const ANY_OTHER = "*";

/** The open piece's cell in a column, and the edit that changes it. `null` if its row cannot be edited. */
function cellOf({ field }: ColumnView): { text: string; editFor: (text: string) => Edit } | null {
  const { view, table = 0, row = 0 } = openRow.value ?? {};
  const column = view?.columns.findIndex((other) => other.field === field) ?? -1;
  if (!view?.name || column < 0) return null;
  return {
    text: view.rows[row].cells[column],
    editFor: (text) => ({ type: "table", table, change: { type: "setCells", cells: [[row, column, text]] } }),
  };
}

function IconChoice({
  id,
  name,
  onChoose,
}: {
  id: string;
  name: string;
  onChoose: (name: string) => void;
}): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button id={id} type="button" class="clipped" onClick={() => setOpen(true)}>
        {name || word("choose")}
      </button>
      {isOpen && (
        <PicturePicker onChoose={(value) => onChoose(value.replace(/^icon:/, ""))} onClose={() => setOpen(false)} />
      )}
    </>
  );
}

const isIcon = ({ value }: Slot): boolean => asText(value).startsWith("icon:");

function Cell({ slot, column }: { slot: Slot; column: ColumnView }): JSX.Element | null {
  const cell = cellOf(column);
  if (!cell || (slot.declared.field === "picture" && !isIcon(slot))) return null;
  const id = `${slot.id}-cell`;
  const typed = {
    id,
    value: cell.text,
    onCommit: (text: string) => edit(cell.editFor(text)),
    onPreview: (text: string) => preview(cell.editFor(text)),
  };
  return (
    <div class="entry wide" key={openRow.value?.row}>
      <label for={id}>{word("onThisPiece")}</label>
      {isIcon(slot) ? (
        <IconChoice id={id} name={cell.text} onChoose={(name) => void typed.onCommit(name)} />
      ) : (
        <TextInput {...typed} isLong={slot.declared.field === "text"} />
      )}
    </div>
  );
}

function Lookup({ slot, lookup: { field, key, entries } }: { slot: Slot; lookup: LookupView }): JSX.Element {
  const entry = ([value, gives]: [string, string], index: number): JSX.Element => {
    const id = `${slot.id}-${index}`;
    const label = value === ANY_OTHER ? word("anyOther") : value;
    const editFor = (text: string): Edit => ({ type: "setLookup", field, value, key, gives: text });
    const typed = {
      id,
      value: gives,
      onCommit: (text: string) => edit(editFor(text)),
      onPreview: (text: string) => preview(editFor(text)),
    };
    const plain = isIcon(slot) ? (
      <IconChoice id={id} name={gives} onChoose={(name) => void typed.onCommit(name)} />
    ) : (
      <TextInput {...typed} />
    );
    return (
      <div key={value} class="entry">
        <label for={id}>{label}</label>
        {slot.declared.field === "color" ? <ColorInput {...typed} label={label} /> : plain}
      </div>
    );
  };
  return <>{entries.map(entry)}</>;
}

export function Formula({ slot, label }: { slot: Slot; label: string }): JSX.Element {
  const editFor = (text: string): Edit => setKeyEdit(slot.path, slot.declared.name, text || null, true);
  return (
    <div class="entry wide formula">
      <TextInput
        id={`${slot.id}-formula`}
        label={`${label}: ${word("formula")}`}
        value={asText(slot.value)}
        isLong
        onCommit={(text) => edit(editFor(text))}
        onPreview={(text) => preview(editFor(text))}
      />
    </div>
  );
}

/** What a computed value comes from, in a few words. */
export function sourceOf(slot: Slot, lookup: LookupView | null): string {
  const column = soleColumn(slot.value);
  if (column) return word("fromColumn", { name: column.header });
  return lookup ? word("byColumn", { name: headerOf(lookup.field) }) : word("computed");
}

const headerOf = (field: string): string => columns.value.find((column) => column.field === field)?.header ?? field;

/** What can be changed of a computed value without touching its formula. */
export function Sources({ slot, lookup }: { slot: Slot; lookup: LookupView | null }): JSX.Element | null {
  const column = soleColumn(slot.value);
  if (column) return <Cell slot={slot} column={column} />;
  return lookup && <Lookup slot={slot} lookup={lookup} />;
}
