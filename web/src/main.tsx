// Starts the single-file page, whose engine is WebAssembly.

import { effect } from "@preact/signals";
import { render } from "preact";

import { setMaxBackgroundJobs } from "./base/background";
import { assignPictures } from "./editor/edit";
import { changes } from "./editor/output/ChangesSection";
import { openChosen } from "./editor/start/opening";
import { followEditor, isEditing, tab, trial } from "./editor/state";
import { followTable } from "./editor/table/cursor";
import { addFiles, openFile } from "./editor/text/file-actions";
import { rulebook } from "./editor/text/RulesTab";
import { connect } from "./engine/ask";
import { WorkerEngine } from "./engine/worker-engine";
import { Page } from "./Page";
import { attempt } from "./parts/Notice";
import { goToLine } from "./parts/Problems";
import { loadTitleFont } from "./player/Player";
import { pendingChanges, files } from "./projects/files";
import { keepFolderInSync } from "./projects/folder";
import { keepSaving, projectId, restore } from "./projects/open";
import { ANY_PICTURE, TABLE } from "./projects/paths";
import { chosen } from "./store/address";
import { followDeck } from "./store/deck";
import { isDeckShown } from "./store/settings";

/** Handles files that no view has taken. Otherwise the browser would open a dropped file in place of the page. */
function onDrop(event: DragEvent): void {
  const dropped = [...(event.dataTransfer?.files ?? [])];
  // The text editor cancels a drop only to keep the file from being pasted, so its drops are still handled here.
  const isTaken = event.defaultPrevented && !(event.target instanceof Element && event.target.closest("#text-editor"));
  if (dropped.length === 0 || isTaken) return;
  event.preventDefault();
  const isProject = dropped.some(({ name }) => TABLE.test(name) || /\.(zip|html?)$/i.test(name));
  if (!isEditing.peek() || isProject) {
    void attempt(() => openChosen(dropped));
  } else if (tab.peek() !== "files" && dropped.every(({ name }) => ANY_PICTURE.test(name))) {
    void assignPictures(dropped, null);
  } else {
    void attempt(() => addFiles(dropped));
  }
}

function start(): void {
  const engine = new WorkerEngine(() => files.peek());
  connect(engine.send);
  engine.start();
  effect(() => {
    isDeckShown.value =
      projectId.value !== undefined && (isEditing.value ? tab.value === "print" : !chosen.value.design);
    goToLine.value = isEditing.value ? openFile : null;
    // While designing, an edit should find the engine as idle as can be.
    setMaxBackgroundJobs(isDeckShown.value ? 2 : 1);
  });
  followDeck();
  followEditor();
  followTable();
  keepSaving();
  keepFolderInSync();
  for (const resource of [rulebook, changes]) resource.follow();
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("beforeunload", (event) => {
    if (isEditing.peek() && (trial.peek() || pendingChanges.peek() > 0)) event.preventDefault();
  });
  addEventListener("drop", onDrop);
  render(<Page />, document.getElementById("app") as HTMLElement);
  // If the font fails to load, the system's font will do.
  loadTitleFont().catch(() => undefined);
  void attempt(restore);
}

// The script in the page's head has found out whether this browser can run the engine.
if (document.documentElement.classList.contains("able")) start();
