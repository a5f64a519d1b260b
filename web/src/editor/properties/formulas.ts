// Writes and parses the few kinds of formula that the editor has controls for.

import type { ColumnView, JsonValue } from "../../../generated/protocol";
import { columns } from "../state";

export const TESTS = ["is", "isNot", "above", "below", "filled", "empty"] as const;

/** One column's cell, compared with a value. */
export interface Condition {
  column: ColumnView;
  test: (typeof TESTS)[number];
  value: string;
}

const OPERATORS = { is: "==", isNot: "!=", above: ">", below: "<", filled: "is not none", empty: "is none" };
const NUMBER = /^-?\d+(\.\d+)?$/;

export const takesValue = (test: Condition["test"]): boolean => test !== "filled" && test !== "empty";

export function conditionText({ column, test, value }: Condition): string {
  const prefix = `${column.reference} ${OPERATORS[test]}`;
  const number = value.trim().replace(",", ".");
  if (!takesValue(test)) return prefix;
  if (NUMBER.test(number)) return `${prefix} ${number}`;
  const escaped = value.replace(/[\\']/g, "\\$&");
  return `${prefix} '${escaped}'`;
}

/** Parses a condition on one column. Returns `null` for any other formula. */
export function parseCondition(text: string): Condition | null {
  for (const column of columns.value) {
    if (text === column.reference) return { column, test: "filled", value: "" };
    for (const test of TESTS) {
      const prefix = `${column.reference} ${OPERATORS[test]}`;
      if (!text.startsWith(prefix)) continue;
      const rest = text.slice(prefix.length).trim();
      const quoted = /^'((?:[^'\\]|\\.)*)'$|^"([^"\\]*)"$/.exec(rest);
      if (takesValue(test) ? quoted || NUMBER.test(rest) : rest === "") {
        return { column, test, value: quoted ? (quoted[1] ?? quoted[2]).replace(/\\(.)/g, "$1") : rest };
      }
    }
  }
  return null;
}

export const tiedTo = (column: ColumnView, prefix = ""): string => `${prefix}{{ ${column.reference} }}`;

/** Returns the column if the value is just `{{ column }}`, perhaps after a folder or `icon:`. */
export function soleColumn(value: JsonValue | undefined): ColumnView | undefined {
  const inside = typeof value === "string" ? /^(?:[\w/ -]*\/|icon:)?\{\{\s*(.*?)\s*\}\}$/s.exec(value)?.[1] : undefined;
  return columns.value.find(({ reference }) => reference === inside);
}

/** The columns that a text's formulas name. */
export function columnsIn(text: string): ColumnView[] {
  const formulas = text.match(/\{\{.*?\}\}/gs)?.join(" ") ?? "";
  const names = new Set(formulas.replace(/'[^']*'/g, "").match(/[\p{L}\p{N}_]+/gu));
  return columns.value.filter(
    ({ reference }) => names.has(reference) || (reference.startsWith("row[") && formulas.includes(reference)),
  );
}

export function asText(value: JsonValue | undefined): string {
  if (value === undefined || value === null) return "";
  if (Array.isArray(value)) return value.map(asText).join(" ");
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** Converts typed text to a layout's value. Numbers may have a decimal comma, and several of them are a list. */
export function fromText(text: string): JsonValue {
  const parts = text
    .trim()
    .replace(/(\d),(\d)/g, "$1.$2")
    .split(/\s+/);
  if (parts[0] === "") return null;
  if (text.includes("{{")) return text.trim();
  if (parts.every((part) => NUMBER.test(part))) return parts.length === 1 ? Number(parts[0]) : parts.map(Number);
  return /^-?[\d.,]+\s*(mm|cm|in|pt|%)$/.test(text.trim()) ? parts.join("") : text.trim();
}
