// The keys that apply to the selected element.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

import type { Base, ElementOutline } from "../../../generated/protocol";
import { FileButton } from "../../parts/FileButton";
import { Icon } from "../../parts/Icon";
import { goToLine } from "../../parts/Problems";
import { word, wordFor } from "../../words/word";
import { selectedBox } from "../canvas/pointer";
import { assignPictures, edit, startCropping } from "../edit";
import { keyOf, layout, openRow, select, selected, target } from "../state";
import { besideEdit, ownName } from "../tree/moves";
import { TextInput } from "./inputs";
import { KeyRow } from "./KeyRow";
import { BOX_KEYS, ELEMENT_KEYS, type Key, LAYOUT_KEYS } from "./schema";
import { Visibility } from "./Visibility";

function Section({
  name,
  element,
  children,
}: {
  name: string;
  element: ElementOutline;
  children?: ComponentChildren;
}): JSX.Element {
  const keys = [...BOX_KEYS, ...ELEMENT_KEYS].filter(({ sections }) => sections.includes(name));
  const rows = (shown: Key[]): JSX.Element[] =>
    shown.map((declared) => <KeyRow key={declared.name} element={element} declared={declared} />);
  // What a section is about comes first, and what it shares with others last.
  const rank = ({ field, sections }: Key): number =>
    ["text", "picture", "font"].includes(field) ? 0 : sections.length;
  // A key that was set when the element was selected is shown too. One that is set later stays where it was typed.
  const [written] = useState(element.properties.map(({ key }) => key));
  const isShown = (key: Key): boolean =>
    key.isMain || (name === "place" && key.field === "number" && written.includes(key.name));
  const main = keys.filter(isShown).sort((one, other) => rank(one) - rank(other));
  const rest = keys.filter((key) => !isShown(key));
  return (
    <section id={`section-${name}`}>
      <h3>{wordFor("section", name)}</h3>
      {children}
      {rows(main)}
      {rest.length > 0 && (
        <details>
          <summary aria-label={`${wordFor("section", name)}: ${word("more")}`}>{word("more")}</summary>
          {rows(rest)}
        </details>
      )}
    </section>
  );
}

function OwnPictures({ path }: { path: string[] | null }): JSX.Element | null {
  return (
    <div class="buttons">
      {openRow.value?.view.name && target.value.side !== "box" && (
        <FileButton
          id="own-picture"
          accept="image/*"
          isForSeveral
          onFiles={(chosen) => void assignPictures(chosen, path)}
        >
          <Icon name="upload" /> {word("ownPicture")}
        </FileButton>
      )}
      {selectedBox.value?.picture && (
        <button id="crop" type="button" onClick={() => void startCropping()}>
          <Icon name="crop" /> {word("crop")}
        </button>
      )}
    </div>
  );
}

function FlowNote({ path }: { path: string[] }): JSX.Element {
  return (
    <p class="note">
      {word("inFlow", { name: path.at(-2) ?? "" })}{" "}
      <button
        id="set-free"
        type="button"
        class="link"
        onClick={() => void edit(besideEdit(path, path.slice(0, 1), true))}
      >
        {word("setFree")}
      </button>
    </p>
  );
}

/** Links to the elements that this one inherits keys from. */
function Bases({ element }: { element: ElementOutline }): JSX.Element | null {
  const isHere = (base: Base): boolean => base.layout === layout.value?.name;
  const bases = new Map(
    element.properties.flatMap(({ base }) =>
      base ? [[isHere(base) ? keyOf(base.path) : base.layout, base] as const] : [],
    ),
  );
  const go = (base: Base): void => {
    if (isHere(base)) select(base.path);
    else goToLine.value?.(base.file, base.line);
  };
  if (bases.size === 0) return null;
  return (
    <p id="bases" class="note">
      <em>{word("fromBase")}</em>
      {[...bases].map(([name, base]) => (
        <button key={name} type="button" class="link" onClick={() => go(base)}>
          {name}
        </button>
      ))}
    </p>
  );
}

function ElementKeys({ element }: { element: ElementOutline }): JSX.Element {
  const { path, kind, children, properties } = element;
  const has = (key: string): boolean => properties.some((property) => property.key === key);
  const isInFlow = selectedBox.value?.isInFlow ?? false;
  return (
    <>
      <div class="element-name">
        <Icon name={kind} />
        <TextInput
          id="element-name"
          label={word("name")}
          value={ownName(element)}
          onCommit={(name) => edit({ type: "rename", path, name })}
        />
      </div>
      <Bases element={element} />
      {isInFlow && <FlowNote path={path} />}
      {!selectedBox.value && <p class="note">{word(element.isHidden ? "isHidden" : "notOnThisPiece")}</p>}
      {has("text") && <Section name="text" element={element} />}
      {has("image") && (
        <Section name="picture" element={element}>
          <OwnPictures path={path} />
        </Section>
      )}
      {children.length > 0 && !has("text") && !has("image") && <Section name="children" element={element} />}
      <Section name="shape" element={element} />
      <Section name="place" element={element} />
      <Visibility element={element} />
    </>
  );
}

function LayoutKeys({ root }: { root: ElementOutline }): JSX.Element {
  return (
    <>
      <section>
        <h3>{wordFor("sideOf", target.value.side)}</h3>
        {LAYOUT_KEYS.filter(({ isMain }) => isMain).map((declared) => (
          <KeyRow key={declared.name} element={root} declared={declared} />
        ))}
      </section>
      <section>
        <h3>{word("section.picture")}</h3>
        <OwnPictures path={null} />
        <p class="note">{word("picturesHelp")}</p>
      </section>
      <section>
        <h3>{word("howItWorks")}</h3>
        <p class="note">{word("canvasHelp")}</p>
        <p class="note">{word("keysHelp")}</p>
      </section>
    </>
  );
}

export function PropertiesPanel(): JSX.Element {
  const element = selected.value;
  return (
    <section id="properties" class="panel" aria-labelledby="properties-title">
      <h2 id="properties-title" class="unseen">
        {word("properties")}
      </h2>
      {element && (
        <div key={`${layout.value?.name} ${keyOf(element.path)}`}>
          {element.path.length === 0 ? <LayoutKeys root={element} /> : <ElementKeys element={element} />}
        </div>
      )}
    </section>
  );
}
