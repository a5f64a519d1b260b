// What `answers/` says, and what either engine offers the page. Lengths are millimeters.

export interface Box { x: number; y: number; width: number; height: number }
export interface Guides { trim: Box; safe: Box; action: Box | null; slots: { x: number; y: number; low: boolean }[]; radius: number }
export interface Place { file: string; line: number }
export interface LayoutElement extends Place { name: string; corners: [number, number][] }
export interface Problem { text: string; summary?: string; file?: string | null; line?: number | null; warning?: boolean }

export interface Listing {
  name: string;
  kind: "card" | "back" | "box" | "rules";
  /** The name of a piece's component, in a project that has several. */
  component: string | null;
  /** Its cut is no plain rectangle, so its picture has transparent corners. */
  shaped: boolean;
  /** Changes whenever the picture does. */
  stamp: string;
  description: string;
  /** Not known for the rules until they are drawn. */
  width: number | null;
  height: number | null;
}

export interface Drawing extends Listing {
  elements: LayoutElement[];
  slots: number[];
  /** For a shaped piece, the `d` of an SVG path, and how far inside it the safe zone starts. */
  cut: string | null;
  inset: number;
  source?: string;
}

export interface Deck {
  title: string;
  tagline: string;
  file: string;
  language: string | null;
  /** Those that the project has files for. */
  languages: string[];
  game: boolean;
  /** Whether it has a rulebook or a rules page. */
  ruled: boolean;
  seeded: boolean;
  expandable: boolean;
  /** The names of all the project's components, whichever are shown. */
  components: string[];
  /** The value in force for each switch. */
  settings: Record<string, string>;
  pictures: Listing[];
  guides: Guides;
}

export interface Outline { errors: Problem[]; warnings: Problem[]; deck: Deck | null }

export interface Answers {
  outline: Outline;
  drawing: Drawing;
  seed: { seed: string; warning: string };
  round: { winner: number; reasons: string[] };
}

/** A refusal is an Error, with a message for the user. */
export interface Engine {
  ask<Question extends keyof Answers>(question: Question, query: URLSearchParams): Promise<Answers[Question]>;
  pdf(query: URLSearchParams, progress: (share: number) => void): Promise<{ file: Blob; warnings: string }>;
}

/** What the page needs of an editor, if it has one. */
export interface Workshop {
  isOpen(): boolean;
  /** Opens, closes or changes its language as the switches say. */
  follow(): void;
  /** Whether the files are the built-in game's, in the page's language. */
  isTranslated(): boolean;
  goTo(place: Place): void;
  mark(problems: Problem[]): void;
}
