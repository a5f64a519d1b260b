// The designer's words only ever reach the page through textContent and attributes.

/**
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {{x: number, y: number, low: boolean}} Slot
 * @typedef {{trim: Box, safe: Box, action: Box | null, slots: Slot[], radius: number}} Guides
 * @typedef {{name: string, corners: number[][]}} LayoutElement
 * @typedef {{name: string, kind: string, slots: number[], description: string, width: number, height: number,
 *   elements: LayoutElement[], source: string}} Picture
 * @typedef {{title: string, seed: string, seeded: boolean, expansion: boolean, ink: boolean, pictures: Picture[],
 *   box: Picture, guides: Guides, visions: Record<string, number[][]>}} Deck
 * @typedef {{version: number, errors: string, warnings: string, deck: Deck | null}} Answer
 */

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement} */ (element(id));
const large = /** @type {HTMLDialogElement} */ (element("large"));

/** The switches that have been touched. The others stay as the command line set them. */
const switches = new URLSearchParams();
/** @type {Deck | null} */
let deck = null;
let seedWarning = "";
let version = 0;
let enlarged = "";
let listening = new AbortController();

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @returns {SVGElement}
 */
function draw(parent, tag, attributes) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  return parent.appendChild(shape);
}

/** In millimeters. */
const NAME_SIZE = 2.4;

/**
 * Each element's box, and its name once, clear of the names before it.
 * @param {Element} svg
 * @param {LayoutElement[]} elements
 */
function drawElements(svg, elements) {
  /** @type {{name: string, x: number, y: number}[]} */
  const named = [];
  for (const { name, corners } of elements) {
    const group = draw(svg, "g", { class: "guide element" });
    draw(group, "polygon", { points: corners.join(" ") });
    if (named.some((other) => other.name === name)) continue;
    const x = Math.max(0, Math.min(...corners.map(([x]) => x))) + 0.3;
    let y = Math.max(0, Math.min(...corners.map(([, y]) => y))) + NAME_SIZE;
    const width = (/** @type {string} */ text) => text.length * NAME_SIZE * 0.55;
    const isTaken = () => named.some((other) => Math.abs(other.y - y) < NAME_SIZE && x < other.x + width(other.name) && other.x < x + width(name));
    while (isTaken()) y += NAME_SIZE;
    named.push({ name, x, y });
    draw(group, "text", { x, y, "font-size": NAME_SIZE }).textContent = name;
  }
}

/**
 * @param {Element} parent
 * @param {Picture} picture
 * @param {Guides} guides
 */
function drawGuides(parent, picture, { trim, safe, action, slots, radius }) {
  const svg = draw(parent, "svg", { viewBox: `0 0 ${picture.width} ${picture.height}` });
  drawElements(svg, picture.elements);
  if (picture.kind === "box") return;
  draw(svg, "rect", { ...trim, class: "guide trim" });
  draw(svg, "rect", { ...safe, class: "guide safe" });
  if (picture.kind !== "card") return;
  if (action) draw(svg, "rect", { ...action, class: "guide action" });
  slots.forEach(({ x, y, low }, index) => {
    const slot = draw(svg, "g", { class: `guide slot ${low ? "low" : ""} ${picture.slots.includes(index) ? "used" : ""}` });
    draw(slot, "circle", { cx: x, cy: y, r: radius });
    draw(slot, "text", { x, y }).textContent = low ? `${index} low` : `${index}`;
  });
}

/**
 * @param {Picture} picture
 * @param {Guides} guides
 * @param {string} source
 * @returns {HTMLElement}
 */
function figure(picture, guides, source) {
  const figure = Object.assign(document.createElement("figure"), { className: picture.kind });
  const button = figure.appendChild(Object.assign(document.createElement("button"), { className: "picture", type: "button" }));
  figure.style.setProperty("--aspect", `${picture.width / picture.height}`);
  button.append(Object.assign(new Image(), { src: source, alt: [picture.name, picture.description].join(" ").trim() }));
  if (picture.kind !== "rules") drawGuides(button, picture, guides);
  figure.append(Object.assign(document.createElement("figcaption"), { textContent: picture.name }));
  button.onclick = () => enlarge(large.open ? "" : keyOf(picture));
  return figure;
}

/** @param {Picture} picture A card may be called "back", so the name alone is not enough. */
const keyOf = (picture) => `${picture.kind} ${picture.name}`;

/** @param {string} key The picture to show large, or "" for none. */
function enlarge(key) {
  enlarged = key;
  const picture = deck && [...deck.pictures, deck.box].find((picture) => keyOf(picture) === key);
  if (!deck || !picture) return large.close();
  const query = new URLSearchParams([...switches, ["name", picture.name], ["kind", picture.kind], ["version", `${version}`]]);
  large.replaceChildren(figure(picture, deck.guides, `/picture?${query}`));
  if (!large.open) large.showModal();
}

/** @param {Answer} answer */
function show(answer) {
  version = answer.version;
  element("errors").textContent = answer.errors;
  element("warnings").textContent = answer.warnings + seedWarning;
  if (!answer.deck) return;
  const { title, seed, seeded, expansion, ink, pictures, box, guides } = (deck = answer.deck);
  element("title").textContent = title;
  input("seed").placeholder = seed;
  if (!switches.has("expansion")) input("expansion").checked = expansion;
  if (!switches.has("ink")) input("ink").checked = ink;
  document.body.classList.toggle("unseeded", !seeded);
  document.body.classList.toggle("slotless", guides.slots.length === 0);
  element("pdf").setAttribute("href", `/smackshapes.pdf?${switches}`);
  // Every figure has a fixed shape, so one swap keeps the scroll position.
  const scroll = scrollY;
  element("cards").replaceChildren(...[...pictures, box].map((picture) => figure(picture, guides, picture.source)));
  scrollTo(scrollX, scroll);
  if (large.open) enlarge(enlarged);
}

/** Shows the deck, then each change to it, until a switch starts another round of this. */
async function listen() {
  listening.abort();
  const { signal } = (listening = new AbortController());
  let seen = "";
  while (!signal.aborted) {
    try {
      const response = await fetch(`/deck?${switches}&seen=${seen}`, { signal });
      const answer = /** @type {Answer | null} */ (await response.json());
      if (answer) {
        seen = `${answer.version}`;
        show(answer);
      }
    } catch {
      if (signal.aborted) return;
      element("errors").textContent = "The preview has stopped. Run `smackshapes preview` again, and this page will follow.";
      seen = "";
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
function flip(name, value) {
  switches.set(name, value);
  void listen();
}

/** The server finds the seed, since only the referee can tell a fair one. */
async function shuffle() {
  input("shuffle").disabled = true;
  try {
    const { seed, warning } = /** @type {{seed: string, warning: string}} */ (await (await fetch("/seed")).json());
    seedWarning = warning;
    flip("seed", (input("seed").value = seed));
  } catch {
    // `listen` says that the preview has stopped.
  } finally {
    input("shuffle").disabled = false;
  }
}

input("seed").oninput = () => {
  seedWarning = "";
  flip("seed", input("seed").value);
};
element("shuffle").onclick = shuffle;
for (const name of ["expansion", "ink"]) input(name).onchange = () => flip(name, input(name).checked ? "1" : "0");
for (const name of ["show-trim", "show-safe", "show-elements", "show-slots", "show-action"]) {
  input(name).onchange = () => document.body.classList.toggle(name, input(name).checked);
}
input("vision").onchange = () => {
  const matrix = deck?.visions[input("vision").value];
  if (matrix) element("matrix").setAttribute("values", [...matrix.flatMap((row) => [...row, 0, 0]), 0, 0, 0, 1, 0].join(" "));
  document.body.classList.toggle("simulated", Boolean(matrix));
};
element("switches").addEventListener("submit", (event) => event.preventDefault());
large.addEventListener("click", (event) => event.target === large && enlarge(""));
void listen();
