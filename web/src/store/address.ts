// The browser's history. Settings live in the address, so a reload, Back and a link all keep them.
// An open dialog is a step too, so that Back closes it.

import { signal } from "@preact/signals";

import type { Settings } from "../../generated/protocol";

/** What a step of the history holds beside its address. */
interface Step {
  project: string;
  isDialog?: boolean;
}

/** These change how things are shown, and not what prints. */
export function isOfView(name: string): boolean {
  return ["vision", "design", "view"].includes(name) || name.startsWith("show-");
}

export function only(settings: Settings, isWanted: (name: string) => boolean): Settings {
  return Object.fromEntries(Object.entries(settings).filter(([name]) => isWanted(name)));
}

const fromAddress = (): Settings => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** All that the user has chosen. */
export const chosen = signal(fromAddress());

/** How to close each open dialog. */
const dialogs: (() => void)[] = [];
/** The steps that wait while the browser goes back, which takes it a moment. */
let waiting: (() => void)[] | null = null;
/** The project that the settings are of. */
let project = "";
/** Typing in one field is one step. */
let typedName = "";

const currentStep = (): Step | null => history.state as Step | null;

function inHistory(step: () => void): void {
  if (waiting) return void waiting.push(step);
  try {
    step();
  } catch {
    // Some browsers ration changes of address. The setting holds without one.
  }
}

function writeAddress(method: "pushState" | "replaceState"): void {
  const address = `#${new URLSearchParams(chosen.peek())}`;
  inHistory(() =>
    history[method](
      { project, isDialog: method === "replaceState" && currentStep()?.isDialog } satisfies Step,
      "",
      address,
    ),
  );
}

/** A project's settings take the place of all that was chosen, without a step to go back to. */
export function replaceChosen(id: string, settings: Settings): void {
  project = id;
  chosen.value = settings;
  writeAddress("replaceState");
}

/** An empty value is the default. With `typed`, changes of that name that follow each other are one step. */
export function choose(changes: Settings, typed = ""): void {
  chosen.value = Object.fromEntries(Object.entries({ ...chosen.peek(), ...changes }).filter(([, value]) => value));
  writeAddress(typed && typed === typedName ? "replaceState" : "pushState");
  typedName = typed;
}

/** Returns the function to call once the dialog is closed. */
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
    replaceChosen(project, { ...only(chosen.peek(), (name) => !isOfView(name)), ...only(fromAddress(), isOfView) });
  } else {
    chosen.value = fromAddress();
  }
});
