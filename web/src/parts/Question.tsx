// A question that the user must answer before something goes on.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { word } from "../words/word";
import { Dialog } from "./Dialog";

interface Prompt {
  title: string;
  text?: string;
  /** The labels of the buttons. The first is the default. */
  choices: string[];
  /** The label of a field to type in, and its first text. */
  field?: [string, string];
}

interface OpenPrompt extends Prompt {
  /** Each prompt has a number of its own, so that its dialog starts afresh. */
  number: number;
  resolve: (answer: { choice: number; typed: string } | null) => void;
}

/** The prompts that wait for an answer. Only the first is shown. */
const open = signal<OpenPrompt[]>([]);
let promptCount = 0;

function showPrompt(prompt: Prompt): Promise<{ choice: number; typed: string } | null> {
  return new Promise((resolve) => {
    promptCount += 1;
    open.value = [...open.peek(), { ...prompt, resolve, number: promptCount }];
  });
}

/** Returns the index of the chosen answer, or `null` if the user cancels. */
export async function askToChoose(title: string, text: string, choices: string[]): Promise<number | null> {
  return (await showPrompt({ title, text, choices }))?.choice ?? null;
}

export async function askToConfirm(title: string, text: string, choice: string): Promise<boolean> {
  return (await askToChoose(title, text, [choice])) === 0;
}

/** Returns the typed text, or `null` if the user cancels or leaves it empty. */
export async function askForText(title: string, label: string, text = ""): Promise<string | null> {
  return (await showPrompt({ title, field: [label, text], choices: [word("ok")] }))?.typed.trim() || null;
}

export function Question(): JSX.Element | null {
  const [first] = open.value;
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.select(), [first]);
  if (!first) return null;
  const answer = (choice: number | null): void => {
    const typed = field.current?.value ?? "";
    open.value = open.value.filter((other) => other !== first);
    first.resolve(choice === null ? null : { choice, typed });
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    answer(0);
  };
  return (
    <Dialog key={first.number} id="question" title={first.title} onClose={() => answer(null)}>
      <form onSubmit={submit}>
        {first.text && <p>{first.text}</p>}
        {first.field && (
          <label class="field">
            {first.field[0]}
            <input id="question-text" ref={field} type="text" autofocus defaultValue={first.field[1]} />
          </label>
        )}
        <div class="buttons">
          <button id="answer-0" class="primary" autofocus={!first.field}>
            {first.choices[0]}
          </button>
          {first.choices.slice(1).map((choice, index) => (
            <button key={choice} id={`answer-${index + 1}`} type="button" onClick={() => answer(index + 1)}>
              {choice}
            </button>
          ))}
          <button id="answer-none" type="button" onClick={() => answer(null)}>
            {word("cancel")}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
