// The stage, with the tools that say what is on it and what is wrong with that.

import type { JSX } from "preact";

import type { SideOfPiece } from "../../../generated/protocol";
import { IconButton } from "../../parts/Icon";
import { Problems } from "../../parts/Problems";
import { Segments } from "../../parts/Segments";
import { choose, chosen } from "../../store/address";
import { isOn } from "../../store/settings";
import { type Word, word, wordFor } from "../../words/word";
import { columnsIn } from "../properties/formulas";
import { canvas, component, componentIndex, game, select, selected, showPiece, tables, target, trial } from "../state";
import { CropBar } from "./CropBar";
import { stepPiece } from "./keys";
import { isSnapping } from "./pointer";
import { Stage, zoom, zoomBy } from "./Stage";

const ZOOM_STEP = 1.25;

/** Shows the piece with the most text in the selected element, or else in any one cell. */
function showLongest(): void {
  const text = selected.peek()?.properties.find(({ key }) => key === "text")?.value;
  const fields = columnsIn(typeof text === "string" ? text : "").map(({ field }) => field);
  const rows = (tables.value.peek() ?? []).flatMap(({ columns, rows }) =>
    rows.map(({ cells, piece }) => {
      const lengths = cells
        .filter((_, index) => fields.length === 0 || fields.includes(columns[index].field))
        .map((cell) => cell.length);
      return {
        piece,
        length: fields.length > 0 ? lengths.reduce((sum, length) => sum + length, 0) : Math.max(...lengths),
      };
    }),
  );
  const longest = rows.filter(({ piece }) => piece !== null).sort((one, other) => other.length - one.length)[0];
  if (longest) showPiece(longest.piece ?? 0);
}

export function ComponentMenu(): JSX.Element | null {
  const components = game.value.value?.components ?? [];
  if (components.length < 2) return null;
  const onChange = (index: number): void => {
    showPiece(components[index].first, "front");
    select([]);
  };
  return (
    <select
      id="component"
      aria-label={word("setting.component")}
      value={componentIndex.value}
      onChange={(event) => onChange(Number(event.currentTarget.value))}
    >
      {components.map(({ name, count }, index) => (
        <option key={name} value={index} disabled={count === 0}>
          {name}
        </option>
      ))}
    </select>
  );
}

function PieceTools(): JSX.Element {
  const { first = 0, count = 1, hasBack, kind } = component.value ?? {};
  const sides: SideOfPiece[] = ["front"];
  if (hasBack) sides.push("back");
  if (game.value.value?.hasBox && kind === "card") sides.push("box");
  const onSide = (side: SideOfPiece): void => {
    showPiece(target.value.piece, side);
    select([]);
  };
  return (
    <div class="tools">
      {sides.length > 1 && (
        <Segments
          id="face"
          label={word("setting.side")}
          value={target.value.side}
          options={sides.map((side) => [side, wordFor("sideOf", side)])}
          onChoose={onSide}
        />
      )}
      <IconButton id="previous" icon="left" label={word("previous")} onClick={() => stepPiece(-1)} />
      <span id="place">
        {target.value.piece - first + 1} / {count}
      </span>
      <IconButton id="next-piece" icon="right" label={word("nextPiece")} onClick={() => stepPiece(1)} />
      <IconButton id="longest" icon="longest" label={word("longest")} onClick={showLongest} />
    </div>
  );
}

function ViewTools(): JSX.Element {
  const toggle = (
    name: "safe" | "bleed" | "snap",
    icon: "safe" | "bleed" | "magnet",
    label: Word,
    isPressed: boolean,
  ): JSX.Element => (
    <IconButton
      id={`show-${name}`}
      icon={icon}
      label={word(label)}
      isPressed={isPressed}
      onClick={() => choose({ [`show-${name}`]: String(!isPressed) }, "view")}
    />
  );
  return (
    <div class="tools">
      {toggle("safe", "safe", "setting.show-safe", isOn(chosen.value["show-safe"]))}
      {toggle("bleed", "bleed", "setting.bleed", isOn(chosen.value["show-bleed"]))}
      {toggle("snap", "magnet", "snap", isSnapping.value)}
      <IconButton id="zoom-out" icon="minus" label={word("zoomOut")} onClick={() => zoomBy(1 / ZOOM_STEP)} />
      <button id="zoom-fit" type="button" class="quiet" title={word("zoomFit")} onClick={() => (zoom.value = 1)}>
        {Math.round(zoom.value * 100)}%
      </button>
      <IconButton id="zoom-in" icon="plus" label={word("zoomIn")} onClick={() => zoomBy(ZOOM_STEP)} />
    </div>
  );
}

function PieceProblems(): JSX.Element | null {
  const problems =
    trial.value || game.problems.value.length > 0
      ? []
      : [...canvas.problems.value, ...(canvas.value.value?.view.problems ?? [])];
  const shown = problems.filter(({ code }) => code !== "no-such-side");
  if (shown.length === 0) return null;
  return (
    <div id="piece-problems" tabIndex={0}>
      <Problems problems={shown} isBrief />
    </div>
  );
}

export function Workbench(): JSX.Element {
  return (
    <section class="workbench" aria-label={word("canvas")}>
      <div class="toolbar">
        <PieceTools />
        <ViewTools />
      </div>
      <div class="stage-room">
        <Stage />
        <CropBar />
        <PieceProblems />
      </div>
    </section>
  );
}
