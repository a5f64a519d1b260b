// Adds elements, lists them, and acts on the selected one.

import type { JSX } from "preact";

import type { Edit, ElementKind } from "../../../generated/protocol";
import { Icon, IconButton, type IconName } from "../../parts/Icon";
import { type Word, word, wordFor } from "../../words/word";
import { ComponentMenu } from "../canvas/Workbench";
import { edit } from "../edit";
import { canvas, select, selected } from "../state";
import { indentEdit, outdentEdit, reorderEdit } from "./moves";
import { Tree } from "./Tree";

const KINDS: ElementKind[] = ["text", "picture", "shape", "row", "column"];
/** A mean channel value below this, out of 255, counts as dark. */
const DARK_THRESHOLD = 110;
const CHANNELS = 4;

/** Whether the middle of the piece is so dark that new text there must be white. */
function isMiddleDark(): boolean {
  const drawn = canvas.value.peek();
  if (!drawn) return false;
  const [width, height] = drawn.view.pixels;
  // The sample is the middle half of the middle row. With four bytes to a pixel, it starts at byte `width`.
  const line = drawn.pixels.subarray(Math.floor(height / 2) * width * CHANNELS).subarray(width, 3 * width);
  // The alpha bytes are left out.
  const colors = line.filter((_, index) => (index + width) % CHANNELS !== CHANNELS - 1);
  return colors.reduce((sum, value) => sum + value, 0) / colors.length < DARK_THRESHOLD;
}

/** Adds an element to the selected row or column, or else to the piece itself. */
function add(kind: ElementKind): void {
  const holder = selected.peek();
  const parent = holder?.kind === "row" || holder?.kind === "column" ? holder.path : [];
  void edit({ type: "add", parent, kind, words: word("newText"), isOnDark: isMiddleDark() });
}

function Actions(): JSX.Element {
  const { path = [], isHidden = false, condition = null } = selected.value ?? {};
  const action = (id: string, icon: IconName, label: Word, change: Edit | null, after?: () => void): JSX.Element => (
    <IconButton
      id={id}
      icon={icon}
      label={word(label)}
      isDisabled={!change || path.length === 0}
      onClick={() => {
        if (!change) return;
        void edit(change).then((done) => {
          if (done) after?.();
        });
      }}
    />
  );
  return (
    <div id="element-actions" role="group" aria-label={word("selectedElement")}>
      {action("earlier", "up", "earlier", reorderEdit(path, -1))}
      {action("later", "down", "later", reorderEdit(path, 1))}
      {action("indent", "indent", "indent", indentEdit(path))}
      {action("outdent", "outdent", "outdent", outdentEdit(path))}
      {action("hide", isHidden ? "eye" : "hidden", isHidden ? "show" : "hide", {
        type: "setVisibility",
        path,
        isHidden: !isHidden,
        condition,
      })}
      {action("duplicate", "copy", "duplicate", { type: "duplicate", path })}
      {action("delete", "trash", "delete", { type: "remove", path }, () => select(path.slice(0, -1)))}
    </div>
  );
}

export function ElementsPanel(): JSX.Element {
  return (
    <section id="elements" class="panel" aria-labelledby="elements-title">
      <ComponentMenu />
      <h2>{word("add")}</h2>
      <div id="adders">
        {KINDS.map((kind) => (
          <button
            key={kind}
            id={`add-${kind}`}
            type="button"
            aria-label={`${word("add")}: ${wordFor("kind", kind)}`}
            onClick={() => add(kind)}
          >
            <Icon name={kind} />
            {wordFor("kind", kind)}
          </button>
        ))}
      </div>
      <h2 id="elements-title">{word("elements")}</h2>
      <Tree />
      <Actions />
    </section>
  );
}
