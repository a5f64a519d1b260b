// The page's icons. Each is an SVG path that is stroked in a square of 20 by 20.

import type { JSX } from "preact";

const LINES = {
  close: "M5 5l10 10M15 5L5 15",
  check: "M4 10.5l4 4 8-9",
  plus: "M10 4v12M4 10h12",
  minus: "M4 10h12",
  left: "M12.5 4l-6 6 6 6",
  right: "M7.5 4l6 6-6 6",
  up: "M10 16V4M5 9l5-5 5 5",
  down: "M10 4v12M5 11l5 5 5-5",
  indent: "M4 4v7h12M12 7l4 4-4 4",
  outdent: "M16 16V9H4M8 5L4 9l4 4",
  undo: "M7 4L3 8l4 4M3 8h9a4.5 4.5 0 010 9H8",
  redo: "M13 4l4 4-4 4M17 8H8a4.5 4.5 0 000 9h4",
  copy: "M7 7h10v10H7zM13 4V3H3v10h1",
  trash: "M3 6h14M8 6V3h4v3M5 6l1 11h8l1-11",
  eye: "M2 10c4-7 12-7 16 0-4 7-12 7-16 0zM10 8a2 2 0 100 4 2 2 0 000-4",
  hidden: "M2 10c4-7 12-7 16 0-4 7-12 7-16 0zM4 17L16 3",
  filter: "M3 4h14l-5.5 7v5l-3-1.5V11z",
  tie: "M3 4h14v12H3zM3 8h14M8 4v12",
  text: "M4 6V4h12v2M10 4v12M7.5 16h5",
  picture: "M3 4h14v12H3zM3 14l4-5 4 4 2-2 4 4M13 7.5v.1",
  shape: "M3 3h9v9H3zM15 8.5A5 5 0 118.5 15",
  row: "M2 6h4v8H2zM8 6h4v8H8zM14 6h4v8h-4z",
  column: "M5 2h10v4H5zM5 8h10v4H5zM5 14h10v4H5z",
  group: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4M7 7h6v6H7z",
  card: "M5 2h10v16H5z",
  crop: "M6 2v12h12M2 6h12v12",
  home: "M3 3h6v6H3zM11 3h6v6h-6zM3 11h6v6H3zM11 11h6v6h-6z",
  folder: "M2 4h6l2 2h8v10H2z",
  upload: "M10 13V3M6 7l4-4 4 4M3 13v4h14v-4",
  longest: "M3 5h14M3 9h14M3 13h14M3 17h8",
  magnet: "M4 3h4v8a2 2 0 004 0V3h4v8a6 6 0 01-12 0zM4 7h4M12 7h4",
  safe: "M4 2h12v16H4zM7 5v2M7 9v2M7 13v2M13 5v2M13 9v2M13 13v2",
  bleed: "M6 5h8v10H6zM3 6V2h4M13 2h4v4M17 14v4h-4M7 18H3v-4",
  warning: "M10 3l8 14H2zM10 8v4M10 14.5v.1",
};

export type IconName = keyof typeof LINES;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={LINES[name]} />
    </svg>
  );
}

interface ButtonProps {
  icon: IconName;
  label: string;
  onClick: () => void;
  id?: string;
  class?: string;
  isDisabled?: boolean;
  isPressed?: boolean;
}

/** A disabled button stays focusable, since it is often disabled by its own last click. */
export function IconButton({
  icon,
  label,
  onClick,
  isDisabled,
  isPressed,
  id,
  class: className = "",
}: ButtonProps): JSX.Element {
  return (
    <button
      id={id}
      type="button"
      class={`icon-button ${className}`}
      title={label}
      aria-label={label}
      aria-disabled={isDisabled}
      aria-pressed={isPressed}
      onClick={() => {
        if (!isDisabled) onClick();
      }}
    >
      <Icon name={icon} />
    </button>
  );
}
