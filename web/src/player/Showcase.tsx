// What the settings give: the cards, the sheets or the rules, under any errors.

import type { JSX } from "preact";

import { Problems } from "../parts/Problems";
import { Segments } from "../parts/Segments";
import { choose, chosen } from "../store/address";
import { deck, rules } from "../store/deck";
import { isPicking, picked, startPicking, stopPicking } from "../store/picking";
import { downloadPdf, errors, progress, warnings } from "../store/printing";
import { word } from "../words/word";
import { Enlarged } from "./Enlarged";
import { fieldOf } from "./fields";
import { Gallery } from "./Gallery";
import { Practice } from "./Practice";
import { RulesText } from "./RulesText";
import { Sheets } from "./Sheets";

/** The bar that stays in sight while picking, since on a phone the main button is far above the cards. */
function PickBar(): JSX.Element {
  const count = [...picked.value.values()].reduce((sum, copies) => sum + copies, 0);
  return (
    <div id="pick-bar">
      <span role="status">{count > 0 ? word("pickedCount", { count }) : word("tapToPick")}</span>
      <button id="pick-stop" type="button" onClick={stopPicking}>
        {word("wholeGame")}
      </button>
      <button
        id="pick-download"
        type="button"
        class="primary"
        disabled={count === 0}
        onClick={() => void downloadPdf()}
      >
        {word(progress.value === null ? "download" : "working")}
      </button>
    </div>
  );
}

function Messages(): JSX.Element {
  const unplaced = errors.value.filter((problem) => !fieldOf(problem));
  return (
    <>
      <div id="errors" class="errors" role="alert" tabIndex={unplaced.length > 0 ? 0 : undefined}>
        <Problems problems={unplaced} />
      </div>
      <details id="warnings" hidden={warnings.value.length === 0}>
        <summary>
          {word("warnings")} ({warnings.value.length})
        </summary>
        <Problems problems={warnings.value} />
      </details>
    </>
  );
}

export function Showcase(): JSX.Element {
  const blocks = rules.value.value?.answer.blocks ?? [];
  const views: [string, string][] = [
    ["cards", word(deck.value?.components.length ? "pieces" : "cards")],
    ["sheets", word("sheets")],
  ];
  if (blocks.length > 0) views.push(["rules", word("howToPlay")]);
  const [view] = views.find(([name]) => name === chosen.value.view) ?? views[0];
  return (
    <div id="showcase" data-vision={chosen.value.vision}>
      <div id="showcase-bar">
        <Segments
          id="view"
          label={word("view")}
          value={view}
          options={views}
          onChoose={(name) => choose({ view: name === "cards" ? "" : name }, "view")}
        />
        {view === "cards" && deck.value && !isPicking.value && (
          <button id="pick-start" type="button" onClick={startPicking}>
            {word("reprint")}
          </button>
        )}
      </div>
      <Messages />
      {!deck.value && errors.value.length === 0 && <p id="loading">{word("loading")}</p>}
      {view === "cards" && <Gallery />}
      {view === "sheets" && <Sheets />}
      {view === "rules" && (
        <article id="rules" class="prose" lang={deck.value?.language ?? undefined}>
          <RulesText blocks={blocks} />
        </article>
      )}
      {isPicking.value && view === "cards" && <PickBar />}
      <Practice />
      <Enlarged />
    </div>
  );
}
