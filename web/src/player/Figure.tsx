// One of the deck's pictures, in its frame.

import type { ComponentChildren, JSX } from "preact";

import type { Detail, PictureListing } from "../../generated/protocol";
import { classes } from "../base/dom";
import { ask } from "../engine/ask";
import { usePicture, defaultDetail } from "../parts/usePicture";
import { overview } from "../store/deck";
import { word } from "../words/word";
import { Guides } from "./Guides";

/** In millimeters: among components, a piece fills a cell at this width, and a whole row from `BOARD_WIDTH` on. */
const CELL_WIDTH = 63.5;
const BOARD_WIDTH = 150;
/** A tiny token is still shown at this share of a cell. */
const SMALLEST_SHARE = 0.5;
const A4: [number, number] = [210, 297];

/** A card may be called "back", so the name alone is not enough. */
export const keyOf = ({ kind, name }: PictureListing): string => `${kind} ${name}`;

export function captionOf({ kind, label, name }: PictureListing): string {
  if (kind === "card") return label.charAt(0).toUpperCase() + label.slice(1);
  if (kind === "rules") {
    return name.includes("/") ? word("rulesPage", { page: name.split("/")[1] }) : word("setting.rules");
  }
  return word(kind === "back" ? "sideOf.back" : "sideOf.box");
}

/** Returns a picture's description for screen readers. */
export function describe(listing: PictureListing): string {
  const { traits, description } = listing;
  const seen = traits
    ? `${captionOf(listing)}, ${traits.color}. ${word("ranking", { shapes: traits.ranking.join(", ") })}`
    : `${captionOf(listing)}.`;
  return description && description !== listing.label ? `${seen} ${description}` : seen;
}

interface Props {
  listing: PictureListing;
  onClick: () => void;
  detail?: Detail;
  class?: string;
  isPressed?: boolean;
  children?: ComponentChildren;
}

export function Figure({
  listing,
  onClick,
  detail = defaultDetail(),
  class: className = "",
  isPressed,
  children,
}: Props): JSX.Element {
  const { name, kind, stamp, component } = listing;
  const load = () => ask({ ask: "picture", name, kind, detail }, overview.value.peek()?.settings);
  const { element, source, answer: guides, isCurrent } = usePicture(stamp, load);
  const [width, height] = listing.size ?? (guides ? [guides.width, guides.height] : A4);
  const shownWidth = component ? width : CELL_WIDTH;
  const style = {
    "--aspect": width / height,
    "--share": Math.max(SMALLEST_SHARE, Math.min(1, shownWidth / CELL_WIDTH)),
  };
  const state = classes({ wide: shownWidth >= BOARD_WIDTH, shaped: listing.isShaped, waiting: !isCurrent });
  return (
    <figure ref={element} class={`${kind} ${state} ${className}`} style={style} data-name={name}>
      <button type="button" class="picture" aria-label={describe(listing)} aria-pressed={isPressed} onClick={onClick}>
        {source && <img src={source} alt="" />}
        {guides && <Guides guides={guides} kind={kind} />}
      </button>
      {children}
    </figure>
  );
}
