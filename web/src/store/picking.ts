// The pieces that were tapped in the gallery, to be printed again.

import { computed, signal } from "@preact/signals";

import { choose, chosen } from "./address";

/** Copies by each piece's name. The setting `pick` has them as `NAME:COPIES`, one on each line. */
export const picked = computed(() => {
  const lines = (chosen.value.pick ?? "").split("\n").filter((line) => line.includes(":"));
  return new Map(
    lines.map((line) => [line.slice(0, line.lastIndexOf(":")), Number(line.slice(line.lastIndexOf(":") + 1))]),
  );
});

const hasStarted = signal(false);
export const isPicking = computed(() => hasStarted.value || picked.value.size > 0);

export function startPicking(): void {
  hasStarted.value = true;
}

export function stopPicking(): void {
  hasStarted.value = false;
  if (picked.peek().size > 0) choose({ pick: "" });
}

export function pick(name: string, copies: number): void {
  const all = [...new Map(picked.peek()).set(name, copies)].filter(([, count]) => count > 0);
  hasStarted.value = true;
  choose({ pick: all.map(([piece, count]) => `${piece}:${count}`).join("\n") }, "pick");
}
