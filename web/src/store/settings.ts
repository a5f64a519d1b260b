// The settings as the engine gets them, and what else decides what it shows.

import { computed, signal } from "@preact/signals";

import type { Settings } from "../../generated/protocol";
import { chosen, isOfView, only } from "./address";
import { localLanguage, localPaper } from "./locale";

/** Counts the changes of the project's files. */
export const revision = signal(0);
/** A game that came with the page is shown in the visitor's language. One's own is shown as it is written. */
export const isTranslatedUnasked = signal(false);
/** The deck and its sheets are worked out only while they are on show. */
export const isDeckShown = signal(false);

// As text, the settings are the same until one of them really changes.
const settingsText = computed(() => {
  const local = { "local-paper": localPaper, ...(isTranslatedUnasked.value && { lang: localLanguage }) };
  return JSON.stringify({ ...local, ...only(chosen.value, (name) => !isOfView(name)) });
});

export const settings = computed(() => JSON.parse(settingsText.value) as Settings);

/** Changes whenever anything that prints may have. */
export const printVersion = computed(() => `${revision.value} ${settingsText.value}`);

export const isOn = (value: string | undefined): boolean => value === "true" || value === "1";
