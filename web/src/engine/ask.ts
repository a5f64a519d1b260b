// The one way to the engine, whether that is a worker or the preview's server.

import type {
  PlayerAnswer,
  PlayerQuestion,
  ProblemView,
  Settings,
  StudioAnswer,
  StudioQuestion,
} from "../../generated/protocol";

export type Question = PlayerQuestion | StudioQuestion;
type Answer<Q extends Question> = Extract<PlayerAnswer | StudioAnswer, { ask: Q["ask"] }>["answer"];

export type Files = ReadonlyMap<string, Uint8Array>;
/** `null` stands for a file that is removed. */
export type FileChanges = ReadonlyMap<string, Uint8Array | null>;
/** The files that are sent along with a question. */
export type Attached = Iterable<readonly [string, Uint8Array | null]>;
export type Progress = (share: number) => void;

export interface RawReply {
  json: string;
  files: FileChanges;
}

export type Transport = (request: string, attached: Attached, progress?: Progress) => Promise<RawReply>;

/** An expected failure, with the problems to show to the user. */
export class Refusal extends Error {
  constructor(readonly problems: ProblemView[]) {
    super(problems.map(({ text }) => text).join("\n"));
  }
}

/** Creates a problem that the page itself reports. Its text is the word `problem.CODE`. */
export function pageProblem(code: string, values: Record<string, string> = {}): ProblemView {
  return {
    code,
    arguments: values,
    message: code,
    hint: "",
    text: code,
    file: null,
    line: null,
    isWarning: false,
    settings: [],
  };
}

export function problemsOf(error: unknown): ProblemView[] {
  if (error instanceof Refusal) return error.problems;
  console.error(error);
  return [pageProblem("unexpected", { error: String(error) })];
}

let transport: Transport;

export function connect(chosen: Transport): void {
  transport = chosen;
}

/** Asks the engine a question. Throws a `Refusal` if the engine replies with problems. */
export async function ask<Q extends Question>(
  question: Q,
  settings: Settings = {},
  attached: Attached = [],
  progress?: Progress,
): Promise<{ answer: Answer<Q>; files: FileChanges }> {
  const { json, files } = await transport(JSON.stringify([settings, question]), attached, progress);
  const reply = JSON.parse(json) as { answer: Answer<Q>; refusal?: ProblemView[] };
  if (reply.refusal) throw new Refusal(reply.refusal);
  return { answer: reply.answer, files };
}

/** Returns the files that have bytes, without the removed ones. */
export function existingFiles(files: FileChanges): Map<string, Uint8Array> {
  return new Map([...files].filter((entry): entry is [string, Uint8Array] => entry[1] !== null));
}

export function onlyFile(files: FileChanges): Uint8Array {
  return [...existingFiles(files).values()][0];
}
