// The settings as the engine gets them, and what else decides what it shows.

import { computed, signal } from "@preact/signals";

import type { Settings } from "../../generated/protocol";
import { chosen, isViewSetting, filterSettings } from "./address";
import { localLanguage, localPaper } from "./locale";

/** Counts the changes of the project's files. */
export const revision = signal(0);
/** Whether the game defaults to the visitor's language. The page's own game does, and a user's project does not. */
export const usesVisitorLanguage = signal(false);
/** The deck and its sheets are worked out only while they are on show. */
export const isDeckShown = signal(false);

// As text, the settings are the same until one of them really changes.
const settingsText = computed(() => {
  const local = { "local-paper": localPaper, ...(usesVisitorLanguage.value && { lang: localLanguage }) };
  return JSON.stringify({ ...local, ...filterSettings(chosen.value, (name) => !isViewSetting(name)) });
});

export const settings = computed(() => JSON.parse(settingsText.value) as Settings);

/** A text that changes whenever anything that prints may have changed. */
export const printVersion = computed(() => `${revision.value} ${settingsText.value}`);

export const isOn = (value: string | undefined): boolean => value === "true" || value === "1";
