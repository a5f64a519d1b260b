// Where designing starts: new projects, examples, and the projects that this browser keeps.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { FileButton } from "../../parts/FileButton";
import { Icon, IconButton } from "../../parts/Icon";
import { attempt } from "../../parts/Notice";
import { askToConfirm } from "../../parts/Question";
import { LanguageField } from "../../player/SettingsForm";
import { ORIGINAL, type ProjectRecord, deleteProject } from "../../projects/database";
import { canWriteFolders } from "../../projects/folder";
import { isOwn, openStored, projectId, storedProjects } from "../../projects/open";
import { choose } from "../../store/address";
import { settings } from "../../store/settings";
import { language, word, wordFor } from "../../words/word";
import { EXAMPLES, type Example } from "./examples";
import { openChosen, openFolder, openInEditor, startBlank } from "./opening";
import { Samples } from "./Samples";

const PAGE_TITLE = document.title;

async function open(wanted: ProjectRecord, design: string): Promise<void> {
  if (wanted.id === projectId.peek() || (await openStored(wanted))) choose({ design });
}

function NewProjects(): JSX.Element {
  const onFiles = (chosen: File[]): void => void attempt(() => openChosen(chosen));
  const folder = (
    <>
      <Icon name="folder" />
      <strong>{word("openFolder")}</strong>
      <span>{word("openFolderText")}</span>
    </>
  );
  return (
    <div class="tiles ways">
      <FileButton id="open-files" class="tile" isForSeveral onFiles={onFiles}>
        <Icon name="upload" />
        <strong>{word("openFiles")}</strong>
        <span>{word("openFilesText")}</span>
      </FileButton>
      <button id="blank" type="button" class="tile" onClick={() => void attempt(startBlank)}>
        <Icon name="plus" />
        <strong>{word("blank")}</strong>
        <span>{word("blankText")}</span>
      </button>
      {canWriteFolders() ? (
        <button id="open-folder" type="button" class="tile" onClick={() => void attempt(openFolder)}>
          {folder}
        </button>
      ) : (
        <FileButton id="open-folder" class="tile" isForFolder onFiles={onFiles}>
          {folder}
        </FileButton>
      )}
    </div>
  );
}

function ExampleTile({ example: { id, title, load } }: { example: Example }): JSX.Element {
  // A copy of the page's own game starts with the deck that was on show.
  const { seed = "", even = "", sets = "" } = id === "original" && !isOwn.peek() ? settings.peek() : {};
  const kept = Object.fromEntries(Object.entries({ seed, even, sets }).filter(([, value]) => value));
  return (
    <button
      id={`example-${id}`}
      type="button"
      class="tile"
      onClick={() => void attempt(async () => openInEditor(title, await load(), kept))}
    >
      <Samples load={load} name={title} />
      <strong>{title}</strong>
      <span>{wordFor("example", id)}</span>
    </button>
  );
}

function StoredProject({ record, onDelete }: { record: ProjectRecord; onDelete: () => void }): JSX.Element {
  const title = record.title || word("myGame");
  // A project from an earlier release has the placeholder time 1, which is not shown.
  const when =
    record.openedAt > 1
      ? new Date(record.openedAt).toLocaleString(language.value, { dateStyle: "medium", timeStyle: "short" })
      : "";
  return (
    <li>
      <button type="button" class="project" onClick={() => void attempt(() => open(record, "design"))}>
        <strong>{title}</strong>
        <span class="note">{[record.folder?.handle.name, when].filter(Boolean).join(" · ")}</span>
      </button>
      <IconButton icon="trash" label={`${word("delete")}: ${title}`} onClick={onDelete} />
    </li>
  );
}

export function Start(): JSX.Element {
  const [records, setRecords] = useState<ProjectRecord[]>([]);
  useEffect(() => {
    void storedProjects().then(setRecords);
  }, []);
  const original = records.find(({ id }) => id === ORIGINAL);
  const ownProjects = records.filter(({ id }) => id !== ORIGINAL);
  const remove = async ({ id, title }: ProjectRecord): Promise<void> => {
    if (!original) return;
    const isConfirmed = await askToConfirm(word("deleteProject", { title }), word("deleteProjectText"), word("delete"));
    if (!isConfirmed) return;
    if (id === projectId.peek() && !(await openStored(original))) return;
    // This call waits for saves under way, which could otherwise bring the project back.
    await storedProjects();
    await deleteProject(id);
    setRecords(await storedProjects());
  };
  return (
    <main id="start">
      <div class="start-bar">
        {original && (
          <button id="back-to-game" type="button" class="quiet" onClick={() => void attempt(() => open(original, ""))}>
            <Icon name="left" /> {PAGE_TITLE}
          </button>
        )}
        <LanguageField />
      </div>
      <h1>{word("startTitle")}</h1>
      <p class="note">{word("privacy")}</p>
      <NewProjects />
      {ownProjects.length > 0 && <h2>{word("yourProjects")}</h2>}
      {ownProjects.length > 0 && (
        <ul id="projects">
          {ownProjects.map((record) => (
            <StoredProject key={record.id} record={record} onDelete={() => void attempt(() => remove(record))} />
          ))}
        </ul>
      )}
      <h2>{word("examples")}</h2>
      <div class="tiles">
        {EXAMPLES.map((example) => (
          <ExampleTile key={example.id} example={example} />
        ))}
      </div>
    </main>
  );
}
