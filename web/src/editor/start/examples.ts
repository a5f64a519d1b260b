// The games that a designer can start from.

import { fromBase64, toText } from "../../base/bytes";
import { textOf } from "../../base/dom";
import { unpacked } from "../../base/packed";
import type { Files } from "../../engine/ask";
import { isSavedPage, originalFiles } from "../../projects/open";
import { gameFiles } from "./opening";

export interface Example {
  id: string;
  title: string;
  load: () => Promise<Files>;
}

/** Each example's files in Base64, by their paths. */
let packed: Promise<Record<string, Record<string, string>>> | undefined;

async function exampleFiles(id: string): Promise<Files> {
  packed ??= unpacked(textOf("examples")).then(
    (bytes) => JSON.parse(toText(new Uint8Array(bytes))) as Record<string, Record<string, string>>,
  );
  return new Map(Object.entries((await packed)[id]).map(([path, text]) => [path, fromBase64(text)]));
}

const example = (id: string, title: string): Example => ({ id, title, load: () => exampleFiles(id) });

/** A designer's page has that game alone. */
export const EXAMPLES: Example[] = isSavedPage
  ? [{ id: "original", title: document.title, load: originalFiles }]
  : [
      example("lantern-isles", "Lantern Isles"),
      example("moss-and-ember", "Moss & Ember"),
      example("playing-cards", "Playing Cards"),
      { id: "original", title: document.title, load: gameFiles },
    ];
