// The notice that reports the result of the user's last action.

import { signal } from "@preact/signals";
import type { JSX } from "preact";

import type { ProblemView } from "../../generated/protocol";
import { problemsOf } from "../engine/ask";
import { word } from "../words/word";
import { IconButton } from "./Icon";
import { Problems } from "./Problems";

interface NoticeContent {
  text?: string;
  /** What the engine chose for a new project, in its own words. */
  notes?: string[];
  problems?: ProblemView[];
  isRefusal?: boolean;
}

export const notice = signal<NoticeContent | null>(null);

/** Runs a job and returns its result. If the job fails, shows the problems and returns `null`. */
export async function attempt<T>(job: () => Promise<T>): Promise<T | null> {
  notice.value = null;
  try {
    return await job();
  } catch (error) {
    notice.value = { problems: problemsOf(error), isRefusal: true };
    return null;
  }
}

export function Notice(): JSX.Element {
  const { text, notes, problems = [], isRefusal } = notice.value ?? {};
  return (
    <div id="notice" role="status" class={isRefusal ? "refusal" : ""}>
      {notice.value && (
        <>
          <div tabIndex={0}>
            {isRefusal && <strong>{word("notDone")}</strong>}
            {text && <p>{text}</p>}
            {notes && (
              <details>
                <summary>{word("startNotes")}</summary>
                <ul lang="en">
                  {notes.map((note) => (
                    <li key={note}>{note}</li>
                  ))}
                </ul>
              </details>
            )}
            <Problems problems={problems} isBrief />
          </div>
          <IconButton icon="close" label={word("close")} onClick={() => (notice.value = null)} />
        </>
      )}
    </div>
  );
}
