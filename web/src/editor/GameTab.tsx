// The game's title, and its components.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { ComponentView, JsonValue, NewComponent } from "../../generated/protocol";
import { ask } from "../engine/ask";
import { IconButton } from "../parts/Icon";
import { usePicture } from "../parts/usePicture";
import { choose } from "../store/address";
import { settings } from "../store/settings";
import { type Word, word, wordFor } from "../words/word";
import { edit } from "./edit";
import { TextInput } from "./properties/inputs";
import { debouncedRevision, game, select, showPiece } from "./state";

const THUMBNAIL_PIXELS = 120;
const CUTS = ["rectangle", "circle", "hex", "hex-pointy", "triangle"];
const SIZES = ["poker", "bridge", "mini", "tarot", "63x88mm", "20mm", "25mm", "40mm", "a4", "a3"];
/** Each kind's usual cut and size, and the pictograms and copies of its first pieces. */
const KINDS: Record<string, { cut: string; size: string; icons: string[]; copies: number }> = {
  token: { cut: "circle", size: "25mm", icons: ["coin", "red-heart", "star"], copies: 6 },
  card: { cut: "rectangle", size: "poker", icons: ["sun", "crescent-moon", "star"], copies: 2 },
  tile: { cut: "hex", size: "50mm", icons: ["evergreen-tree", "mountain", "water-wave"], copies: 3 },
  board: { cut: "rectangle", size: "280x190mm", icons: [], copies: 1 },
};

const setKey = (path: string[], value: JsonValue): Promise<unknown> => edit({ type: "setDeckKey", path, value });

/** Normalizes a typed size. A number without a unit is millimeters, and may have a decimal comma. */
const asSize = (text: string): string =>
  text
    .trim()
    .replaceAll(",", ".")
    .replace(/^\d.*\d$|^\d$/, "$&mm");

function GameField({ name, label, value }: { name: string; label: Word; value: string }): JSX.Element {
  return (
    <div class="field">
      <label for={`game-${name}`}>{word(label)}</label>
      <TextInput id={`game-${name}`} value={value} onCommit={(text) => setKey([name], text.trim() || null)} />
    </div>
  );
}

function Component({
  component,
  index,
  isAlone,
}: {
  component: ComponentView;
  index: number;
  isAlone: boolean;
}): JSX.Element {
  const load = () =>
    ask(
      {
        ask: "thumbnail",
        target: { piece: component.first, side: "front" },
        pixels: THUMBNAIL_PIXELS * devicePixelRatio,
      },
      settings.peek(),
    );
  const { element, source } = usePicture<null, HTMLLIElement>(`${debouncedRevision.value} ${component.first}`, load);
  const name = component.name ?? word("cards");
  const design = (): void => {
    showPiece(component.first, "front");
    select([]);
    choose({ design: "design" });
  };
  return (
    <li ref={element}>
      <span class="sample">{source && <img src={source} alt="" />}</span>
      <span>
        <strong>{name}</strong>
        <span class="note">
          {wordFor("piece", component.kind)}
          {component.count > 1 && ` · ${word("designCount", { count: component.count })}`}
        </span>
      </span>
      <div class="field">
        <label for={`size-${index}`}>{word("size")}</label>
        <TextInput
          id={`size-${index}`}
          list="sizes"
          value={component.size}
          onCommit={(text) =>
            setKey(component.name ? ["component", component.name, "size"] : ["size"], asSize(text) || null)
          }
        />
      </div>
      <button id={`design-${index}`} type="button" aria-label={`${word("designIt")}: ${name}`} onClick={design}>
        {word("designIt")}
      </button>
      <IconButton
        id={`remove-${index}`}
        icon="trash"
        label={`${word("delete")}: ${name}`}
        isDisabled={isAlone}
        onClick={() => void edit({ type: "removeComponent", component: index })}
      />
    </li>
  );
}

function firstRows(kind: string): NewComponent["table"] {
  const { icons, copies } = KINDS[kind];
  const rows = icons.map((icon, index): NewComponent["table"][number] => [
    `${wordFor("piece", kind)} ${index + 1}`,
    icon,
    word("newText"),
    `${copies}`,
  ]);
  return [[word("header.name"), word("header.icon"), word("header.text"), word("header.copies")], ...rows];
}

function NewComponentForm(): JSX.Element {
  const [{ kind, name, cut, size }, setForm] = useState({ kind: "token", name: "", ...KINDS.token });
  const change =
    (key: string) =>
    ({ currentTarget: { value } }: { currentTarget: { value: string } }): void =>
      setForm((old) => ({ ...old, [key]: value, ...(key === "kind" && KINDS[value]) }));
  const defaultName = wordFor("pieces", kind);
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    const component = { kind, cut, name: name.trim() || defaultName, size: asSize(size), table: firstRows(kind) };
    if (await edit({ type: "addComponent", component })) setForm((old) => ({ ...old, name: "" }));
  };
  return (
    <form id="new-component" onSubmit={(event) => void submit(event)}>
      <label class="field">
        {word("kindOfPiece")}
        <select id="new-kind" value={kind} onChange={change("kind")}>
          {Object.keys(KINDS).map((option) => (
            <option key={option} value={option}>
              {wordFor("pieces", option)}
            </option>
          ))}
        </select>
      </label>
      <label class="field">
        {word("name")}
        <input id="new-name" type="text" value={name} placeholder={defaultName} onInput={change("name")} />
      </label>
      <label class="field">
        {word("cut")}
        <select id="new-cut" value={cut} onChange={change("cut")}>
          {CUTS.map((option) => (
            <option key={option} value={option}>
              {wordFor("value", option)}
            </option>
          ))}
        </select>
      </label>
      <label class="field">
        {word("size")}
        <input id="new-size" type="text" list="sizes" value={size} onInput={change("size")} />
      </label>
      <button id="add-component" class="primary">
        {word("add")}
      </button>
    </form>
  );
}

export function GameTab(): JSX.Element | null {
  if (!game.value.value) return null;
  const { title, tagline, version, isGame, components } = game.value.value;
  return (
    <div class="tab page-tab">
      {isGame ? (
        <p>{word("problem.game-is-one-deck")}</p>
      ) : (
        <section class="facts" aria-labelledby="facts-title">
          <h2 id="facts-title">{word("tab.game")}</h2>
          <GameField name="title" label="gameTitle" value={title} />
          <GameField name="tagline" label="tagline" value={tagline} />
          <GameField name="version" label="version" value={version} />
        </section>
      )}
      <section aria-labelledby="components-title">
        <h2 id="components-title">{word("components")}</h2>
        <ul id="components">
          {components.map((component, index) => (
            <Component key={component.name} component={component} index={index} isAlone={components.length < 2} />
          ))}
        </ul>
      </section>
      {!isGame && (
        <section aria-labelledby="new-title">
          <h2 id="new-title">{word("addComponent")}</h2>
          <NewComponentForm />
        </section>
      )}
      <datalist id="sizes">
        {SIZES.map((size) => (
          <option key={size}>{size}</option>
        ))}
      </datalist>
    </div>
  );
}
