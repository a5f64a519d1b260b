// Everything that comes out of a project: the PDF, its changes, exports, charts and the project itself.

import type { JSX } from "preact";

import { attempt } from "../../parts/Notice";
import { SettingsForm } from "../../player/SettingsForm";
import { Showcase } from "../../player/Showcase";
import { canWriteFolders, saveToFolder } from "../../projects/folder";
import { record } from "../../projects/open";
import { downloadPage, downloadZip } from "../../projects/saved-page";
import { choose } from "../../store/address";
import { word } from "../../words/word";
import { ChangesSection } from "./ChangesSection";
import { ChartSection } from "./ChartSection";
import { ExportSection } from "./ExportSection";

function ProjectSection(): JSX.Element {
  const { title = "", folder } = record.value ?? {};
  return (
    <section>
      <h3>{word("yourProject")}</h3>
      <button id="save-zip" type="button" onClick={() => void attempt(downloadZip)}>
        {word("saveZip")}
      </button>
      {canWriteFolders() && !folder && (
        <button id="save-folder" type="button" onClick={() => void attempt(saveToFolder)}>
          {word("saveFolder")}
        </button>
      )}
      <button id="save-page" type="button" onClick={() => void attempt(() => downloadPage(title))}>
        {word("savePage")}
      </button>
      <p class="note">
        {word("savePageHelp")}{" "}
        <button id="as-player" type="button" class="link" onClick={() => choose({ design: "" })}>
          {word("asPlayer")}
        </button>
      </p>
    </section>
  );
}

export function PrintTab(): JSX.Element {
  return (
    <div class="tab print-tab">
      <section class="panel" aria-label={word("download")}>
        <SettingsForm />
      </section>
      <Showcase />
      <section id="outputs" class="panel" aria-labelledby="outputs-title">
        <h2 id="outputs-title" class="unseen">
          {word("export")}
        </h2>
        <ChangesSection />
        <ExportSection />
        <ChartSection />
        <ProjectSection />
      </section>
    </div>
  );
}
