// Starts the page that is one file, whose engine is WebAssembly.

import { effect } from "@preact/signals";
import { render } from "preact";

import { setLanes } from "./base/lanes";
import { givePictures } from "./editor/edit";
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
import { changesUnderWay, files } from "./projects/files";
import { keepFolderInStep } from "./projects/folder";
import { keepSaving, projectId, restore } from "./projects/open";
import { ANY_PICTURE, TABLE } from "./projects/paths";
import { chosen } from "./store/address";
import { followDeck } from "./store/deck";
import { isDeckShown } from "./store/settings";

/** A dropped file must never take the page's place, as a browser would let it. */
function onDrop(event: DragEvent): void {
  const dropped = [...(event.dataTransfer?.files ?? [])];
  const isTaken = event.defaultPrevented && !(event.target instanceof Element && event.target.closest("#text-editor"));
  if (dropped.length === 0 || isTaken) return;
  event.preventDefault();
  const isProject = dropped.some(({ name }) => TABLE.test(name) || /\.(zip|html?)$/i.test(name));
  if (!isEditing.peek() || isProject) void attempt(() => openChosen(dropped));
  else if (tab.peek() !== "files" && dropped.every(({ name }) => ANY_PICTURE.test(name)))
    void givePictures(dropped, null);
  else void attempt(() => addFiles(dropped));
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
    setLanes(isDeckShown.value ? 2 : 1);
  });
  for (const follow of [followDeck, followEditor, followTable, keepSaving, keepFolderInStep]) follow();
  for (const resource of [rulebook, changes]) resource.follow();
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener(
    "beforeunload",
    (event) => isEditing.peek() && (trial.peek() || changesUnderWay.peek() > 0) && event.preventDefault(),
  );
  addEventListener("drop", onDrop);
  render(<Page />, document.getElementById("app") as HTMLElement);
  // The page reads as well in the system's font.
  loadTitleFont().catch(() => undefined);
  void attempt(restore);
}

// The script in the page's head has found out whether this browser can run the engine.
if (document.documentElement.classList.contains("able")) start();
