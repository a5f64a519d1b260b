// What has changed since an earlier PDF, and the PDF of just that.

import { signal } from "@preact/signals";
import type { JSX } from "preact";

import type { ChangeView, ChangesView } from "../../../generated/protocol";
import { toBytes } from "../../base/bytes";
import { type Attached, ask } from "../../engine/ask";
import { FileButton } from "../../parts/FileButton";
import { attempt } from "../../parts/Notice";
import { Problems } from "../../parts/Problems";
import { projectId } from "../../projects/open";
import { readChosen } from "../../projects/paths";
import { downloadPdf, errors, lastPieceList } from "../../store/printing";
import { Resource } from "../../store/resource";
import { printVersion, settings } from "../../store/settings";
import { word } from "../../words/word";
import { isEditing, tab } from "../state";

/** A PDF that was chosen for a project, in place of its last one. */
const chosenPdf = signal<{ project?: string; name: string; bytes: Uint8Array } | null>(null);

const ownPdf = () => (chosenPdf.value?.project === projectId.value ? chosenPdf.value : null);

/** Returns the file to compare with: the chosen PDF, or else the last PDF's list of pieces. */
function baseline(): Attached | null {
  const pdf = ownPdf();
  const list = lastPieceList.value;
  if (pdf) return [[pdf.name, pdf.bytes]];
  return list ? [["", toBytes(list)]] : null;
}

export const changes = new Resource<ChangesView>(() => {
  // Reading the version subscribes to it, so the comparison follows every change to what prints.
  void printVersion.value;
  const attached = baseline();
  const asked = settings.value;
  return attached && isEditing.value && tab.value === "print"
    ? async () => (await ask({ ask: "changes" }, asked, attached)).answer
    : null;
});

function List({ id, title, items }: { id: string; title: string; items: ChangeView[] }): JSX.Element | null {
  if (items.length === 0) return null;
  return (
    <>
      <h4>{title}</h4>
      <ul id={id} class="changes" tabIndex={0}>
        {items.map(({ name, component, copies }, index) => (
          <li key={index}>
            {copies} × {name}
            {component && ` (${component})`}
          </li>
        ))}
      </ul>
    </>
  );
}

function Comparison({ found: { print, takeOut, warnings } }: { found: ChangesView }): JSX.Element {
  const download = async (): Promise<void> => {
    const attached = baseline() ?? [];
    const before = lastPieceList.peek();
    await downloadPdf((asked, progress) => ask({ ask: "print", cutFormat: null }, asked, attached, progress));
    if (lastPieceList.peek() !== before) chosenPdf.value = null;
  };
  return (
    <>
      {print.length + takeOut.length === 0 && (
        <p id="unchanged" class="note">
          {word("nothingChanged")}
        </p>
      )}
      <List id="to-print" title={word("toPrint")} items={print} />
      <List id="to-take-out" title={word("toTakeOut")} items={takeOut} />
      <Problems problems={warnings} />
      {print.length > 0 && (
        <button id="download-changes" type="button" onClick={() => void download()}>
          {word("downloadChanges")}
        </button>
      )}
    </>
  );
}

export function ChangesSection(): JSX.Element {
  const take = async (chosen: File[]): Promise<void> => {
    for (const [name, bytes] of await readChosen(chosen)) chosenPdf.value = { project: projectId.peek(), name, bytes };
  };
  const found = changes.value.value;
  const problems = changes.problems.value;
  return (
    <section aria-busy={changes.isBusy.value} id="changes">
      <h3>{word("changesSince", { name: ownPdf()?.name ?? word("lastPdf") })}</h3>
      {!baseline() && <p class="note">{word("noPdfYet")}</p>}
      {baseline() && problems.length > 0 && errors.value.length === 0 && (
        <div class="fault">
          <Problems problems={problems} />
        </div>
      )}
      {baseline() && problems.length === 0 && found && <Comparison found={found} />}
      <FileButton id="earlier-pdf" class="link" accept=".pdf" onFiles={(chosen) => void attempt(() => take(chosen))}>
        {word("otherPdf")}
      </FileButton>
    </section>
  );
}
