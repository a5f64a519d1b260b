// The cards. Only those that have changed are drawn again, and those in sight first.

import { dialog, element, make } from "./dom.js";
import { drawGuides, elementAt } from "./guides.js";
import { word } from "./words.js";

/** @import {Deck, Drawing, Engine, Guides, Listing, Workshop} from "./protocol" */

/** So many pictures are asked for at once, so that the engine never waits for the page. */
const LANES = 2;
/** Screens with this many pixels to a point get finer pictures. */
const FINE_SCREEN = 1.5;
/** In millimeters: among components, a piece fills a cell at this width, and a whole row from `BOARD_WIDTH` on. */
const CELL_WIDTH = 63.5;
const BOARD_WIDTH = 150;
/** A tiny token is still shown at this share of a cell. */
const SMALLEST_SHARE = 0.5;

const cards = element("cards");

/** @param {Listing} picture A card may be called "back", so the name alone is not enough. */
const keyOf = ({ kind, name }) => `${kind} ${name}`;

/** A picture in its frame. */
export class Frame {
  /** @param {Listing} listing */
  constructor(listing) {
    this.listing = listing;
    /** The last one that came. @type {Drawing | null} */
    this.drawing = null;
    /** The gallery's round in which it was last asked for. */
    this.askedIn = -1;
    this.image = make("img");
    this.button = make("button", { className: "picture", type: "button" }, this.image);
    this.caption = make("figcaption", { textContent: listing.component ? listing.name.slice(listing.component.length + 1) : listing.name });
    this.figure = make("figure", { className: listing.kind }, this.button, this.caption);
    this.list(listing);
  }

  get isCurrent() {
    return this.drawing?.stamp === this.listing.stamp;
  }

  /** @param {Listing} listing */
  list(listing) {
    this.listing = listing;
    const alt = `${listing.name} ${listing.description}`.trim();
    if (this.image.alt !== alt) this.image.alt = alt;
    if (listing.width && listing.height) this.figure.style.setProperty("--aspect", `${listing.width / listing.height}`);
    const width = listing.component ? (listing.width ?? CELL_WIDTH) : CELL_WIDTH;
    this.figure.style.setProperty("--share", `${Math.max(SMALLEST_SHARE, Math.min(1, width / CELL_WIDTH))}`);
    this.figure.classList.toggle("wide", width >= BOARD_WIDTH);
    this.figure.classList.toggle("shaped", listing.shaped);
    this.figure.classList.toggle("waiting", !this.isCurrent);
  }

  /**
   * @param {Drawing} drawing
   * @param {Guides} [guides]
   */
  show(drawing, guides) {
    this.drawing = drawing;
    if (drawing.source) this.image.src = drawing.source;
    this.button.querySelector("svg")?.remove();
    if (guides) this.button.append(drawGuides(drawing, guides));
    this.list({ ...this.listing, width: drawing.width, height: drawing.height });
  }
}

export class Gallery {
  /**
   * @param {Engine} engine
   * @param {(error: unknown) => void} failed
   * @param {Workshop} [workshop]
   */
  constructor(engine, failed, workshop) {
    this.engine = engine;
    this.failed = failed;
    this.workshop = workshop;
    /** @type {Map<string, Frame>} */
    this.frames = new Map();
    /** The deck, with the switches that gave it. @type {{deck: Deck, query: URLSearchParams} | null} */
    this.shown = null;
    /** Nothing is asked for while the engine may have another deck. */
    this.isPaused = true;
    this.round = 0;
    this.busyLanes = 0;
    /** @type {Frame[]} */
    this.queue = [];
    /** @type {Frame[]} */
    this.inSight = [];
    /** @type {Frame | null} */
    this.enlarged = null;
    this.large = dialog("large");
    for (const name of ["scroll", "resize"]) addEventListener(name, () => this.plan(), { passive: true });
  }

  pause() {
    this.isPaused = true;
    cards.setAttribute("aria-busy", "true");
  }

  /**
   * Frames that stay are kept, and so are the focus and the scroll position.
   * @param {Deck} deck
   * @param {URLSearchParams} query
   */
  show(deck, query) {
    const old = this.frames;
    this.frames = new Map(deck.pictures.map((listing) => [keyOf(listing), old.get(keyOf(listing)) ?? this.frame(listing)]));
    for (const [key, { figure }] of old) if (!this.frames.has(key)) figure.remove();
    for (const heading of cards.querySelectorAll("h2")) heading.remove();
    let next = cards.firstElementChild;
    let section = "";
    for (const listing of deck.pictures) {
      const own = deck.components.length ? (listing.component ?? word(listing.kind === "rules" ? "rules" : "box")) : "";
      if (own !== section) cards.insertBefore(make("h2", { textContent: own }), next);
      section = own;
      const frame = /** @type {Frame} */ (this.frames.get(keyOf(listing)));
      frame.list(listing);
      if (frame.figure === next) next = next.nextElementSibling;
      else cards.insertBefore(frame.figure, next);
    }
    [this.shown, this.isPaused] = [{ deck, query }, false];
    this.round += 1;
    this.plan();
    if (this.large.open && this.enlarged) void this.enlarge(this.frames.get(keyOf(this.enlarged.listing)));
  }

  /** Shows no deck at all. */
  clear() {
    [this.frames, this.shown, this.queue] = [new Map(), null, []];
    cards.replaceChildren();
  }

  /** @param {Listing} listing */
  frame(listing) {
    const frame = new Frame(listing);
    frame.caption.onclick = () => this.enlarge(frame);
    frame.button.onclick = async (event) => (await this.pointAt(frame, event)) || this.enlarge(frame);
    return frame;
  }

  /**
   * With the editor open, goes to the lines of the element under the pointer, and says whether it did.
   * @param {Frame} frame
   * @param {MouseEvent} event
   */
  async pointAt(frame, { detail, clientX, clientY }) {
    if (!this.workshop?.isOpen() || detail === 0) return false;
    const { left, top, width, height } = frame.button.getBoundingClientRect();
    // Lines move without the picture changing, so they are asked for afresh.
    const drawing = await this.draw(frame.listing, "").catch(() => frame.drawing);
    const found = drawing && elementAt(drawing, (clientX - left) / width, (clientY - top) / height);
    if (found) this.goTo(found);
    return Boolean(found);
  }

  /** @param {import("./protocol").Place} place */
  goTo(place) {
    this.large.close();
    this.workshop?.goTo(place);
  }

  /**
   * @param {Listing} listing
   * @param {string} detail Empty for no pixels.
   */
  draw({ name, kind }, detail) {
    return this.engine.ask("drawing", new URLSearchParams([...(this.shown?.query ?? []), ["name", name], ["kind", kind], ["detail", detail]]));
  }

  /** Lines up what is in sight, and then what is within a screen of that. */
  plan() {
    const hasGuides = document.body.className.includes("show-");
    const wanted = [...this.frames.values()].filter((frame) => !frame.isCurrent || hasGuides);
    const placed = wanted.map((frame) => {
      const { top, bottom } = frame.figure.getBoundingClientRect();
      return { frame, distance: Math.max(0, top - innerHeight, -bottom) };
    });
    const near = placed.filter(({ distance }) => distance < innerHeight).sort((a, b) => a.distance - b.distance);
    this.queue = near.map(({ frame }) => frame).filter((frame) => frame.askedIn !== this.round);
    this.inSight = near.filter(({ distance }) => distance === 0).map(({ frame }) => frame);
    this.pump();
  }

  pump() {
    if (this.isPaused) return;
    cards.setAttribute("aria-busy", String(this.inSight.some((frame) => !frame.isCurrent)));
    while (this.busyLanes < LANES && this.queue.length > 0) void this.load(/** @type {Frame} */ (this.queue.shift()));
  }

  /** @param {Frame} frame */
  async load(frame) {
    const round = (frame.askedIn = this.round);
    this.busyLanes += 1;
    try {
      const drawing = await this.draw(frame.listing, frame.isCurrent ? "" : devicePixelRatio >= FINE_SCREEN ? "fine" : "small");
      const isWanted = drawing.stamp === frame.listing.stamp && (drawing.source || frame.isCurrent);
      if (isWanted) frame.show(drawing, this.shown?.deck.guides);
    } catch (error) {
      if (round === this.round && !this.isPaused) this.failed(error);
    }
    this.busyLanes -= 1;
    this.pump();
  }

  /**
   * Shows the small picture at once, and the large one if the engine can give it.
   * @param {Frame | undefined} small
   */
  async enlarge(small) {
    if (!small) return this.large.close();
    const [guides, isAgain] = [this.shown?.deck.guides, this.large.open && this.enlarged];
    const frame = (this.enlarged = isAgain || new Frame(small.listing));
    frame.list(small.listing);
    frame.button.onclick = async (event) => (await this.pointAt(frame, event)) || this.large.close();
    if (!isAgain) {
      if (small.drawing) frame.show({ ...small.drawing, source: small.image.src }, guides);
      element("large-picture").replaceChildren(frame.figure);
      element("large-elements").replaceChildren();
      this.large.showModal();
    }
    const drawing = this.isPaused ? null : await this.draw(small.listing, "large").catch(() => null);
    if (this.enlarged !== frame || drawing?.stamp !== frame.listing.stamp) return;
    frame.show(drawing, guides);
    // The keyboard's way to an element's lines.
    const named = new Map(this.workshop?.isOpen() ? drawing.elements.map((found) => [found.name, found]) : []);
    const buttons = [...named].map(([name, found]) => make("button", { textContent: name, onclick: () => this.goTo(found) }));
    element("large-elements").replaceChildren(...buttons);
  }
}
