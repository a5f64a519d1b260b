// Saves a copy of this page with a designer's game inside, and reads the game back from such a copy.

import type { Settings } from "../../generated/protocol";
import { fromBase64, toBytes, toDataUrl, toText } from "../base/bytes";
import { download } from "../base/dom";
import { Refusal, ask, pageProblem, existingFiles } from "../engine/ask";
import { settings } from "../store/settings";
import { randomId } from "./database";
import { withoutExtension } from "./paths";

/** The page as it was loaded. */
const pristine = document.documentElement.cloneNode(true) as HTMLElement;

export async function downloadZip(): Promise<void> {
  const { files } = await ask({ ask: "zip", isForPlayers: false }, settings.peek());
  for (const [name, bytes] of existingFiles(files)) download(name, bytes);
}

/** Players get the whole game as it is dealt now, in their own language and on their own paper. */
export async function downloadPage(title: string): Promise<void> {
  const [[name, zip]] = existingFiles((await ask({ ask: "zip", isForPlayers: true }, settings.peek())).files);
  const copy = pristine.cloneNode(true) as HTMLElement;
  const part = (selector: string): HTMLElement => copy.querySelector(selector) as HTMLElement;
  copy.removeAttribute("class");
  part("title").textContent = title;
  part("#examples").textContent = "";
  part("#project").textContent = (await toDataUrl(zip)).split(",")[1];
  part("#project").dataset.id = randomId();
  download(`${withoutExtension(name)}.html`, toBytes(`<!doctype html>\n${copy.outerHTML}`));
}

/** Returns the zip inside a saved page, and the settings that a page from an earlier release has beside it. */
export function readSavedPage(name: string, bytes: Uint8Array): { zip: Uint8Array; settings: Settings } {
  const [, attributes = "", packed] = /<script id="project"([^>]*)>([A-Za-z0-9+/=]+)<\//.exec(toText(bytes)) ?? [];
  if (!packed) throw new Refusal([pageProblem("no-game-in-page", { file: name })]);
  const switches = /data-switches="([^"]*)"/.exec(attributes)?.[1].replaceAll("&amp;", "&");
  return { zip: fromBase64(packed), settings: Object.fromEntries(new URLSearchParams(switches)) };
}
