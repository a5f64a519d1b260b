// The root view of the single-file page. It switches between the player, the start screen and the editor.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { textOf } from "./base/dom";
import { Editor } from "./editor/Editor";
import { Start } from "./editor/start/Start";
import { StyleChoice } from "./editor/start/StyleChoice";
import { isEditing } from "./editor/state";
import { Dialog } from "./parts/Dialog";
import { Notice } from "./parts/Notice";
import { Question } from "./parts/Question";
import { Player } from "./player/Player";
import { isOwn, isSavedPage, projectId } from "./projects/open";
import { choose, chosen } from "./store/address";
import { type Word, word } from "./words/word";

function designButtonWord(isOwnProject: boolean, isGuest: boolean): Word {
  if (isOwnProject) return "backToEditor";
  return isGuest ? "changeGame" : "design";
}

function Footer(): JSX.Element {
  const [showsNotices, showNotices] = useState(false);
  // A guest is a player who looks at a page that a designer has shared.
  const isGuest = isSavedPage && !isOwn.value;
  return (
    <footer>
      <button
        id="design"
        type="button"
        class={isGuest ? "link" : ""}
        onClick={() => choose({ design: isOwn.value ? "design" : "projects" })}
      >
        {word(designButtonWord(isOwn.value, isGuest))}
      </button>
      <p class="note">{word("privacy")}</p>
      <button id="notices-open" type="button" class="link" onClick={() => showNotices(true)}>
        {word("notices")}
      </button>
      {showsNotices && (
        <Dialog id="credits" title={word("notices")} onClose={() => showNotices(false)}>
          <pre lang="en" tabIndex={0}>
            {textOf("notices")}
          </pre>
        </Dialog>
      )}
    </footer>
  );
}

function Screen(): JSX.Element {
  // Nothing may be changed or downloaded until it is known which project this is.
  if (projectId.value === undefined) return <p id="loading">{word("loading")}</p>;
  if (isEditing.value) return <Editor />;
  return chosen.value.design ? <Start /> : <Player footer={<Footer />} />;
}

export function Page(): JSX.Element {
  return (
    <>
      <Screen />
      <StyleChoice />
      <Question />
      <Notice />
    </>
  );
}
