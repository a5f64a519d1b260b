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
export type Attached = Iterable<readonly [string, Uint8Array | null]>;
export type Progress = (share: number) => void;

export interface RawReply {
  json: string;
  files: FileChanges;
}

export type Transport = (request: string, attached: Attached, progress?: Progress) => Promise<RawReply>;

/** Why something was not done. */
export class Refusal extends Error {
  constructor(readonly problems: ProblemView[]) {
    super(problems.map(({ text }) => text).join("\n"));
  }
}

/** A problem of the page's own, which has its words under this code. */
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

/** Those of an answer's files that have bytes. */
export function present(files: FileChanges): Map<string, Uint8Array> {
  return new Map([...files].filter((entry): entry is [string, Uint8Array] => entry[1] !== null));
}

export function onlyFile(files: FileChanges): Uint8Array {
  return [...present(files).values()][0];
}
