// One text file in CodeMirror, with its problems at their lines.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/** @import {Problem} from "../../src/page/protocol" */

const TEXT_FILE = /\.(toml|csv|tsv|svg|txt|md)$/i;
/** The engine reads no larger template. */
const LARGEST_TEXT = 4_000_000;
const ORDER_MARK = "\ufeff";

/**
 * `null` for a file that is no text, or is not UTF-8. Only the engine knows other encodings.
 * @param {string} path
 * @param {Uint8Array} bytes
 */
function decode(path, bytes) {
  if (!TEXT_FILE.test(path) || bytes.length > LARGEST_TEXT) return null;
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return null;
  }
}

export class Editor {
  /**
   * @param {HTMLElement} parent
   * @param {(path: string, bytes: Uint8Array) => void} edited
   */
  constructor(parent, edited) {
    this.view = new EditorView({ parent });
    this.edited = edited;
    this.path = "";
    /** Each file's text and undo history, by the bytes that it stands for. @type {WeakMap<Uint8Array, EditorState>} */
    this.states = new WeakMap();
  }

  /**
   * Says whether the file can be edited.
   * @param {string} path
   * @param {Uint8Array} bytes
   */
  open(path, bytes) {
    const state = this.states.get(bytes) ?? this.stateOf(path, bytes);
    this.path = state ? path : "";
    this.view.setState(state ?? EditorState.create());
    return Boolean(state);
  }

  /**
   * An edit keeps the file's line ends and its byte order mark, which Excel needs.
   * @param {string} path
   * @param {Uint8Array} bytes
   */
  stateOf(path, bytes) {
    const text = decode(path, bytes);
    if (text === null) return null;
    const [mark, lineEnd] = [text.startsWith(ORDER_MARK) ? ORDER_MARK : "", text.includes("\r\n") ? "\r\n" : "\n"];
    const save = EditorView.updateListener.of(({ docChanged, state }) => {
      if (!docChanged) return;
      const edited = new TextEncoder().encode(mark + state.doc.sliceString(0, state.doc.length, lineEnd));
      this.states.set(edited, state);
      this.edited(path, edited);
    });
    const extensions = [
      [lineNumbers(), lintGutter(), highlightActiveLine(), EditorView.lineWrapping, history(), save],
      keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      EditorView.contentAttributes.of({ "aria-label": path }),
      /\.toml$/i.test(path) ? [StreamLanguage.define(toml), syntaxHighlighting(classHighlighter)] : [],
    ];
    return EditorState.create({ doc: text.slice(mark.length), extensions });
  }

  /** @param {number} number */
  line(number) {
    const { doc } = this.view.state;
    return doc.line(Math.min(Math.max(number, 1), doc.lines));
  }

  /** @param {number} line */
  goTo(line) {
    const { from } = this.line(line);
    this.view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    this.view.focus();
  }

  /** @param {Problem[]} problems */
  mark(problems) {
    const diagnostics = problems.filter(({ file }) => file === this.path).map(({ line, summary, text, warning }) => {
      const { from, to } = this.line(line ?? 1);
      return { from, to, message: summary ?? text, severity: /** @type {"warning" | "error"} */ (warning ? "warning" : "error") };
    });
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }
}
