// A value that the engine works out, and that follows the signals which it is made from.

import { batch, effect, signal, untracked } from "@preact/signals";

import type { ProblemView } from "../../generated/protocol";
import { problemsOf } from "../engine/ask";

type Job<T> = () => Promise<T>;

interface Options {
  /** An answer is shown even if a newer question is waiting, as it must be during a drag. */
  showsEveryAnswer?: boolean;
}

export class Resource<T> {
  /** The last successful answer. */
  readonly value = signal<T | null>(null);
  /** Why the last question has no answer. */
  readonly problems = signal<ProblemView[]>([]);
  readonly isBusy = signal(false);
  private next: Job<T> | null = null;
  private running: Promise<void> | null = null;

  /** `plan` reads signals and returns the job for them, or `null` while nobody needs the value. */
  constructor(
    private readonly plan: () => Job<T> | null,
    private readonly options: Options = {},
  ) {}

  /** Starts to keep the value up to date. Changes that come while the engine works lead to one new question. */
  follow(): void {
    effect(() => {
      this.next = this.plan();
      if (this.next) this.running ??= untracked(() => this.catchUp());
    });
  }

  private async catchUp(): Promise<void> {
    this.isBusy.value = true;
    for (let job = this.next; job; job = this.next) {
      this.next = null;
      const outcome = await job().then(
        (value) => ({ value, problems: [] }),
        (error: unknown) => ({ value: this.value.peek(), problems: problemsOf(error) }),
      );
      if (this.next && !this.options.showsEveryAnswer) continue;
      batch(() => {
        this.value.value = outcome.value;
        this.problems.value = outcome.problems;
      });
    }
    this.running = null;
    this.isBusy.value = false;
  }

  /** Waits until no question is running or waiting. */
  async settled(): Promise<void> {
    while (this.running) await this.running;
  }
}
