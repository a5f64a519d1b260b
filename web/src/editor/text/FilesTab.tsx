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
import { addFiles, allProblems, createFile, goal, openFile, openPath, removeFile, replaceFile } from "./file-actions";
import { TextEditor, editableText } from "./TextEditor";

/** A click on an element goes to its lines. */
function useLinesOfSelection(): void {
  const known = useRef(keyOf(selection.peek()));
  useLayoutEffect(() => {
    const [element, file] = [selected.peek(), layout.peek()?.file];
    if (known.current !== keyOf(selection.peek()) && element?.path.length && file && files.peek().has(file))
      openFile(file, element.line);
    known.current = keyOf(selection.peek());
  }, [selection.value]);
}

export function FilesTab(): JSX.Element {
  useLinesOfSelection();
  const isArt = (own: string): number => Number(own.startsWith("art/"));
  const paths = [...files.value.keys()]
    .filter((own) => !own.startsWith("templates/schemas/"))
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
            {paths.map((own) => (
              <option key={own} value={own}>
                {own}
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
          <TextEditor path={path} problems={allProblems.value} goal={goal.value} />
        )}
      </section>
      <Workbench />
    </div>
  );
}
