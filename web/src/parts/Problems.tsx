// Shows problems, in the page's language where a translation exists.

import { signal } from "@preact/signals";
import type { JSX } from "preact";

import type { ProblemView } from "../../generated/protocol";
import { deck } from "../store/deck";
import { translated } from "../words/problems";

/** Opens a file at a line. It is `null` where files cannot be edited. */
export const goToLine = signal<((file: string, line: number) => void) | null>(null);

/** Whether warnings quote their source line too, which helps users who edit files in their own tools. */
export const quotesEveryLine = signal(false);

interface Props {
  problems: ProblemView[];
  /** Leaves out the quoted source line, for users who never open a file. */
  isBrief?: boolean;
}

function Problem({ problem, isBrief }: { problem: ProblemView; isBrief?: boolean }): JSX.Element {
  const { file, line, message, hint } = problem;
  const text = translated(problem, deck.value?.limits);
  const go = goToLine.value;
  if (text) return <p class="problem">{text}</p>;
  return (
    <div class="problem">
      {isBrief || !file || (problem.isWarning && !quotesEveryLine.value) ? (
        <p lang="en">
          <span class="sentence">{message}.</span>{" "}
          {hint && <span class="sentence">{hint.replace(/[^.?]$/, "$&.")}</span>}
        </p>
      ) : (
        <pre lang="en">{problem.text}</pre>
      )}
      {file && go && (
        <button type="button" class="link" onClick={() => go(file, line ?? 1)}>
          {file}:{line}
        </button>
      )}
    </div>
  );
}

export function Problems({ problems, isBrief }: Props): JSX.Element {
  return (
    <>
      {problems.map((problem) => (
        <Problem key={problem.text} problem={problem} isBrief={isBrief} />
      ))}
    </>
  );
}
