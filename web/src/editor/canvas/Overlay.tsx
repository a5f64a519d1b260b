// What is drawn over a piece: its cut and safe zone, and the handles of the selected element.

import type { JSX } from "preact";

import type { CanvasView } from "../../../generated/protocol";
import { chosen } from "../../store/address";
import { isOn } from "../../store/settings";
import { isCropping, keyOf, selection } from "../state";
import { type Frame, type Point, cornersOf, minus, pointOf } from "./geometry";
import { wholePicture } from "./gestures";
import { type Handle, hovered, dragPreview, scale, selectedBox } from "./pointer";

/** These four lengths are in screen pixels. */
const HANDLE_RADIUS = 4.5;
const GRIP_RADIUS = matchMedia("(pointer: coarse)").matches ? 16 : 7;
const TURN_DISTANCE = 24;
/** A shorter side than this has no room for a handle in its middle. */
const MIN_SIDE_FOR_HANDLE = 28;

const HANDLES: Point[] = [
  [0.5, 0],
  [1, 0.5],
  [0.5, 1],
  [0, 0.5],
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

export function handleOf(target: EventTarget | null): Handle | undefined {
  const name = target instanceof Element ? target.closest<SVGElement>("[data-handle]")?.dataset.handle : undefined;
  if (name === undefined || name === "turn") return name;
  return name.split(" ").map(Number) as Point;
}

function Outline({ frame, class: className }: { frame: Frame; class: string }): JSX.Element {
  return <polygon class={className} points={cornersOf(frame).join(" ")} />;
}

function Knob({ name, at: [x, y] }: { name: string; at: Point }): JSX.Element {
  return (
    <g data-handle={name}>
      <circle class="grip" cx={x} cy={y} r={GRIP_RADIUS / scale.value} />
      <circle class="knob" cx={x} cy={y} r={HANDLE_RADIUS / scale.value} />
    </g>
  );
}

function Handles({ frame }: { frame: Frame }): JSX.Element {
  const top = pointOf(frame, [0.5, 0]);
  const [upX, upY] = minus(top, pointOf(frame, [0.5, 1]));
  const reach = TURN_DISTANCE / scale.value / (Math.hypot(upX, upY) || 1);
  const turn: Point = [top[0] + upX * reach, top[1] + upY * reach];
  const isCrowded = (axis: number): boolean =>
    (frame.rect[axis + 2] - frame.rect[axis]) * scale.value < MIN_SIDE_FOR_HANDLE;
  const shown = HANDLES.filter((handle) => ![0, 1].some((axis) => handle[axis] === 0.5 && isCrowded(axis)));
  return (
    <>
      <line class="selected" x1={top[0]} y1={top[1]} x2={turn[0]} y2={turn[1]} />
      <Knob name="turn" at={turn} />
      {shown.map((handle) => (
        <Knob key={handle.join(" ")} name={handle.join(" ")} at={pointOf(frame, handle)} />
      ))}
    </>
  );
}

function Selection({ view }: { view: CanvasView }): JSX.Element {
  const box = selectedBox.value;
  const frame = dragPreview.value?.frame ?? box;
  const [x = null, y = null] = dragPreview.value?.lines ?? [];
  const repeats = view.boxes.filter((other) => other !== box && other.name === keyOf(selection.value));
  return (
    <>
      {hovered.value && hovered.value.name !== box?.name && <Outline class="hovered" frame={hovered.value} />}
      {repeats.map((other, index) => (
        <Outline key={index} class="hovered" frame={other} />
      ))}
      {x !== null && <line class="snap" x1={x} x2={x} y1={0} y2={view.size[1]} />}
      {y !== null && <line class="snap" y1={y} y2={y} x1={0} x2={view.size[0]} />}
      {isCropping.value && box?.picture && <Outline class="whole" frame={wholePicture(box, box.picture)} />}
      {frame && <Outline class="selected" frame={frame} />}
      {frame && !isCropping.value && <Handles frame={frame} />}
    </>
  );
}

export function Overlay({ view }: { view: CanvasView }): JSX.Element {
  const {
    size: [width, height],
    bleed,
    cut,
    inset,
  } = view;
  const around = `M${-bleed} ${-bleed}H${width + bleed}V${height + bleed}H${-bleed}Z`;
  return (
    <svg id="overlay" viewBox={`${-bleed} ${-bleed} ${width + 2 * bleed} ${height + 2 * bleed}`} aria-hidden="true">
      <clipPath id="cut">
        <path d={cut} />
      </clipPath>
      {bleed > 0 && <path class="bleed" d={`${around} ${cut}`} />}
      {bleed > 0 && <path class="cut" d={cut} />}
      {isOn(chosen.value["show-safe"]) && <path class="safe" d={cut} clip-path="url(#cut)" stroke-width={2 * inset} />}
      <Selection view={view} />
    </svg>
  );
}
