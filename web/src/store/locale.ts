// The language and the paper that a visitor most likely wants.

import { LANGUAGES } from "../words/languages";

/** The countries where Unicode's locale data has US Letter as the usual paper. */
const LETTER_REGIONS = ["BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"];

export const localLanguage: string =
  navigator.languages.map((tag) => tag.split("-")[0]).find((code) => code in LANGUAGES) ?? "en";

/** Only the first language counts, since a German Firefox lists `de, en-US, en`. */
function localRegion(): string {
  const [first = "en"] = navigator.languages;
  const withRegion = navigator.languages.find((tag) => tag.startsWith(`${first}-`));
  try {
    return new Intl.Locale(withRegion ?? first).maximize().region ?? "";
  } catch {
    return "";
  }
}

export const localPaper: string = LETTER_REGIONS.includes(localRegion()) ? "letter" : "a4";
