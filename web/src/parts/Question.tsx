// A question that the user must answer before something goes on.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { word } from "../words/word";
import { Dialog } from "./Dialog";

interface Asking {
  title: string;
  text?: string;
  /** The first is the usual one. */
  choices: string[];
  /** The label of a field to type in, and its first text. */
  field?: [string, string];
}

interface Open extends Asking {
  number: number;
  resolve: (answer: { choice: number; typed: string } | null) => void;
}

const open = signal<Open[]>([]);
let asked = 0;

function put(asking: Asking): Promise<{ choice: number; typed: string } | null> {
  return new Promise((resolve) => (open.value = [...open.peek(), { ...asking, resolve, number: (asked += 1) }]));
}

/** The place of the chosen answer, or `null` if there is none. */
export async function askToChoose(title: string, text: string, choices: string[]): Promise<number | null> {
  return (await put({ title, text, choices }))?.choice ?? null;
}

export async function askToConfirm(title: string, text: string, choice: string): Promise<boolean> {
  return (await askToChoose(title, text, [choice])) === 0;
}

/** An empty text is no answer. */
export async function askForText(title: string, label: string, text = ""): Promise<string | null> {
  return (await put({ title, field: [label, text], choices: [word("ok")] }))?.typed.trim() || null;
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
          {first.choices.slice(1).map((choice, place) => (
            <button key={choice} id={`answer-${place + 1}`} type="button" onClick={() => answer(place + 1)}>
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
