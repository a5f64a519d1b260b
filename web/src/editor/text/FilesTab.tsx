// The project as its files, beside the piece that they give.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { FileButton } from "../../parts/FileButton";
import { attempt } from "../../parts/Notice";
import { files } from "../../projects/files";
import { PICTURE } from "../../projects/paths";
import { word } from "../../words/word";
import { ComponentMenu, Workbench } from "../canvas/Workbench";
import { OwnPicture } from "../properties/PicturePicker";
import { keyOf, layout, selected, selection } from "../state";
import {
  addFiles,
  allProblems,
  createFile,
  jumpTarget,
  openFile,
  openPath,
  removeFile,
  replaceFile,
} from "./file-actions";
import { TextEditor, editableText } from "./TextEditor";

/** Goes to an element's lines in its layout file whenever the selection changes. */
function useLinesOfSelection(): void {
  const lastSelection = useRef(keyOf(selection.peek()));
  useLayoutEffect(() => {
    const element = selected.peek();
    const file = layout.peek()?.file;
    if (lastSelection.current !== keyOf(selection.peek()) && element?.path.length && file && files.peek().has(file)) {
      openFile(file, element.line);
    }
    lastSelection.current = keyOf(selection.peek());
  }, [selection.value]);
}

export function FilesTab(): JSX.Element {
  useLinesOfSelection();
  const isArt = (filePath: string): number => Number(filePath.startsWith("art/"));
  const paths = [...files.value.keys()]
    .filter((filePath) => !filePath.startsWith("templates/schemas/"))
    .sort()
    .sort((one, other) => isArt(one) - isArt(other));
  const path = openPath.value;
  return (
    <div class="tab files-tab">
      <section class="sheet-room" aria-label={word("tab.files")}>
        <div class="toolbar">
          <select
            id="file"
            aria-label={word("file")}
            value={path}
            onChange={(event) => openFile(event.currentTarget.value)}
          >
            {paths.map((filePath) => (
              <option key={filePath} value={filePath}>
                {filePath}
              </option>
            ))}
          </select>
          <div class="tools">
            <FileButton id="add-files" isForSeveral onFiles={(chosen) => void attempt(() => addFiles(chosen))}>
              {word("addFiles")}
            </FileButton>
            <button id="create" type="button" onClick={() => void attempt(createFile)}>
              {word("create")}
            </button>
            <FileButton id="replace" onFiles={(chosen) => void attempt(() => replaceFile(chosen))}>
              {word("replace")}
            </FileButton>
            <button id="remove" type="button" onClick={() => void attempt(removeFile)}>
              {word("delete")}
            </button>
          </div>
          <ComponentMenu />
        </div>
        {editableText(path, files.value.get(path)) === null ? (
          <div id="binary">
            {PICTURE.test(path) && <OwnPicture path={path} />}
            <p>{word("binary")}</p>
          </div>
        ) : (
          <TextEditor path={path} problems={allProblems.value} jumpTarget={jumpTarget.value} />
        )}
      </section>
      <Workbench />
    </div>
  );
}
