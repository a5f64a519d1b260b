// Small pictures of the pieces around the open one.

import type { JSX } from "preact";

import { classes } from "../../base/dom";
import { ask } from "../../engine/ask";
import { Icon } from "../../parts/Icon";
import { usePicture } from "../../parts/usePicture";
import { ANY_PICTURE } from "../../projects/paths";
import { settings } from "../../store/settings";
import { word } from "../../words/word";
import { assignPictures } from "../edit";
import { debouncedRevision, component, problemsByPiece, game, showPiece, target } from "../state";

/** The strip lists at most this many pieces, however large the game. */
const PAGE_SIZE = 24;
const THUMBNAIL_PIXELS = 84;

function Thumbnail({ piece }: { piece: number }): JSX.Element {
  const side = target.value.side === "back" ? "back" : "front";
  const load = () =>
    ask({ ask: "thumbnail", target: { piece, side }, pixels: THUMBNAIL_PIXELS * devicePixelRatio }, settings.peek());
  const { element, source } = usePicture<null, HTMLButtonElement>(
    `${debouncedRevision.value} ${side} ${JSON.stringify(settings.value)}`,
    load,
  );
  const name = game.value.value?.pieces[piece] ?? "";
  const isOpen = piece === target.value.piece;
  const isFaulty = problemsByPiece.value.has(piece);
  const onDrop = (event: DragEvent): void => {
    const pictures = [...(event.dataTransfer?.files ?? [])].filter((file) => ANY_PICTURE.test(file.name));
    if (pictures.length === 0) return;
    event.preventDefault();
    showPiece(piece, side);
    void assignPictures(pictures, null);
  };
  return (
    <button
      ref={element}
      type="button"
      class={classes({ thumbnail: true, faulty: isFaulty })}
      style={{ "--aspect": component.value?.proportion }}
      title={name}
      aria-label={isFaulty ? `${name}: ${word("warnings")}` : name}
      aria-current={isOpen}
      tabIndex={isOpen ? 0 : -1}
      onClick={() => showPiece(piece, side)}
      onDrop={onDrop}
    >
      {source && <img src={source} alt="" draggable={false} />}
      {isFaulty && <Icon name="warning" />}
    </button>
  );
}

function revealOpen(strip: HTMLElement | null): void {
  strip?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

export function Strip(): JSX.Element {
  const { first = 0, count = 0 } = component.value ?? {};
  // Pages overlap by half, so that there is always a piece to go on to.
  const halfPage = PAGE_SIZE / 2;
  const pageStart = Math.floor((target.value.piece - first) / halfPage - 0.5) * halfPage;
  const start = Math.max(0, Math.min(pageStart, count - PAGE_SIZE));
  return (
    <div id="strip" role="group" aria-label={word("pieces")} ref={(strip) => revealOpen(strip)}>
      {Array.from({ length: Math.min(PAGE_SIZE, count) }, (_, index) => (
        <Thumbnail key={first + start + index} piece={first + start + index} />
      ))}
    </div>
  );
}
