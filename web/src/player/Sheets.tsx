// The PDF's pages, as they will come out of the printer.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Detail } from "../../generated/protocol";
import { classes } from "../base/dom";
import { hasBackgroundWork } from "../base/background";
import { ask } from "../engine/ask";
import { Dialog } from "../parts/Dialog";
import { usePicture, defaultDetail } from "../parts/usePicture";
import { sheetCount } from "../store/deck";
import { word } from "../words/word";

/** Returns a page's caption. The number counts the PDF's pages, as a printer's dialog does. */
function captionOf(page: number): string {
  const { isTwoSided = false, bookletSheets = 0 } = sheetCount.value.value?.answer ?? {};
  const number = word("pageNumber", { number: page + 1 });
  return isTwoSided || page < 2 * bookletSheets
    ? `${number} · ${word(page % 2 === 0 ? "sideOf.front" : "sideOf.back")}`
    : number;
}

function Sheet({ page, detail, onClick }: { page: number; detail: Detail; onClick: () => void }): JSX.Element {
  const [[width, height], stamp] = sheetCount.value.value?.answer.pages[page] ?? [[1, 1], ""];
  const { element, source, isCurrent } = usePicture(stamp, () =>
    ask({ ask: "sheet", page, detail }, sheetCount.value.peek()?.settings),
  );
  return (
    <figure ref={element} class={classes({ sheet: true, waiting: !isCurrent })} style={{ "--aspect": width / height }}>
      <button type="button" class="picture" aria-label={captionOf(page)} onClick={onClick}>
        {source && <img src={source} alt="" />}
      </button>
      {detail !== "large" && <figcaption>{captionOf(page)}</figcaption>}
    </figure>
  );
}

export function Sheets(): JSX.Element {
  const [enlarged, enlarge] = useState<number | null>(null);
  const pages = sheetCount.value.value?.answer.pages ?? [];
  const isOutdated = sheetCount.isBusy.value || sheetCount.problems.value.length > 0;
  return (
    <section
      id="sheets"
      class={classes({ gallery: true, outdated: isOutdated })}
      aria-label={word("sheets")}
      aria-busy={sheetCount.isBusy.value || hasBackgroundWork.value}
    >
      {pages.map((_, page) => (
        <Sheet key={page} page={page} detail={defaultDetail()} onClick={() => enlarge(page)} />
      ))}
      {enlarged !== null && (
        <Dialog id="large" title={captionOf(enlarged)} onClose={() => enlarge(null)}>
          <Sheet page={enlarged} detail="large" onClick={() => enlarge(null)} />
        </Dialog>
      )}
    </section>
  );
}
