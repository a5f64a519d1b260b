// Edits one text file in CodeMirror, with its problems at their lines. The project's history handles undo, so
// CodeMirror's own is left out.

import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { Annotation, type ChangeSet, EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { ProblemView } from "../../../generated/protocol";
import { toBytes } from "../../base/bytes";
import { attempt } from "../../parts/Notice";
import { files, putFiles } from "../../projects/files";
import { completionFor } from "./completion";

const TEXT_FILE = /\.(toml|csv|tsv|svg|txt|md)$/i;
/** The engine reads no larger template. */
const MAX_TEXT_BYTES = 4_000_000;
const BYTE_ORDER_MARK = "\ufeff";
/** Marks a change that comes from the file, and so is not to be saved to it. */
const fromFile = Annotation.define<boolean>();

/** The text editor that is on show. */
export const openView = signal<EditorView | null>(null);

/** Returns a file's text, or `null` if it is binary, too large or not UTF-8. Only the engine knows other encodings. */
export function editableText(path: string, bytes: Uint8Array | undefined): string | null {
  if (!bytes || !TEXT_FILE.test(path) || bytes.length > MAX_TEXT_BYTES) return null;
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return null;
  }
}

const shownText = (text: string): string => text.replace(BYTE_ORDER_MARK, "").replace(/\r\n?/g, "\n");

/** The file's text after some changes of the shown one. Its byte order mark and each of its line ends stay. */
function withChanges(text: string, changes: ChangeSet): string {
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const offsetInFile = (shown: number): number => {
    let at = Number(text.startsWith(BYTE_ORDER_MARK));
    for (let passed = 0; passed < shown; passed++) at += text.startsWith("\r\n", at) ? 2 : 1;
    return at;
  };
  let changed = "";
  let end = 0;
  changes.iterChanges((from, to, _from, _to, inserted) => {
    changed += text.slice(end, offsetInFile(from)) + inserted.sliceString(0, inserted.length, lineEnd);
    end = offsetInFile(to);
  });
  return changed + text.slice(end);
}

/** Only the part that differs is replaced, so that the cursor stays near it. */
function showText(view: EditorView, text: string): void {
  const old = view.state.doc.toString();
  if (old === text) return;
  let start = 0;
  let end = 0;
  while (start < old.length && old[start] === text[start]) start += 1;
  while (end < Math.min(old.length, text.length) - start && old.at(-1 - end) === text.at(-1 - end)) end += 1;
  const changes = { from: start, to: old.length - end, insert: text.slice(start, text.length - end) };
  view.dispatch({
    changes,
    selection: { anchor: text.length - end },
    annotations: fromFile.of(true),
    scrollIntoView: true,
  });
}

function extensionsFor(path: string, hasLines: boolean): Extension {
  return [
    hasLines ? [lineNumbers(), highlightActiveLine()] : [],
    [
      lintGutter(),
      EditorView.lineWrapping,
      keymap.of([...defaultKeymap, ...lintKeymap]),
      autocompletion({ override: [completionFor(path)], icons: false }),
    ],
    EditorView.contentAttributes.of({ "aria-label": path, tabindex: "0" }),
    // A dropped file is opened, and never pasted in.
    EditorView.domEventHandlers({ drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length) }),
    /\.toml$/i.test(path) ? [StreamLanguage.define(toml), syntaxHighlighting(classHighlighter)] : [],
  ];
}

const lineOf = ({ state: { doc } }: EditorView, number: number) => doc.line(Math.min(Math.max(number, 1), doc.lines));

interface Props {
  path: string;
  problems: ProblemView[];
  /** The line to jump to. Each new object causes a jump, even to the same line. */
  jumpTarget?: { line: number } | null;
  isProse?: boolean;
}

export function TextEditor({ path, problems, jumpTarget, isProse }: Props): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const unsent = useRef(0);
  // This is the text of the file, with all that has been typed and is still on its way there.
  const typed = useRef("");
  const stored = (): string => editableText(path, files.peek().get(path)) ?? "";
  useLayoutEffect(() => {
    typed.current = stored();
    const save = EditorView.updateListener.of(({ docChanged, transactions, changes }) => {
      if (!docChanged || transactions.some((change) => change.annotation(fromFile))) return;
      const text = withChanges(typed.current, changes);
      typed.current = text;
      unsent.current += 1;
      void attempt(() => putFiles(new Map([[path, toBytes(text)]]), "put", { kind: `text ${path}` })).then(() => {
        unsent.current -= 1;
      });
    });
    const state = EditorState.create({ doc: shownText(stored()), extensions: [extensionsFor(path, !isProse), save] });
    const editor = new EditorView({ state, parent: parent.current ?? undefined });
    view.current = editor;
    openView.value = editor;
    return () => editor.destroy();
  }, [path]);
  useLayoutEffect(() => {
    if (!view.current || unsent.current !== 0) return;
    typed.current = stored();
    showText(view.current, shownText(typed.current));
  }, [files.value.get(path)]);
  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor) return;
    const diagnostics = problems
      .filter(({ file }) => file === path)
      .map(({ line, message, hint, isWarning }) => {
        const { from, to } = lineOf(editor, line ?? 1);
        return {
          from,
          to,
          message: `${message}\n${hint}`,
          severity: isWarning ? ("warning" as const) : ("error" as const),
        };
      });
    editor.dispatch(setDiagnostics(editor.state, diagnostics));
  }, [path, problems]);
  useLayoutEffect(() => {
    if (!jumpTarget || !view.current) return;
    const { from } = lineOf(view.current, jumpTarget.line);
    view.current.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    view.current.focus();
  }, [jumpTarget]);
  return <div id="text-editor" class={isProse ? "for-prose" : ""} ref={parent} />;
}
