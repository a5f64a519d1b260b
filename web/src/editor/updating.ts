// A newer copy of a table renews the rows, and keeps the layouts.

import { Refusal, pageProblem } from "../engine/ask";
import { attempt, notice } from "../parts/Notice";
import { files } from "../projects/files";
import { TABLE, extensionOf, nameOf, withoutExtension } from "../projects/paths";
import { word } from "../words/word";
import { edit } from "./edit";
import { game, openRow } from "./state";

/** A name without what a browser or a file manager adds to a second copy, such as ` (1)`. */
const plainName = (path: string): string =>
  (withoutExtension(nameOf(path)).replace(/ ?\(\d+\)$| \d+$/, "") + extensionOf(path)).toLowerCase();

/** The table of the open project that a file is a newer copy of. A workbook counts even after its sheets were copied. */
export function olderCopyOf(name: string): string | undefined {
  const tables = [...files.peek().keys()].filter((path) => TABLE.test(path) && !/^(art|templates)\//.test(path));
  return tables.find((path) => nameOf(path) === name) ?? tables.find((path) => plainName(path) === plainName(name));
}

/**
 * Returns the table that a file replaces: its older copy, or else the open table or the only one with its extension.
 */
function tableToReplace(name: string): string | undefined {
  const isOfKind = (path: string): boolean => extensionOf(path) === extensionOf(name);
  const open = game.value
    .peek()
    ?.tables.find((path) => isOfKind(path) && openRow.peek()?.view.name?.startsWith(nameOf(path)));
  const ofKind = [...files.peek().keys()].filter((path) => TABLE.test(path) && isOfKind(path));
  return olderCopyOf(name) ?? open ?? (ofKind.length === 1 ? ofKind[0] : undefined);
}

export async function updateRows(name: string, bytes: Uint8Array): Promise<void> {
  const path = tableToReplace(name);
  if (!path) {
    // `attempt` shows the refusal as a notice.
    await attempt(() => Promise.reject(new Refusal([pageProblem("no-table-of-kind", { file: name })])));
    return;
  }
  if (await edit({ type: "updateTable", path }, { attached: [[name, bytes]] })) {
    notice.value = { text: word("rowsUpdated", { file: name }) };
  }
}
