// The engine's problems in the page's language.

import type { ProblemView } from "../../generated/protocol";
import { type Word, isWord, word } from "./word";

/** For each setting, the word that explains which values it accepts. */
const ADVICE: Record<string, Word> = {
  margin: "advice.length",
  gap: "advice.length",
  bleed: "advice.length",
  thickness: "advice.length",
  card: "advice.size",
  sleeve: "advice.size",
  dpi: "advice.count",
  copies: "advice.count",
  seed: "advice.seed",
  quality: "advice.quality",
  "back-offset": "advice.offset",
  "max-size": "advice.fileSize",
};

/** Returns a problem's translation, or `null` if only the engine has words for it, as for a mistake in a layout. */
export function translated(
  { code, arguments: values, file }: ProblemView,
  limits: Record<string, [number, number]> = {},
): string | null {
  if (code === "bad-setting") {
    const [least, most] = limits[values.key] ?? [0, 0];
    return `${word("problem.bad-setting", values)} ${word(ADVICE[values.key] ?? "advice.choice", { least, most })}`;
  }
  const key = `problem.${code}`;
  return isWord(key) && !file ? word(key, values) : null;
}
