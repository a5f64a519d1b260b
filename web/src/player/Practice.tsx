// A practice round: three cards, a tap, and the referee's reasons.

import { signal } from "@preact/signals";
import type { JSX } from "preact";

import type { PictureListing, ProblemView } from "../../generated/protocol";
import { classes } from "../base/dom";
import { ask, problemsOf } from "../engine/ask";
import { Dialog } from "../parts/Dialog";
import { Problems } from "../parts/Problems";
import { deck, overview, rules } from "../store/deck";
import { word } from "../words/word";
import { enlarge } from "./Enlarged";
import { Figure, captionOf } from "./Figure";
import { RulesText } from "./RulesText";

const PLAYERS = 3;

interface Round {
  number: number;
  cards: PictureListing[];
  tapped?: PictureListing;
  verdict?: { winner: number; reasons: string[] };
  problems?: ProblemView[];
}

const round = signal<Round | null>(null);

/** Removes up to `count` random items from the pile, and returns them in the order drawn. */
function drawFrom<T>(pile: T[], count: number): T[] {
  const drawn: T[] = [];
  for (let draw = 0; draw < count; draw++) {
    drawn.push(...pile.splice(Math.floor(Math.random() * pile.length), 1));
  }
  return drawn;
}

/** Deals a round. With the expansion, a round has at least one expansion card, so that there is an action to learn. */
export function startPractice(): void {
  const cards = (deck.value?.pictures ?? []).filter(({ kind }) => kind === "card");
  const expansionCards = cards.filter(({ traits }) => traits?.isExpansion);
  const taught = drawFrom(expansionCards, 1);
  const rest = cards.filter((card) => !taught.includes(card));
  const hand = [...taught, ...drawFrom(rest, PLAYERS - taught.length)];
  const shuffled = drawFrom(hand, hand.length);
  round.value = { number: (round.value?.number ?? 0) + 1, cards: shuffled };
}

async function tap(tapped: PictureListing): Promise<void> {
  if (!round.value || round.value.tapped) return;
  const asked = { ...round.value, tapped };
  round.value = asked;
  const cards = asked.cards.map(({ piece }) => piece ?? 0);
  const outcome = await ask({ ask: "round", cards }, overview.value.peek()?.settings).then(
    ({ answer }) => ({ verdict: answer }),
    (error: unknown) => ({ problems: problemsOf(error) }),
  );
  if (round.value !== asked) return;
  round.value = { ...asked, ...outcome };
  document.getElementById("next")?.focus();
}

export function Practice(): JSX.Element | null {
  if (!round.value) return null;
  const { number, cards, tapped, verdict, problems = [] } = round.value;
  const lesson = rules.value.value?.answer.lesson ?? [];
  return (
    <Dialog id="practice" title={word("question")} onClose={() => (round.value = null)}>
      <p>{word("lesson")}</p>
      <div id="round" key={number}>
        {cards.map((card, seat) => {
          const state = {
            winner: verdict?.winner === card.piece,
            missed: verdict && card === tapped && verdict.winner !== card.piece,
          };
          return (
            <Figure key={card.name} listing={card} detail="fine" class={classes(state)} onClick={() => void tap(card)}>
              <figcaption>
                {seat === 0 && <strong>{word("startPlayer")}</strong>}
                <button
                  type="button"
                  class="link enlarge"
                  aria-label={`${word("enlarge")}: ${captionOf(card)}`}
                  onClick={() => enlarge(card)}
                >
                  {word("enlarge")}
                </button>
              </figcaption>
            </Figure>
          );
        })}
      </div>
      <ul id="actions" aria-hidden="true">
        {cards
          .filter(({ description }) => description)
          .map((card) => (
            <li key={card.name}>
              <strong>{captionOf(card)}:</strong> {card.description}
            </li>
          ))}
      </ul>
      <div id="verdict" role="status">
        {verdict && <strong>{word(verdict.winner === tapped?.piece ? "right" : "wrong")}</strong>}
        {verdict && (
          <ol>
            {verdict.reasons.map((reason) => (
              <li key={reason}>{reason}</li>
            ))}
          </ol>
        )}
        <Problems problems={problems} />
      </div>
      <button id="next" class="main" type="button" onClick={startPractice}>
        {word("next")}
      </button>
      {lesson.length > 0 && (
        <details id="lesson" class="prose" open>
          <summary>{word("expansionLesson")}</summary>
          <RulesText blocks={lesson} />
        </details>
      )}
    </Dialog>
  );
}
