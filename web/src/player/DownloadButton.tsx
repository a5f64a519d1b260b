// The button that makes the PDF, with what will come out of the printer and what to do with it.

import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";

import type { SheetCount } from "../../generated/protocol";
import { Problems } from "../parts/Problems";
import { deck, effectiveSetting, sheetCount } from "../store/deck";
import { isPicking, picked } from "../store/picking";
import { downloadPdf, errors, hasTried, isDownloaded, progress } from "../store/printing";
import { isOn } from "../store/settings";
import { type Word, word, wordFor } from "../words/word";
import { fieldOf } from "./fields";

function countText({ pieces, sheets, isTwoSided }: SheetCount): string {
  const what = word(deck.value?.components.length ? "pieceCount" : "cardCount", { count: pieces });
  return [what, word("sheetCount", { count: sheets }), ...(isTwoSided ? [word("bothSides")] : [])].join(" · ");
}

function CountLine(): JSX.Element {
  const count = errors.value.length === 0 && sheetCount.value.value?.answer;
  const isWaiting = isPicking.value && picked.value.size === 0;
  return (
    <p id="count" role="status">
      {isWaiting ? word("tapToPick") : count && countText(count)}
    </p>
  );
}

/** Returns the steps for printing and cutting a PDF with these settings. */
function advice({ isTwoSided, bookletSheets }: SheetCount): string[] {
  const marks = effectiveSetting("marks");
  const has = (kind: string): boolean =>
    deck.value?.pictures.some((picture) => picture.kind === kind && picture.copies > 0) ?? false;
  const steps: [Word, boolean][] = [
    ["step.print", true],
    [effectiveSetting("flip") === "short" ? "step.flipShort" : "step.flipLong", isTwoSided],
    ["step.oneSide", !isTwoSided && bookletSheets === 0],
    ["step.booklet", bookletSheets > 0],
    ["step.fold", effectiveSetting("backs") === "fold"],
    [cuttingStep(marks), true],
    ["step.box", isOn(effectiveSetting("box")) && has("box")],
  ];
  return steps.filter(([, applies]) => applies).map(([step]) => word(step, { count: bookletSheets }));
}

function cuttingStep(marks: string): Word {
  if (marks.startsWith("silhouette")) return "step.machine";
  return marks === "none" ? "step.cutEdges" : "step.cut";
}

function showField(name: string): void {
  const field = document.getElementById(`setting-${name}`);
  field?.closest("details")?.setAttribute("open", "");
  field?.focus();
}

/** Shows that the PDF is being made, why it cannot be made, or what to do once it is downloaded. */
function Reason(): JSX.Element | null {
  const [first] = errors.value;
  const count = sheetCount.value.value?.answer;
  if (progress.value !== null) return <p>{word("working")}</p>;
  if (first) {
    const field = fieldOf(first);
    return (
      <div class="fault">
        {field && (
          <button type="button" class="link" onClick={() => showField(field)}>
            {wordFor("setting", field)}
          </button>
        )}
        {first.file ? <p>{word("blocked")}</p> : <Problems problems={[first]} />}
      </div>
    );
  }
  if (!isDownloaded.value || !count) return null;
  return (
    <ol id="advice">
      {advice(count).map((step) => (
        <li key={step}>{step}</li>
      ))}
    </ol>
  );
}

export function DownloadButton(): JSX.Element {
  const isBlocked = errors.value.length > 0 || (isPicking.value && picked.value.size === 0);
  const start = (): void => {
    if (!isPicking.value || picked.value.size > 0) void downloadPdf();
  };
  // The download may have started far below, on a phone.
  useLayoutEffect(() => {
    if (progress.value === null && hasTried.value) {
      document.getElementById("reason")?.scrollIntoView({ block: "center" });
    }
  }, [progress.value === null]);
  return (
    <>
      <button
        id="download"
        class="main"
        type="button"
        aria-describedby="count reason"
        aria-disabled={isBlocked}
        onClick={start}
      >
        {word("download")}
      </button>
      <CountLine />
      <progress
        id="progress"
        aria-label={word("working")}
        hidden={progress.value === null}
        value={progress.value ?? undefined}
      />
      <div id="reason" role="status">
        <Reason />
      </div>
    </>
  );
}
