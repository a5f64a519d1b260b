// A few choices side by side, of which one is on.

import type { JSX } from "preact";

interface Props<T extends string> {
  id: string;
  label: string;
  value: T;
  options: [T, string][];
  onChoose: (value: T) => void;
}

export function Segments<T extends string>({ id, label, value, options, onChoose }: Props<T>): JSX.Element {
  return (
    <div id={id} class="segments" role="group" aria-label={label}>
      {options.map(([option, text]) => (
        <button
          key={option}
          id={`${id}-${option}`}
          type="button"
          aria-pressed={option === value}
          onClick={() => onChoose(option)}
        >
          {text}
        </button>
      ))}
    </div>
  );
}
