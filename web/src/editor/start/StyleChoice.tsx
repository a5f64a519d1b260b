// A new project's name and look, chosen from pictures of its own cards.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { Dialog } from "../../parts/Dialog";
import { attempt } from "../../parts/Notice";
import { word, wordFor } from "../../words/word";
import { type Chosen, start, awaitingStyle } from "./opening";
import { Samples } from "./Samples";

function Styles({ files, name: first, styles, isBlank }: Chosen & { styles: string[] }): JSX.Element {
  const [name, setName] = useState(first);
  const take = (style: string): void => {
    awaitingStyle.value = null;
    void attempt(() => start({ files, name: name.trim() || first, isBlank }, style));
  };
  return (
    <Dialog id="styles" title={word("pickStyle")} onClose={() => (awaitingStyle.value = null)}>
      <label class="field">
        {word("gameTitle")}
        <input
          id="new-title-text"
          type="text"
          autofocus
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </label>
      <p class="note">{word("pickStyleText")}</p>
      <div class="tiles">
        {styles.map((style) => (
          <button key={style} id={`style-${style}`} type="button" class="tile" onClick={() => take(style)}>
            <Samples load={() => Promise.resolve(files)} name={first} style={style} />
            <strong>{wordFor("style", style)}</strong>
          </button>
        ))}
      </div>
    </Dialog>
  );
}

export function StyleChoice(): JSX.Element | null {
  return awaitingStyle.value && <Styles {...awaitingStyle.value} />;
}
