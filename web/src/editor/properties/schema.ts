// The keys of an element, from the schema that text editors use too.

import schema from "../../../../templates/schemas/layout.json";

export type FieldKind = "text" | "font" | "picture" | "color" | "flag" | "choice" | "number" | "plain";

interface Alternative {
  $ref?: string;
  type?: string | string[];
  enum?: string[];
}

interface Declaration {
  description?: string;
  enum?: unknown[];
  anyOf?: Alternative[];
  /** The sections of the editor that show it, whether it is among their first keys, and its field if the type does not say. */
  "x-editor"?: { sections: string[]; main?: boolean; field?: string };
}

export interface Key {
  name: string;
  description: string;
  field: FieldKind;
  choices: string[];
  sections: string[];
  isMain: boolean;
}

function fieldOf({ anyOf = [], "x-editor": editor }: Declaration): FieldKind {
  const [{ $ref = "", type, enum: choices } = {}] = anyOf;
  if (editor?.field) return editor.field as FieldKind;
  if (choices) return "choice";
  if ($ref.endsWith("color")) return "color";
  if (type === "boolean") return "flag";
  return $ref.endsWith("length") || type === "number" || type === "integer" ? "number" : "plain";
}

export function keysOf(declarations: Record<string, Declaration>, prefix = ""): Key[] {
  return Object.entries(declarations).map(([name, declaration]) => ({
    name: prefix + name,
    description: declaration.description ?? "",
    field: fieldOf(declaration),
    choices: (declaration.anyOf?.[0].enum ?? declaration.enum ?? []).map(String),
    sections: declaration["x-editor"]?.sections ?? [],
    isMain: declaration["x-editor"]?.main ?? false,
  }));
}

const element = schema.definitions.element.properties;

export const ELEMENT_KEYS: Key[] = keysOf(element);
export const BOX_KEYS: Key[] = keysOf(element.box.properties, "box.");
export const LAYOUT_KEYS: Key[] = keysOf(schema.properties);
