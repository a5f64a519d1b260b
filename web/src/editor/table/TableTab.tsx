// The table, beside the piece that its row gives.

import type { JSX } from "preact";

import type { TableView } from "../../../generated/protocol";
import { FileButton } from "../../parts/FileButton";
import { Icon, IconButton } from "../../parts/Icon";
import { attempt } from "../../parts/Notice";
import { Problems } from "../../parts/Problems";
import { askForText } from "../../parts/Question";
import { readChosen } from "../../projects/paths";
import { revision } from "../../store/settings";
import { word } from "../../words/word";
import { ComponentMenu, Workbench } from "../canvas/Workbench";
import { debouncedRevision, game, tables } from "../state";
import { updateRows } from "../updating";
import { changeTable, cursor, filter, goTo, range, setFilter, table, tableIndex, tableWarnings } from "./cursor";
import { Grid } from "./Grid";

/** Goes to a cell that an edit has just made. */
async function goToNew(row: number, column: number): Promise<void> {
  debouncedRevision.value = revision.value;
  await Promise.all([game.settled(), tables.settled()]);
  filter.value = "";
  goTo({ row, column });
  document.getElementById("grid")?.focus();
}

function Tools({ view }: { view: TableView }): JSX.Element {
  const { row, column } = cursor.value;
  const addRow = async (original: number | null): Promise<void> => {
    if (await changeTable({ type: "addRow", name: word("newRow"), original })) {
      await goToNew(original === null ? view.rows.length : original + 1, 0);
    }
  };
  const addColumn = async (): Promise<void> => {
    const header = await askForText(word("addColumn"), word("name"));
    if (header && (await changeTable({ type: "addColumn", header }))) await goToNew(row, view.columns.length);
  };
  const renameColumn = async (): Promise<void> => {
    const header = await askForText(word("renameColumn"), word("name"), view.columns[column].header);
    if (header) await changeTable({ type: "renameColumn", column, header });
  };
  return (
    <>
      <div class="tools" role="group" aria-label={word("row")}>
        <button id="add-row-below" type="button" aria-label={word("addRow")} onClick={() => void addRow(null)}>
          <Icon name="plus" /> {word("row")}
        </button>
        <IconButton id="duplicate-row" icon="copy" label={word("duplicateRow")} onClick={() => void addRow(row)} />
        <IconButton
          id="remove-row"
          icon="trash"
          label={word("removeRows")}
          onClick={() => void changeTable({ type: "removeRows", rows: range.value.rows })}
        />
      </div>
      <div class="tools" role="group" aria-label={word("column")}>
        <button id="new-column" type="button" aria-label={word("addColumn")} onClick={() => void addColumn()}>
          <Icon name="plus" /> {word("column")}
        </button>
        <IconButton id="rename-column" icon="text" label={word("renameColumn")} onClick={() => void renameColumn()} />
        <IconButton
          id="remove-column"
          icon="trash"
          label={word("removeColumn")}
          onClick={() => void changeTable({ type: "removeColumn", column })}
        />
      </div>
    </>
  );
}

function TableMenu(): JSX.Element | null {
  const views = tables.value.value ?? [];
  if (views.length < 2) return null;
  const onChange = (index: number): void => {
    tableIndex.value = index;
    goTo({ row: 0, column: 0 });
  };
  return (
    <select
      aria-label={word("tab.table")}
      value={tableIndex.value}
      onChange={(event) => onChange(Number(event.currentTarget.value))}
    >
      {views.map(({ name }, index) => (
        <option key={index} value={index}>
          {name ?? word("dealtRows")}
        </option>
      ))}
    </select>
  );
}

export function TableTab(): JSX.Element {
  const view = table.value;
  const update = async (chosen: File[]): Promise<void> => {
    const files = await attempt(() => readChosen(chosen));
    for (const [name, bytes] of files ?? []) await updateRows(name, bytes);
  };
  return (
    <div class="tab table-tab">
      <section class="sheet-room" aria-label={word("tab.table")}>
        <div class="toolbar">
          <ComponentMenu />
          <TableMenu />
          {view?.name && <Tools view={view} />}
          <input
            id="filter"
            type="search"
            value={filter.value}
            placeholder={word("filter")}
            aria-label={word("filter")}
            onInput={(event) => setFilter(event.currentTarget.value)}
          />
        </div>
        {view && <Grid view={view} />}
        {tableWarnings.value.length > 0 && (
          <div id="table-warnings" class="footnote" tabIndex={0}>
            <div>
              <Problems problems={tableWarnings.value} isBrief />
            </div>
          </div>
        )}
        <div class="footnote">
          <span>{view && word(view.name ? "tableHelp" : "problem.rows-are-dealt")}</span>
          {view?.name && (
            <FileButton id="update-table" class="link" onFiles={(chosen) => void update(chosen)}>
              {word("updateTable")}
            </FileButton>
          )}
        </div>
      </section>
      <Workbench />
    </div>
  );
}
