// Suggests keys and their values from the schemas, and the table's columns inside `{{ }}`.

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";

import deckSchema from "../../../../templates/schemas/deck.json";
import { DECK_FILE } from "../../projects/paths";
import { BOX_KEYS, ELEMENT_KEYS, type Key, LAYOUT_KEYS, keysOf } from "../properties/schema";
import { columns } from "../state";

const WORD = /[\p{L}\p{N}_-]*$/u;

/** The header of the table that a place lies in. It is empty at the top of the file. */
function headerAt({ state, pos }: CompletionContext): string {
  return [...state.sliceDoc(0, pos).matchAll(/^\s*\[+([^\]\n]+)\]/gm)].at(-1)?.[1] ?? "";
}

function keysAt(path: string, header: string, line: string): Key[] {
  if (path.toLowerCase() === DECK_FILE) {
    const { properties } = deckSchema;
    const tables: Record<string, Key[]> = {
      "": keysOf(properties),
      print: keysOf(properties.print.properties),
      rulebook: keysOf(properties.rulebook.properties),
    };
    const isComponent = /^component\.[^.]+$/.test(header);
    return tables[header] ?? (isComponent ? keysOf(properties.component.additionalProperties.properties) : []);
  }
  if (!path.includes("layouts/")) return [];
  if (/\bbox\s*=\s*\{[^}]*$|\bbox\.[\w-]*$/.test(line) || header.endsWith(".box")) {
    return BOX_KEYS.map((key) => ({ ...key, name: key.name.slice("box.".length) }));
  }
  return header ? ELEMENT_KEYS : LAYOUT_KEYS;
}

function optionsAt(path: string, context: CompletionContext, line: string): Completion[] {
  if (/\{\{[^}]*$|^\s*(when|each)\s*=\s*["']/.test(line)) {
    return columns.peek().map(({ reference, header }) => ({ label: reference, detail: header }));
  }
  const keys = keysAt(path, headerAt(context), line);
  const valueOf = /([\w-]+)\s*=\s*["'][\w-]*$/.exec(line)?.[1];
  if (valueOf) return (keys.find(({ name }) => name === valueOf)?.choices ?? []).map((label) => ({ label }));
  return /(^\s*|[{,]\s*|\bbox\.)[\w-]*$/.test(line)
    ? keys.map(({ name, description }) => ({ label: name, apply: `${name} = `, info: description }))
    : [];
}

export function completionFor(path: string): (context: CompletionContext) => CompletionResult | null {
  return (context) => {
    const line = context.state.sliceDoc(context.state.doc.lineAt(context.pos).from, context.pos);
    const typed = WORD.exec(line)?.[0] ?? "";
    if (!typed && !context.explicit && !/["'{]\s?$/.test(line)) return null;
    return { from: context.pos - typed.length, options: optionsAt(path, context, line) };
  };
}
