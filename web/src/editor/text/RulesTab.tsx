// The rulebook's text, beside its pages.

import { computed } from "@preact/signals";
import type { JSX } from "preact";

import type { ProblemView } from "../../../generated/protocol";
import { toDataUrl } from "../../base/bytes";
import { ask, existingFiles } from "../../engine/ask";
import { Problems } from "../../parts/Problems";
import { Resource } from "../../store/resource";
import { settings } from "../../store/settings";
import { type Word, word } from "../../words/word";
import { edit } from "../edit";
import { debouncedRevision, game, isEditing, tab } from "../state";
import { TextEditor, openView } from "./TextEditor";

const path = computed(() => game.value.value?.rulebook ?? null);

export const rulebook = new Resource<{ pages: string[]; problems: ProblemView[] }>(() => {
  // Reading the revision subscribes to it, so the pages are drawn again after the files change.
  void debouncedRevision.value;
  const asked = settings.value;
  if (!isEditing.value || tab.value !== "rules" || !path.value) return null;
  return async () => {
    const { answer, files } = await ask({ ask: "rulebook" }, asked);
    return {
      pages: await Promise.all([...existingFiles(files).values()].map((png) => toDataUrl(png))),
      problems: answer,
    };
  };
});

const problems = computed(() => [
  ...game.problems.value,
  ...(rulebook.value.value?.problems ?? []),
  ...(game.value.value?.warnings ?? []).filter(({ file }) => file === path.value),
]);

/** What each button puts at the start of a line, or around the selected words. */
const MARKS: [Word, string, "line" | "words"][] = [
  ["heading", "## ", "line"],
  ["key.bold", "**", "words"],
  ["key.italic", "*", "words"],
  ["bullets", "- ", "line"],
  ["steps", "1. ", "line"],
];

function mark(sign: string, of: "line" | "words"): void {
  const view = openView.peek();
  if (!view) return;
  const { from, to } = view.state.selection.main;
  const line = view.state.doc.lineAt(from);
  const old = /^(#+|-|\d+\.) /.exec(line.text)?.[0] ?? "";
  if (of === "line") {
    view.dispatch({ changes: { from: line.from, to: line.from + old.length, insert: old === sign ? "" : sign } });
  } else {
    view.dispatch({
      changes: [
        { from, insert: sign },
        { from: to, insert: sign },
      ],
      selection: { anchor: from + sign.length, head: to + sign.length },
    });
  }
  view.focus();
}

function insertPiece(index: number): void {
  const view = openView.peek();
  const gameView = game.value.peek();
  if (!view || !gameView) return;
  const end = view.state.doc.lineAt(view.state.selection.main.to).to;
  // Markdown takes an address with spaces only between angle brackets.
  const address = /[\s()]/.test(gameView.ids[index])
    ? `<piece:${gameView.ids[index]}>`
    : `piece:${gameView.ids[index]}`;
  view.dispatch({ changes: { from: end, insert: `\n\n![](${address})\n` } });
  view.focus();
}

function PieceMenu(): JSX.Element {
  const onChange = ({ currentTarget }: { currentTarget: HTMLSelectElement }): void => {
    insertPiece(Number(currentTarget.value));
    currentTarget.value = "";
  };
  return (
    <select id="insert-piece" aria-label={word("insertPiece")} value="" onChange={onChange}>
      <option value="" hidden>
        {word("insertPiece")}
      </option>
      {game.value.value?.pieces.map((name, index) => (
        <option key={index} value={index}>
          {name}
        </option>
      ))}
    </select>
  );
}

export function RulesTab(): JSX.Element | null {
  if (!game.value.value) return null;
  if (!path.value) {
    return (
      <div class="tab page-tab empty">
        <h2>{word("noRulebook")}</h2>
        <p>{word("noRulebookText")}</p>
        <button
          id="add-rulebook"
          type="button"
          class="primary"
          onClick={() => void edit({ type: "addRulebook", text: word("rulebookStart") })}
        >
          {word("addRulebook")}
        </button>
      </div>
    );
  }
  return (
    <div class="tab rules-tab">
      <section class="sheet-room" aria-label={word("rulebook")}>
        <div class="toolbar">
          <div class="tools">
            {MARKS.map(([label, sign, of]) => (
              <button key={label} type="button" onClick={() => mark(sign, of)}>
                {word(label)}
              </button>
            ))}
          </div>
          <PieceMenu />
        </div>
        <TextEditor path={path.value} problems={problems.value} isProse />
        {problems.value.length > 0 && (
          <div class="footnote" tabIndex={0}>
            <div>
              <Problems problems={problems.value} isBrief />
            </div>
          </div>
        )}
      </section>
      <section id="rulebook-pages" tabIndex={0} aria-label={word("sheets")} aria-busy={rulebook.isBusy.value}>
        {rulebook.value.value?.pages.map((source, page) => (
          <img key={page} src={source} alt={word("rulesPage", { page: page + 1 })} />
        ))}
      </section>
    </div>
  );
}
