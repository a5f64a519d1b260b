// The browser's history. Settings live in the address, so a reload, Back and a link all keep them.
// An open dialog is a step too, so that Back closes it.

import { signal } from "@preact/signals";

import type { Settings } from "../../generated/protocol";

/** What a step of the history holds beside its address. */
interface Step {
  project: string;
  isDialog?: boolean;
}

/** Returns whether a setting changes only how things are shown, and not what prints. */
export function isViewSetting(name: string): boolean {
  return ["vision", "design", "view"].includes(name) || name.startsWith("show-");
}

export function filterSettings(settings: Settings, isWanted: (name: string) => boolean): Settings {
  return Object.fromEntries(Object.entries(settings).filter(([name]) => isWanted(name)));
}

const fromAddress = (): Settings => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** The settings that the user has chosen. */
export const chosen = signal(fromAddress());

/** How to close each open dialog. */
const dialogs: (() => void)[] = [];
/** The steps that wait while the browser goes back, which takes it a moment. */
let waiting: (() => void)[] | null = null;
/** The id of the project that the settings belong to. */
let project = "";
/** The field that was last typed in, since all typing in one field is one step. */
let typedName = "";

const currentStep = (): Step | null => history.state as Step | null;

/** Runs a change to the history, or postpones it while the browser is going back. */
function inHistory(step: () => void): void {
  if (waiting) {
    waiting.push(step);
    return;
  }
  try {
    step();
  } catch {
    // Some browsers ration changes of address. The setting holds without one.
  }
}

function writeAddress(method: "pushState" | "replaceState"): void {
  const address = `#${new URLSearchParams(chosen.peek())}`;
  inHistory(() => {
    const step: Step = { project, isDialog: method === "replaceState" && currentStep()?.isDialog };
    history[method](step, "", address);
  });
}

/** A project's settings take the place of all that was chosen, without a step to go back to. */
export function replaceChosen(id: string, settings: Settings): void {
  project = id;
  chosen.value = settings;
  writeAddress("replaceState");
}

/** Changes settings. An empty value restores the default. Consecutive changes with the same `typed` are one step. */
export function choose(changes: Settings, typed = ""): void {
  chosen.value = Object.fromEntries(Object.entries({ ...chosen.peek(), ...changes }).filter(([, value]) => value));
  writeAddress(typed && typed === typedName ? "replaceState" : "pushState");
  typedName = typed;
}

/** Adds a history step for a dialog. Returns the function to call once the dialog is closed. */
export function enterDialog(close: () => void): () => void {
  dialogs.push(close);
  inHistory(() => history.pushState({ project, isDialog: true } satisfies Step, ""));
  return () => {
    if (!dialogs.includes(close)) return;
    dialogs.splice(dialogs.indexOf(close), 1);
    inHistory(() => {
      if (!currentStep()?.isDialog) return;
      waiting = [];
      history.back();
    });
  };
}

addEventListener("popstate", () => {
  typedName = "";
  const steps = waiting;
  waiting = null;
  if (steps) {
    steps.forEach(inHistory);
    writeAddress("replaceState");
  } else if (dialogs.length > 0) {
    dialogs.pop()?.();
  } else if ((currentStep()?.project ?? project) !== project) {
    // Another project's settings must not become this one's.
    replaceChosen(project, {
      ...filterSettings(chosen.peek(), (name) => !isViewSetting(name)),
      ...filterSettings(fromAddress(), isViewSetting),
    });
  } else {
    chosen.value = fromAddress();
  }
});
