// One picture, as large as the screen allows.

import { signal } from "@preact/signals";
import type { JSX } from "preact";

import type { PictureListing } from "../../generated/protocol";
import { Dialog } from "../parts/Dialog";
import { Problems } from "../parts/Problems";
import { deck } from "../store/deck";
import { errors } from "../store/printing";
import { Figure, captionOf, keyOf } from "./Figure";

/** The enlarged picture is remembered by its key, so that it follows the project's changes. */
const enlargedKey = signal("");

export function enlarge(listing: PictureListing): void {
  enlargedKey.value = keyOf(listing);
}

export function Enlarged(): JSX.Element | null {
  const listing = deck.value?.pictures.find((picture) => keyOf(picture) === enlargedKey.value);
  const close = (): void => {
    enlargedKey.value = "";
  };
  if (!listing) return null;
  return (
    <Dialog id="large" title={captionOf(listing)} onClose={close}>
      <div id="large-errors" class="errors" role="alert">
        <Problems problems={errors.value} />
      </div>
      <Figure listing={listing} detail="large" onClick={close} />
    </Dialog>
  );
}
