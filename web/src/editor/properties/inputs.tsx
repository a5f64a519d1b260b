// Fields that show a value while it is typed, and hand it on once it is whole.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { revision } from "../../store/settings";
import { word } from "../../words/word";
import { preview } from "../edit";
import { debouncedRevision, canvas, game, tables } from "../state";

export interface Typed {
  id: string;
  value: string;
  /** Stores the text. Its promise resolves once the value is stored or refused. */
  onCommit: (text: string) => Promise<unknown> | void;
  onPreview?: (text: string) => void;
}

interface TextProps extends Typed {
  label?: string;
  placeholder?: string;
  list?: string;
  isLong?: boolean;
  /** The arrow keys add this to a number. */
  step?: number;
}

/** What is typed stays in the field until the engine's own value has caught up. */
function useTyping({ value, onCommit, onPreview }: Typed): {
  text: string;
  type: (text: string) => void;
  commit: (text: string) => void;
  drop: () => void;
} {
  const [typed, setTyped] = useState<{ text: string; keptUntil?: number } | null>(null);
  const isCaughtUp =
    typed?.keptUntil !== undefined &&
    debouncedRevision.value >= typed.keptUntil &&
    !tables.isBusy.value &&
    !game.isBusy.value;
  const commit = async (text: string): Promise<void> => {
    setTyped({ text });
    await onCommit(text);
    await canvas.settled();
    setTyped((newest) => (newest?.text === text ? { text, keptUntil: revision.peek() } : newest));
  };
  const type = (text: string): void => {
    setTyped({ text });
    onPreview?.(text);
  };
  const drop = (): void => {
    setTyped(null);
    preview(null);
  };
  useLayoutEffect(() => {
    if (isCaughtUp) setTyped(null);
  }, [isCaughtUp]);
  return { text: typed && !isCaughtUp ? typed.text : value, type, commit: (text) => void commit(text), drop };
}

export function TextInput(props: TextProps): JSX.Element {
  const { id, label, placeholder, list, isLong, step } = props;
  const { text, type, commit, drop } = useTyping(props);
  const onKeyDown = (event: KeyboardEvent): void => {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const [, number, unit] = /^(-?[\d.]+)(\D*)$/.exec(text || placeholder || "0") ?? [];
    if (event.key === "Escape") drop();
    if (!by || !step || !number) return;
    event.preventDefault();
    const stepped = Number(number) + by * step * (event.shiftKey ? 0.1 : 1);
    const rounded = Number(stepped.toFixed(2));
    commit(`${rounded}${unit}`);
  };
  const shared = {
    id,
    placeholder,
    value: text,
    spellcheck: isLong ?? false,
    "aria-label": label,
    onKeyDown,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => type(currentTarget.value),
    onChange: ({ currentTarget }: { currentTarget: { value: string } }) => commit(currentTarget.value),
    onBlur: () => preview(null),
  };
  return isLong ? <textarea rows={3} {...shared} /> : <input type="text" list={list} autocomplete="off" {...shared} />;
}

let painter: CanvasRenderingContext2D | null = null;

/** Converts a color to six hex digits, the only form that the browser's picker takes. A canvas does the parsing. */
function asHex(color: string): string {
  painter ??= document.createElement("canvas").getContext("2d");
  if (!painter) return "#000000";
  painter.fillStyle = "#ffffff";
  painter.fillStyle = /#[\da-f]{6}/i.exec(color)?.[0] ?? color.replace(/[\s_-]/g, "");
  return /^#/.test(painter.fillStyle) ? painter.fillStyle : "#000000";
}

export function ColorInput(props: Typed & { label: string }): JSX.Element {
  const { text, type, commit } = useTyping(props);
  return (
    <span class="color-input">
      <input
        id={`${props.id}-picker`}
        type="color"
        class={text ? "" : "unset"}
        aria-label={`${props.label}: ${word("pickColor")}`}
        value={asHex(text)}
        onInput={(event) => type(event.currentTarget.value)}
        onChange={(event) => commit(event.currentTarget.value)}
        onBlur={() => preview(null)}
      />
      <TextInput {...props} />
    </span>
  );
}
