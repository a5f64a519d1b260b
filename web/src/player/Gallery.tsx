// The gallery of everything that will print. While cards are being picked, it shows every card.

import type { JSX } from "preact";

import type { PictureListing } from "../../generated/protocol";
import { classes } from "../base/dom";
import { hasBackgroundWork } from "../base/background";
import { Icon, IconButton } from "../parts/Icon";
import { deck, overview } from "../store/deck";
import { isPicking, pick, picked } from "../store/picking";
import { word } from "../words/word";
import { enlarge } from "./Enlarged";
import { Figure, captionOf, keyOf } from "./Figure";

function Shown({ listing }: { listing: PictureListing }): JSX.Element {
  return (
    <Figure listing={listing} onClick={() => enlarge(listing)}>
      <figcaption>
        {captionOf(listing)}
        {listing.copies > 1 && <span class="copies"> × {listing.copies}</span>}
      </figcaption>
    </Figure>
  );
}

function Pickable({ listing }: { listing: PictureListing }): JSX.Element {
  const { name, inGame } = listing;
  const copies = picked.value.get(name) ?? 0;
  return (
    <Figure
      listing={listing}
      class={classes({ picked: copies > 0 })}
      isPressed={copies > 0}
      onClick={() => pick(name, copies > 0 ? 0 : 1)}
    >
      <span class="tick">
        <Icon name="check" />
      </span>
      <figcaption>
        {captionOf(listing)}
        {copies > 0 && inGame > 1 && (
          <span class="stepper">
            <IconButton icon="minus" label={word("fewer")} onClick={() => pick(name, copies - 1)} />
            {copies}
            <IconButton icon="plus" label={word("oneMore")} onClick={() => pick(name, copies + 1)} />
          </span>
        )}
      </figcaption>
    </Figure>
  );
}

function sectionOf({ component, kind }: PictureListing): string {
  if (!deck.value?.components.length) return "";
  return component ?? word(kind === "rules" ? "setting.rules" : "sideOf.box");
}

function Pictures(): JSX.Element {
  const listed = (deck.value?.pictures ?? []).filter(({ kind, copies }) =>
    isPicking.value ? kind === "card" : copies > 0,
  );
  const Item = isPicking.value ? Pickable : Shown;
  const items = listed.flatMap((listing, index) => {
    const section = sectionOf(listing);
    const isFirst = section && (index === 0 || sectionOf(listed[index - 1]) !== section);
    return [
      ...(isFirst ? [<h2 key={`section ${section}`}>{section}</h2>] : []),
      <Item key={keyOf(listing)} listing={listing} />,
    ];
  });
  return <>{items}</>;
}

/** Preact skips an identical element, so the pictures do not render again each time that the gallery turns busy. */
const PICTURES = <Pictures />;

export function Gallery(): JSX.Element {
  const isOutdated = overview.isBusy.value || overview.problems.value.length > 0;
  const isBusy = overview.isBusy.value || hasBackgroundWork.value || !overview.value.value;
  return (
    <section
      id="cards"
      class={classes({ gallery: true, picking: isPicking.value, outdated: isOutdated })}
      aria-label={word("cards")}
      aria-busy={isBusy}
    >
      {PICTURES}
    </section>
  );
}
