// The deck that the settings give, and the sheets that it takes.

import { computed, effect } from "@preact/signals";

import type { DeckView, Overview, Settings } from "../../generated/protocol";
import { ask } from "../engine/ask";
import { setLanguage } from "../words/word";
import { chosen } from "./address";
import { localLanguage } from "./locale";
import { Resource } from "./resource";
import { isDeckShown, printVersion, settings } from "./settings";

/** An answer with the settings that gave it, which its pictures must be asked with. */
export interface Asked<T> {
  answer: T;
  settings: Settings;
  version: string;
}

function whileShown<T>(question: (settings: Settings) => Promise<{ answer: T }>): Resource<Asked<T>> {
  return new Resource(() => {
    const asked = { settings: settings.value, version: printVersion.value };
    return isDeckShown.value ? async () => ({ ...asked, answer: (await question(asked.settings)).answer }) : null;
  });
}

export const overview = whileShown<Overview>((settings) => ask({ ask: "overview" }, settings));
export const sheetCount = whileShown((settings) => ask({ ask: "sheetCount" }, settings));
export const rules = whileShown((settings) => ask({ ask: "rules" }, settings));

export const deck = computed<DeckView | null>(() => overview.value.value?.answer.deck ?? null);

/** Returns a setting's effective value: the user's choice, or else the project's. */
export function effectiveSetting(name: string): string {
  return chosen.value[name] ?? deck.value?.settings[name] ?? "";
}

export function followDeck(): void {
  for (const resource of [overview, sheetCount, rules]) resource.follow();
  effect(() => setLanguage(chosen.value.lang ?? deck.value?.language ?? localLanguage));
}
