// The lines that are drawn over a picture: its trim, safe zone, elements and slots.

/** @import {Drawing, Guides, LayoutElement} from "./protocol" */

/** In millimeters. */
const NAME_SIZE = 2.4;
/** The width of a usual letter, in font sizes. */
const LETTER_WIDTH = 0.55;
/** A line can be hit from this far, in millimeters. */
const REACH = 0.6;
/** The width of a cut line, as a share of its piece. */
const TRIM_SHARE = 0.016;

/**
 * @param {Element | null} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function draw(parent, tag, attributes) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  parent?.append(shape);
  return shape;
}

/** @param {LayoutElement} element */
function bounds({ corners }) {
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

/**
 * Each element's box, and its name once, clear of the names before it.
 * @param {Element} svg
 * @param {LayoutElement[]} elements
 */
function drawElements(svg, elements) {
  /** @type {Map<string, {x: number, y: number, width: number}>} */
  const labels = new Map();
  for (const element of elements) {
    const group = draw(svg, "g", { class: "guide element" });
    draw(group, "polygon", { points: element.corners.join(" ") });
    if (labels.has(element.name)) continue;
    const { left, top } = bounds(element);
    const label = { x: Math.max(0, left), y: Math.max(0, top) + NAME_SIZE, width: element.name.length * NAME_SIZE * LETTER_WIDTH };
    const beside = [...labels.values()].filter(({ x, width }) => label.x < x + width && x < label.x + label.width);
    for (const { y } of beside.sort((a, b) => a.y - b.y)) {
      if (Math.abs(y - label.y) < NAME_SIZE) label.y = y + NAME_SIZE;
    }
    labels.set(element.name, label);
    draw(group, "text", { x: label.x, y: label.y, "font-size": NAME_SIZE }).textContent = element.name;
  }
}

/** Each clip path needs an id that no other picture has. */
let clipPaths = 0;

/**
 * The line that a piece is cut along, and its safe zone.
 * @param {Element} svg
 * @param {Drawing} drawing
 */
function drawCut(svg, { cut, inset, ...size }) {
  const [width, height] = [size.width ?? 0, size.height ?? 0];
  if (!cut) {
    draw(svg, "rect", { x: 0, y: 0, width, height, class: "guide trim" });
    draw(svg, "rect", { x: inset, y: inset, width: width - 2 * inset, height: height - 2 * inset, class: "guide safe" });
    return;
  }
  // SVG cannot move an outline inward, so the rim outside the safe zone is shaded: the inner half of a wide stroke.
  clipPaths += 1;
  draw(draw(svg, "clipPath", { id: `cut-${clipPaths}` }), "path", { d: cut });
  const inside = { d: cut, "clip-path": `url(#cut-${clipPaths})` };
  draw(svg, "path", { ...inside, class: "guide safe rim" }).style.strokeWidth = `${2 * inset}`;
  draw(svg, "path", { ...inside, class: "guide trim" }).style.strokeWidth = `${Math.min(width, height) * TRIM_SHARE}`;
}

/**
 * @param {Drawing} drawing
 * @param {Guides} guides
 */
export function drawGuides(drawing, { action, slots, radius }) {
  const svg = draw(null, "svg", { viewBox: `0 0 ${drawing.width} ${drawing.height}`, "aria-hidden": "true" });
  drawElements(svg, drawing.elements);
  if (drawing.kind === "box" || drawing.kind === "rules") return svg;
  drawCut(svg, drawing);
  if (drawing.kind !== "card") return svg;
  if (action) draw(svg, "rect", { ...action, class: "guide action" });
  slots.forEach(({ x, y, low }, index) => {
    const slot = draw(svg, "g", { class: `guide slot ${low ? "low" : ""} ${drawing.slots.includes(index) ? "used" : ""}` });
    draw(slot, "circle", { cx: x, cy: y, r: radius });
    draw(slot, "text", { x, y }).textContent = low ? `${index} low` : `${index}`;
  });
  return svg;
}

/**
 * The smallest element at a point, which is given in shares of the picture's width and height.
 * @param {Drawing} drawing
 * @param {number} across
 * @param {number} down
 * @returns {LayoutElement | undefined}
 */
export function elementAt({ elements, width, height }, across, down) {
  const [x, y] = [across * (width ?? 0), down * (height ?? 0)];
  const hits = elements.flatMap((element) => {
    const { left, top, right, bottom } = bounds(element);
    const isHit = x >= left - REACH && x <= right + REACH && y >= top - REACH && y <= bottom + REACH;
    return isHit ? [{ element, area: (right - left) * (bottom - top) }] : [];
  });
  return hits.reverse().sort((a, b) => a.area - b.area)[0]?.element;
}
