// The few things that the page does to the document outside its views.

import { toBlob } from "./bytes";

/** A browser may read a file some time after the click. */
const KEEP_FILE_MS = 60_000;
const TYPES: Record<string, string> = {
  pdf: "application/pdf",
  zip: "application/zip",
  html: "text/html",
  png: "image/png",
};

export const textOf = (id: string): string => document.getElementById(id)?.textContent?.trim() ?? "";

export function download(name: string, bytes: Uint8Array): void {
  const type = TYPES[name.slice(name.lastIndexOf(".") + 1)] ?? "application/octet-stream";
  const href = URL.createObjectURL(toBlob(bytes, type));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}

/** Returns a `class` attribute with the names whose conditions are truthy. */
export function classes(conditions: Record<string, unknown>): string {
  return Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(" ");
}

/** Returns whether the target is a text field. */
export function isTyping(target: EventTarget | null): boolean {
  return (
    target instanceof HTMLElement && target.matches("textarea, input:not([type]), input[type=text], input[type=search]")
  );
}
