// Small pictures of the pieces around the open one.

import type { JSX } from "preact";

import { classes } from "../../base/dom";
import { ask } from "../../engine/ask";
import { Icon } from "../../parts/Icon";
import { usePicture } from "../../parts/usePicture";
import { ANY_PICTURE } from "../../projects/paths";
import { settings } from "../../store/settings";
import { word } from "../../words/word";
import { givePictures } from "../edit";
import { calmRevision, component, faults, game, showPiece, target } from "../state";

/** So many are listed at once, however large the game. */
const PAGE = 24;
const THUMBNAIL_PIXELS = 84;

function Thumbnail({ piece }: { piece: number }): JSX.Element {
  const side = target.value.side === "back" ? "back" : "front";
  const load = () =>
    ask({ ask: "thumbnail", target: { piece, side }, pixels: THUMBNAIL_PIXELS * devicePixelRatio }, settings.peek());
  const { element, source } = usePicture<null, HTMLButtonElement>(
    `${calmRevision.value} ${side} ${JSON.stringify(settings.value)}`,
    load,
  );
  const [name, isOpen, isFaulty] = [
    game.value.value?.pieces[piece] ?? "",
    piece === target.value.piece,
    faults.value.has(piece),
  ];
  const onDrop = (event: DragEvent): void => {
    const pictures = [...(event.dataTransfer?.files ?? [])].filter((file) => ANY_PICTURE.test(file.name));
    if (pictures.length === 0) return;
    event.preventDefault();
    showPiece(piece, side);
    void givePictures(pictures, null);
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
  const start = Math.max(
    0,
    Math.min(Math.floor((target.value.piece - first) / (PAGE / 2) - 0.5) * (PAGE / 2), count - PAGE),
  );
  return (
    <div id="strip" role="group" aria-label={word("pieces")} ref={(strip) => revealOpen(strip)}>
      {Array.from({ length: Math.min(PAGE, count) }, (_, place) => (
        <Thumbnail key={first + start + place} piece={first + start + place} />
      ))}
    </div>
  );
}
