// The editor's frame: its tabs, the history's buttons, and what stands in the way of saving.

import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import { isTyping } from "../base/dom";
import { Icon, IconButton } from "../parts/Icon";
import { attempt, notice } from "../parts/Notice";
import { Problems } from "../parts/Problems";
import { Segments } from "../parts/Segments";
import { pendingChanges, redo, redoable, undo, undoable } from "../projects/files";
import { allowFolder, isFolderBehind } from "../projects/folder";
import { isUnsaved, record, pendingSaves } from "../projects/open";
import { downloadZip } from "../projects/saved-page";
import { choose } from "../store/address";
import { word, wordFor } from "../words/word";
import { Strip } from "./canvas/Strip";
import { Workbench } from "./canvas/Workbench";
import { GameTab } from "./GameTab";
import { PrintTab } from "./output/PrintTab";
import { PropertiesPanel } from "./properties/PropertiesPanel";
import { TABS, type Tab, game, tab, trial } from "./state";
import { TableTab } from "./table/TableTab";
import { FilesTab } from "./text/FilesTab";
import { RulesTab } from "./text/RulesTab";
import { ElementsPanel } from "./tree/ElementsPanel";

function DesignTab(): JSX.Element {
  return (
    <div class="tab design-tab">
      <ElementsPanel />
      <div class="middle">
        <Workbench />
        <Strip />
      </div>
      <PropertiesPanel />
    </div>
  );
}

const VIEWS: Record<Tab, () => JSX.Element | null> = {
  design: DesignTab,
  table: TableTab,
  game: GameTab,
  rules: RulesTab,
  files: FilesTab,
  print: PrintTab,
};

/** Binds the keys for undo and redo. A field keeps the browser's own undo while it has text that is not stored yet. */
function useHistoryKeys(): void {
  useEffect(() => {
    let typedIn: EventTarget | null = null;
    const onInput = ({ type, target }: Event): void => {
      typedIn = type === "input" ? target : null;
    };
    const onKeyDown = (event: KeyboardEvent): void => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
      if ((isTyping(event.target) && event.target === typedIn) || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      void attempt(key === "y" || event.shiftKey ? redo : undo);
    };
    const listening = new AbortController();
    for (const kind of ["input", "change"]) addEventListener(kind, onInput, { signal: listening.signal });
    addEventListener("keydown", onKeyDown, { signal: listening.signal });
    return () => listening.abort();
  }, []);
}

function SaveState(): JSX.Element {
  const folder = record.value?.folder;
  if (isUnsaved.value) {
    return (
      <button
        id="unsaved"
        type="button"
        class="alarm"
        title={word("unsaved")}
        onClick={() => void attempt(downloadZip)}
      >
        {word("unsavedShort")}
      </button>
    );
  }
  if (folder && isFolderBehind.value) {
    return (
      <button id="allow-folder" type="button" class="alarm" onClick={() => void attempt(allowFolder)}>
        {word("allowFolder", { name: folder.handle.name })}
      </button>
    );
  }
  const saved = folder ? word("savedInFolder", { name: folder.handle.name }) : word("savedInBrowser");
  const isBusy = pendingSaves.value + pendingChanges.value > 0 || Boolean(folder?.unwritten.length);
  return (
    <span id="saved" class="note" aria-busy={isBusy}>
      {trial.value ? word("editing") : saved}
    </span>
  );
}

function showTab(design: Tab): void {
  notice.value = null;
  choose({ design });
}

function Bar(): JSX.Element {
  const title = record.value?.title ?? "";
  return (
    <header id="bar">
      <button id="projects-open" type="button" class="quiet" onClick={() => choose({ design: "projects" })}>
        <Icon name="home" /> {word("projects")}
      </button>
      <h1 id="title">{title}</h1>
      <Segments
        id="tab"
        label={word("view")}
        value={tab.value}
        options={TABS.map((name) => [name, wordFor("tab", name)])}
        onChoose={showTab}
      />
      <div class="tools">
        <SaveState />
        <IconButton
          id="undo"
          icon="undo"
          label={word("undo")}
          isDisabled={undoable.value.length === 0}
          onClick={() => void attempt(undo)}
        />
        <IconButton
          id="redo"
          icon="redo"
          label={word("redo")}
          isDisabled={redoable.value.length === 0}
          onClick={() => void attempt(redo)}
        />
      </div>
    </header>
  );
}

export function Editor(): JSX.Element {
  useHistoryKeys();
  useSignalEffect(() => {
    document.title = record.value?.title ?? "";
  });
  const View = VIEWS[tab.value];
  const errors = tab.value === "print" || tab.value === "rules" ? [] : game.problems.value;
  return (
    <div id="editor">
      <Bar />
      <main>
        <View />
        <div id="broken" class="errors" role="alert" tabIndex={errors.length > 0 ? 0 : undefined}>
          <Problems problems={errors} />
        </div>
      </main>
    </div>
  );
}
