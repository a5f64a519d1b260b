// The page for those who want to print a game and play it.

import { useSignalEffect } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";

import { classes } from "../base/dom";
import { ask, onlyFile } from "../engine/ask";
import { deck } from "../store/deck";
import { SettingsForm } from "./SettingsForm";
import { Showcase } from "./Showcase";

/** The engine has the game's font already, so the page needs no copy of it. */
export async function loadTitleFont(): Promise<void> {
  const { files } = await ask({ ask: "font" });
  document.fonts.add(await new FontFace("Title", onlyFile(files).slice()).load());
}

export function Player({ footer }: { footer?: ComponentChildren }): JSX.Element {
  useSignalEffect(() => {
    if (deck.value) document.title = deck.value.title;
  });
  const { title = document.title, tagline, isGame, language } = deck.value ?? {};
  return (
    <div id="player" class={classes({ smackshapes: isGame })}>
      <header id="side">
        <h1 id="title">{title}</h1>
        <p id="tagline" lang={language ?? undefined}>
          {tagline}
        </p>
        <SettingsForm />
      </header>
      <main>
        <Showcase />
      </main>
      {footer}
    </div>
  );
}
