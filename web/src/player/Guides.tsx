// The lines that are drawn over a picture: its cut, safe zone, elements and slots.

import type { JSX } from "preact";
import { useId } from "preact/hooks";

import type { ElementGuide, PictureGuides, PictureKind } from "../../generated/protocol";
import { chosen } from "../store/address";
import { deck } from "../store/deck";
import { isOn } from "../store/settings";

/** The font size of an element's name, in millimeters. */
const NAME_SIZE = 2.4;
/** The width of a usual letter, in font sizes. */
const LETTER_WIDTH = 0.55;
/** The width of a cut line, as a share of its piece. */
const TRIM_SHARE = 0.016;

const shows = (guide: string): boolean => isOn(chosen.value[`show-${guide}`]);

/** Returns one label for each element's name, moved down until it is clear of the earlier labels. */
function labels(elements: ElementGuide[]): { name: string; x: number; y: number }[] {
  const placed = new Map<string, { name: string; x: number; y: number; width: number }>();
  for (const { name, corners } of elements) {
    if (placed.has(name)) continue;
    const [left, top] = [0, 1].map((axis) => Math.max(0, Math.min(...corners.map((corner) => corner[axis]))));
    const label = { name, x: left, y: top + NAME_SIZE, width: name.length * NAME_SIZE * LETTER_WIDTH };
    const beside = [...placed.values()].filter(({ x, width }) => label.x < x + width && x < label.x + label.width);
    for (const { y } of beside.sort((one, other) => one.y - other.y)) {
      if (Math.abs(y - label.y) < NAME_SIZE) label.y = y + NAME_SIZE;
    }
    placed.set(name, label);
  }
  return [...placed.values()];
}

function Cut({ guides: { cut, inset, width, height } }: { guides: PictureGuides }): JSX.Element {
  const id = useId();
  const inside = { d: cut ?? `M0 0H${width}V${height}H0Z`, "clip-path": `url(#${id})` };
  // SVG cannot move an outline inward, so the rim outside the safe zone is shaded: the inner half of a wide stroke.
  return (
    <>
      <clipPath id={id}>
        <path d={inside.d} />
      </clipPath>
      {shows("safe") && <path {...inside} class="safe" stroke-width={2 * inset} />}
      {shows("trim") && <path {...inside} class="trim" stroke-width={Math.min(width, height) * TRIM_SHARE} />}
    </>
  );
}

function Slots({ used }: { used: number[] }): JSX.Element {
  const { slots = [], radius } = deck.value?.guides ?? {};
  return (
    <>
      {slots.map(({ x, y, low }, index) => (
        <g key={index} class={`slot ${low ? "low" : ""} ${used.includes(index) ? "used" : ""}`}>
          <circle cx={x} cy={y} r={radius} />
          <text x={x} y={y}>
            {low ? `${index} low` : index}
          </text>
        </g>
      ))}
    </>
  );
}

export function Guides({ guides, kind }: { guides: PictureGuides; kind: PictureKind }): JSX.Element | null {
  if (!["trim", "safe", "elements", "slots", "action"].some(shows)) return null;
  const action = kind === "card" && shows("action") && deck.value?.guides?.action;
  return (
    <svg class="guides" viewBox={`0 0 ${guides.width} ${guides.height}`} aria-hidden="true">
      {shows("elements") && (
        <g class="element">
          {guides.elements.map(({ corners }, index) => (
            <polygon key={index} points={corners.join(" ")} />
          ))}
          {labels(guides.elements).map(({ name, x, y }) => (
            <text key={name} x={x} y={y} font-size={NAME_SIZE}>
              {name}
            </text>
          ))}
        </g>
      )}
      {(kind === "card" || kind === "back") && <Cut guides={guides} />}
      {action && <rect class="action" {...action} />}
      {kind === "card" && shows("slots") && <Slots used={guides.slots} />}
    </svg>
  );
}
