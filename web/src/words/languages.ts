// The page's own words, with one file for each language. All but the English are model-translated.

import { de } from "./de";
import { type Words, en } from "./en";
import { es } from "./es";
import { fr } from "./fr";
import { nl } from "./nl";
import { pl } from "./pl";

export const LANGUAGES: Record<string, Words> = { en, de, es, fr, nl, pl };
