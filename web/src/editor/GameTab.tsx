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
import { calmRevision, game, select, showPiece } from "./state";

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

/** A number alone is millimeters, and may have a decimal comma. */
const asSize = (text: string): string =>
  text
    .trim()
    .replaceAll(",", ".")
    .replace(/^\d.*\d$|^\d$/, "$&mm");

function Fact({ name, label, value }: { name: string; label: Word; value: string }): JSX.Element {
  return (
    <div class="field">
      <label for={`game-${name}`}>{word(label)}</label>
      <TextInput id={`game-${name}`} value={value} onCommit={(text) => setKey([name], text.trim() || null)} />
    </div>
  );
}

function Component({ own, place, isAlone }: { own: ComponentView; place: number; isAlone: boolean }): JSX.Element {
  const load = () =>
    ask(
      { ask: "thumbnail", target: { piece: own.first, side: "front" }, pixels: THUMBNAIL_PIXELS * devicePixelRatio },
      settings.peek(),
    );
  const { element, source } = usePicture<null, HTMLLIElement>(`${calmRevision.value} ${own.first}`, load);
  const name = own.name ?? word("cards");
  const design = (): void => {
    showPiece(own.first, "front");
    select([]);
    choose({ design: "design" });
  };
  return (
    <li ref={element}>
      <span class="sample">{source && <img src={source} alt="" />}</span>
      <span>
        <strong>{name}</strong>
        <span class="note">
          {wordFor("piece", own.kind)}
          {own.count > 1 && ` · ${word("designCount", { count: own.count })}`}
        </span>
      </span>
      <div class="field">
        <label for={`size-${place}`}>{word("size")}</label>
        <TextInput
          id={`size-${place}`}
          list="sizes"
          value={own.size}
          onCommit={(text) => setKey(own.name ? ["component", own.name, "size"] : ["size"], asSize(text) || null)}
        />
      </div>
      <button id={`design-${place}`} type="button" aria-label={`${word("designIt")}: ${name}`} onClick={design}>
        {word("designIt")}
      </button>
      <IconButton
        id={`remove-${place}`}
        icon="trash"
        label={`${word("delete")}: ${name}`}
        isDisabled={isAlone}
        onClick={() => void edit({ type: "removeComponent", component: place })}
      />
    </li>
  );
}

function firstRows(kind: string): NewComponent["table"] {
  const { icons, copies } = KINDS[kind];
  const rows = icons.map((icon, place): NewComponent["table"][number] => [
    `${wordFor("piece", kind)} ${place + 1}`,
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
  const usualName = wordFor("pieces", kind);
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    const component = { kind, cut, name: name.trim() || usualName, size: asSize(size), table: firstRows(kind) };
    if (await edit({ type: "addComponent", component })) setForm((old) => ({ ...old, name: "" }));
  };
  return (
    <form id="new-component" onSubmit={(event) => void submit(event)}>
      <label class="field">
        {word("kindOfPiece")}
        <select id="new-kind" value={kind} onChange={change("kind")}>
          {Object.keys(KINDS).map((own) => (
            <option key={own} value={own}>
              {wordFor("pieces", own)}
            </option>
          ))}
        </select>
      </label>
      <label class="field">
        {word("name")}
        <input id="new-name" type="text" value={name} placeholder={usualName} onInput={change("name")} />
      </label>
      <label class="field">
        {word("cut")}
        <select id="new-cut" value={cut} onChange={change("cut")}>
          {CUTS.map((own) => (
            <option key={own} value={own}>
              {wordFor("value", own)}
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
          <Fact name="title" label="gameTitle" value={title} />
          <Fact name="tagline" label="tagline" value={tagline} />
          <Fact name="version" label="version" value={version} />
        </section>
      )}
      <section aria-labelledby="components-title">
        <h2 id="components-title">{word("components")}</h2>
        <ul id="components">
          {components.map((own, place) => (
            <Component key={own.name} own={own} place={place} isAlone={components.length < 2} />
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
