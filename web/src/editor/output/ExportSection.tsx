// Files for shops, tabletops and cutting machines.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { download } from "../../base/dom";
import { ask, existingFiles } from "../../engine/ask";
import { attempt, notice } from "../../parts/Notice";
import { deck } from "../../store/deck";
import { downloadPdf } from "../../store/printing";
import { settings } from "../../store/settings";
import { word, wordFor } from "../../words/word";

const NAMES: Record<string, string> = {
  vtt: "VirtualTabletop.io",
  tts: "Tabletop Simulator",
  tgc: "The Game Crafter",
  mpc: "MakePlayingCards",
  dtc: "DriveThruCards",
};
/** These exports are the PDF with cut files beside it. */
const CUT_FORMATS = ["svg", "dxf"];
const KINDS = ["png", "kit", ...Object.keys(NAMES), ...CUT_FORMATS];
const WITH_RULES_CARDS = ["png", "tts", "tgc", "mpc", "dtc"];

export function ExportSection(): JSX.Element {
  const [kind, setKind] = useState("png");
  const [share, setShare] = useState<number | null>(null);
  const hasRules = WITH_RULES_CARDS.includes(kind) && deck.value?.pictures.some((picture) => picture.kind === "rules");
  const run = async (form: FormData): Promise<void> => {
    if (CUT_FORMATS.includes(kind)) {
      return downloadPdf((asked, progress) => ask({ ask: "print", cutFormat: kind }, asked, [], progress));
    }
    const request = {
      kind,
      baseUrl: (form.get("base-url") as string | null) ?? "",
      hasRulesCards: form.has("rules-cards"),
      now: Math.floor(Date.now() / 1000),
    };
    const { answer: problems, files } = await ask({ ask: "export", request }, settings.peek(), [], setShare);
    for (const [name, bytes] of existingFiles(files)) download(name, bytes);
    if (problems.length > 0) notice.value = { problems };
  };
  const submit = (event: Event & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    if (share !== null) return;
    const form = new FormData(event.currentTarget);
    setShare(0);
    void attempt(() => run(form)).then(() => setShare(null));
  };
  return (
    <form onSubmit={submit}>
      <h3>
        <label for="export-kind">{word("export")}</label>
      </h3>
      <select id="export-kind" value={kind} onChange={(event) => setKind(event.currentTarget.value)}>
        {KINDS.map((option) => (
          <option key={option} value={option}>
            {NAMES[option] ?? wordFor("export", option)}
          </option>
        ))}
      </select>
      {kind === "tts" && (
        <label class="field">
          {word("baseUrl")}
          <input name="base-url" type="text" required placeholder="https://" />
        </label>
      )}
      {hasRules && (
        <label class="check">
          <input name="rules-cards" type="checkbox" />
          {word("rulesCards")}
        </label>
      )}
      <button id="export" aria-disabled={share !== null}>
        {word("downloadExport")}
      </button>
      {share !== null && <progress aria-label={word("export")} value={share || undefined} />}
    </form>
  );
}
