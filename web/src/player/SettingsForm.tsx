// Everything that can be chosen for a PDF.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { choose, chosen } from "../store/address";
import { deck } from "../store/deck";
import { dealAnew, isDealing, errors } from "../store/printing";
import { LANGUAGES } from "../words/languages";
import { type Word, language, languageName, word } from "../words/word";
import { DownloadButton } from "./DownloadButton";
import { CheckField, MenuField, TextField, wrongFields } from "./fields";
import { startPractice } from "./Practice";

const PAPERS: [string, string][] = [
  ["a4", "A4"],
  ["letter", "US Letter"],
  ["a3", "A3"],
  ["legal", "US Legal"],
];
const CARD_SIZES = ["poker", "bridge", "mini", "tarot", "63x88mm"];
const WIDE_SCREEN = "(min-width: 760px)";

/** A collapsible section, which opens by itself when one of its fields is wrong. */
function Section({
  id,
  title,
  startsOpen,
  children,
}: {
  id: string;
  title: Word;
  startsOpen?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const element = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => {
    element.current?.toggleAttribute("open", Boolean(startsOpen));
  }, []);
  useLayoutEffect(() => {
    if (element.current?.querySelector(".wrong")) element.current.open = true;
  }, [wrongFields.value.join(), errors.value.length]);
  return (
    <details id={id} ref={element}>
      <summary>{word(title)}</summary>
      {children}
    </details>
  );
}

export function LanguageField(): JSX.Element {
  const codes = new Set([...Object.keys(LANGUAGES), ...(deck.value?.languages ?? [])]);
  const value = chosen.value.lang ?? deck.value?.language ?? language.value;
  return <MenuField name="lang" value={value} options={[...codes].map((code) => [code, languageName(code)])} />;
}

function Notes(): JSX.Element | null {
  const { seed, lang } = chosen.value;
  if (!deck.value) return null;
  const { isSeeded, ownSeed, languages, language: shown, settings } = deck.value;
  // A project with translations is taken to be written in English, unless it has one for that.
  const isUntranslated = lang && !shown && !(lang === "en" && languages.length > 0);
  return (
    <>
      {isUntranslated && (
        <p id="own-language" class="note">
          {word("ownLanguage")}
        </p>
      )}
      {isSeeded && seed === settings.seed && seed !== ownSeed && (
        <p id="own-seed" class="note">
          {word("otherSeed", { seed, own: ownSeed })}{" "}
          <button type="button" class="link" onClick={() => choose({ seed: "", even: "" })}>
            {word("usualDeck")}
          </button>
        </p>
      )}
    </>
  );
}

function MoreSettings(): JSX.Element {
  const { isSeeded, isGame, pictures = [] } = deck.value ?? {};
  return (
    <>
      <div class="pair">
        {isSeeded && <TextField name="seed" isNumber />}
        <TextField name="copies" isNumber />
        <TextField name="card" list="card-sizes" />
        <TextField name="margin" />
        <TextField name="gap" />
        <TextField name="bleed" />
        <MenuField name="marks" options={["crop", "cross", "outline", "none", "silhouette", "silhouette4"]} />
        {pictures.some(({ isShaped }) => isShaped) && <MenuField name="pack" options={["nest", "rows"]} />}
        <MenuField name="side" options={["both", "fronts", "backs"]} />
        <MenuField name="flip" options={["long", "short"]} />
        <TextField name="back-offset" />
        <TextField name="dpi" isNumber />
        <TextField name="quality" />
        <TextField name="max-size" />
        <TextField name="sleeve" />
        <TextField name="thickness" />
      </div>
      <TextField name="only" />
      <CheckField name="landscape" />
      {pictures.some(({ kind }) => kind === "rules") && <CheckField name="rules" />}
      <CheckField name="compact" />
      {isGame && <CheckField name="even" />}
      <datalist id="card-sizes">
        {CARD_SIZES.map((size) => (
          <option key={size}>{size}</option>
        ))}
      </datalist>
    </>
  );
}

export function SettingsForm(): JSX.Element {
  const { isGame, isSeeded, hasExpansion, components = [], pictures = [] } = deck.value ?? {};
  const hasRules = !isGame && pictures.some(({ kind }) => kind === "rules") && components.length > 0;
  const parts = components.map((name): [string, string] => [name, name]);
  if (hasRules) parts.push(["rulebook", word("rulebook")]);
  return (
    <form id="settings" autocomplete="off" onSubmit={(event) => event.preventDefault()}>
      <DownloadButton />
      <div class="pair">
        <LanguageField />
        <MenuField name="paper" options={PAPERS} />
      </div>
      {(isGame || isSeeded) && (
        <div class="pair">
          {isGame && (
            <button id="practice-start" type="button" onClick={startPractice}>
              {word("practice")}
            </button>
          )}
          {isSeeded && (
            <button id="shuffle" type="button" aria-disabled={isDealing.value} onClick={dealAnew}>
              {word(isDealing.value ? "dealing" : "shuffle")}
            </button>
          )}
        </div>
      )}
      <Notes />
      <Section
        id="options"
        title={hasExpansion ? "options" : "optionsPlain"}
        startsOpen={matchMedia(WIDE_SCREEN).matches}
      >
        {hasExpansion && <MenuField name="sets" options={["base", "both", "expansion"]} />}
        {parts.length > 1 && <MenuField name="component" options={[["", word("everything")], ...parts]} />}
        <MenuField name="backs" options={["none", "duplex", "fold"]} />
        {pictures.some(({ kind }) => kind === "box") && <CheckField name="box" />}
        <CheckField name="ink" />
      </Section>
      <Section id="more" title="more">
        <MoreSettings />
      </Section>
      <Section id="guides" title="view">
        <MenuField name="vision" options={[["", word("vision.typical")], "deuteranopia", "protanopia", "tritanopia"]} />
        {["trim", "safe", "elements", ...(isGame ? ["slots", "action"] : [])].map((guide) => (
          <CheckField key={guide} name={`show-${guide}`} />
        ))}
      </Section>
    </form>
  );
}
