// Finds a word in the page's language, and fills it in.

import { signal } from "@preact/signals";

import type { Words } from "./en";
import { LANGUAGES } from "./languages";

export type Word = keyof Words;
type Values = Record<string, string | number>;

export const language = signal("en");

export function setLanguage(code: string): void {
  language.value = document.documentElement.lang = code in LANGUAGES ? code : "en";
}

export function formatNumber(number: number): string {
  return number.toLocaleString(language.value, { maximumFractionDigits: 2 });
}

/** A text with `|` in it has a form for one, perhaps one for a few, and one for any other `count`. */
function pluralForm(text: string, count: string | number | undefined): string {
  const forms = text.split("|");
  const category = typeof count === "number" ? new Intl.PluralRules(language.value).select(count) : "other";
  if (category === "one") return forms[0];
  if (category === "few") return forms[1] ?? forms[0];
  return forms[forms.length - 1];
}

export function word(key: Word, values: Values = {}): string {
  const text = pluralForm(LANGUAGES[language.value][key], values.count);
  return text.replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = values[name] ?? "";
    return typeof value === "number" ? formatNumber(value) : value;
  });
}

export function isWord(key: string): key is Word {
  return key in LANGUAGES.en;
}

/** The word for something that the engine names, or that name itself if the page has none. */
export function wordFor(group: string, name: string): string {
  const key = `${group}.${name}`;
  return isWord(key) ? word(key) : name;
}

/**
 * Returns a language's name in that language, or the code itself, since a language file's name need not be a real code.
 */
export function languageName(code: string): string {
  try {
    const name = new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
    return name.charAt(0).toUpperCase() + name.slice(1);
  } catch {
    return code;
  }
}
