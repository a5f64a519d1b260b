// A practice round: three cards, a tap, and the referee's reasons.

import { dialog, element, make, messageOf } from "./dom.js";
import { Frame } from "./gallery.js";
import { word } from "./words.js";

/** @import {Gallery} from "./gallery.js" */

const PLAYERS = 3;

/** @param {Gallery} gallery */
export function offerPractice(gallery) {
  const [window, verdict] = [dialog("practice"), element("verdict")];
  /** @param {unknown} error */
  const fail = (error) => verdict.replaceChildren(make("pre", { textContent: messageOf(error) }));

  async function deal() {
    if (!gallery.shown) return;
    const { deck, query } = gallery.shown;
    const pile = deck.pictures.filter(({ kind }) => kind === "card").map((listing, place) => ({ listing, place }));
    const drawOne = () => pile.splice(Math.floor(Math.random() * pile.length), 1);
    const round = Array.from({ length: PLAYERS }, drawOne).flat().map(({ listing, place }) => ({ place, frame: new Frame(listing) }));
    let isDecided = false;
    round.forEach(({ place, frame }, seat) => {
      frame.caption.textContent = seat === 0 ? word("start") : "";
      frame.button.onclick = async () => {
        if (isDecided) return;
        isDecided = true;
        const cards = round.map(({ place }) => place).join();
        const answer = await gallery.engine.ask("round", new URLSearchParams([...query, ["cards", cards]])).catch(fail);
        if (!answer || !frame.figure.isConnected) return;
        for (const other of round) other.frame.figure.classList.toggle("winner", other.place === answer.winner);
        frame.figure.classList.toggle("missed", place !== answer.winner);
        const reasons = answer.reasons.map((textContent) => make("li", { textContent }));
        verdict.replaceChildren(make("strong", { textContent: word(place === answer.winner ? "right" : "wrong") }), make("ol", {}, ...reasons));
        element("next").focus();
      };
    });
    element("round").replaceChildren(...round.map(({ frame }) => frame.figure));
    verdict.replaceChildren();
    if (!window.open) window.showModal();
    round[0].frame.button.focus();
    // All are turned up at once, as at the table.
    const drawings = await Promise.all(round.map(({ frame }) => gallery.draw(frame.listing, "fine"))).catch(fail);
    drawings?.forEach((drawing, seat) => round[seat].frame.show(drawing));
  }

  element("practice-start").onclick = element("next").onclick = deal;
}
