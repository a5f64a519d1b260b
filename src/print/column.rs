//! Text that flows down a page, and a page that shrinks until it fits.

use crate::draw::color::{ACCENT, Rgb};
use crate::draw::lettering::{IconSpot, TextStyle, draw_paragraph, label};
use crate::draw::scene::{Item, Scene};
use crate::draw::strokes::{Stroke, arc};
use crate::draw::text::{Align, Fonts, Paragraph, RichText};
use crate::draw::units::{Mm, Point, Rect, Size};

pub const BODY: TextStyle = TextStyle::new(Mm(4.2));
const HEADING: TextStyle = TextStyle::new(Mm(5.8)).bold().colored(ACCENT);
const GUTTER: Mm = Mm(7.0);
const AFTER_TEXT: Mm = Mm(0.9);
const AFTER_MARKER: Mm = Mm(1.8);

pub const NUMBER_ROOM: Size = Size::mm(4.6, 4.9);
const NUMBER: TextStyle = TextStyle::new(Mm(3.6)).centered().colored(ACCENT);
const RING: Stroke = Stroke::firm(Mm(0.28)).colored(ACCENT);
const RING_RADIUS: Mm = Mm(2.15);
/// The ring's start and end angles, in degrees. A hand-drawn ring goes a little more than once around.
const RING_SWEEP: [f32; 2] = [-100.0, 280.0];
/// Selects the wobble of the ring's pencil line.
const RING_SEED: u32 = 6;

const MASTHEAD_HEIGHT: Mm = Mm(20.5);
/// The share of the masthead's width that its words take.
const MASTHEAD_TEXT_SHARE: f32 = 0.62;
const TITLE: TextStyle = TextStyle::new(Mm(13.5)).bold();
const TITLE_BOTTOM: Mm = Mm(15.0);
const TAGLINE: TextStyle = TextStyle::new(Mm(4.6));
const TAGLINE_TOP: Mm = Mm(14.5);
pub const BETWEEN_SECTIONS: Mm = Mm(3.5);
pub const BETWEEN_BLOCKS: Mm = Mm(1.5);
const SMALL_PRINT: TextStyle = TextStyle::new(Mm(3.0)).centered().colored(Rgb::GRAY);

/// A Scene that grows downward.
pub struct TextColumn<'a> {
    fonts: &'a Fonts,
    /// Whether the column is read from right to left.
    is_mirrored: bool,
    pub scene: Scene,
}

impl<'a> TextColumn<'a> {
    pub fn new(fonts: &'a Fonts, width: Mm) -> TextColumn<'a> {
        TextColumn { fonts, is_mirrored: false, scene: Scene::new(Size::new(width, Mm::ZERO)) }
    }

    pub fn mirrored(self, is_mirrored: bool) -> TextColumn<'a> {
        TextColumn { is_mirrored, ..self }
    }

    /// Returns an empty column that is read in the same direction.
    pub fn empty_with_width(&self, width: Mm) -> TextColumn<'a> {
        TextColumn::new(self.fonts, width).mirrored(self.is_mirrored)
    }

    /// Mirrors a rectangle that was measured from the left, if the column is read from right to left.
    pub fn in_reading_direction(&self, room: Rect) -> Rect {
        if self.is_mirrored {
            Rect { left: self.width() - room.right, right: self.width() - room.left, ..room }
        } else {
            room
        }
    }

    /// Aligns text to the right in a mirrored column, even if a line starts with a left-to-right name.
    fn aligned(&self, style: TextStyle) -> TextStyle {
        if self.is_mirrored && style.align == Align::Start { style.right() } else { style }
    }

    pub fn width(&self) -> Mm {
        self.scene.size.width
    }

    /// Returns two empty columns that fill this column's width side by side.
    pub fn halves(&self) -> [TextColumn<'a>; 2] {
        [(); 2].map(|_| self.empty_with_width((self.width() - GUTTER) / 2.0))
    }

    /// Grows the column by `height`, and returns the added rectangle.
    pub fn take(&mut self, height: Mm) -> Rect {
        let room = Rect::new(Point::new(Mm::ZERO, self.scene.size.height), Size::new(self.width(), height));
        self.scene.size.height += height;
        room
    }

    /// Adds a paragraph, and returns the positions of its icons.
    pub fn text(&mut self, text: &RichText, style: TextStyle) -> Vec<IconSpot> {
        self.indented(text, style, Mm::ZERO)
    }

    fn indented(&mut self, text: &RichText, style: TextStyle, indent: Mm) -> Vec<IconSpot> {
        let paragraph = Paragraph::new(self.fonts, text, style.emphasis);
        let room = self.take(paragraph.height(style.size, self.width() - indent));
        self.take(AFTER_TEXT);
        let room = self.in_reading_direction(Rect { left: indent, ..room });
        let style = self.aligned(style);
        draw_paragraph(&mut self.scene.items, &paragraph, room, style).icons
    }

    pub fn heading(&mut self, text: &RichText) {
        self.text(text, HEADING);
    }

    /// Adds a list item, indented to leave room for a marker. Returns the marker's rectangle, measured from the left.
    pub fn item(&mut self, text: &RichText, marker: Size) -> Rect {
        let spot = Rect::new(Point::new(Mm::ZERO, self.scene.size.height), marker);
        self.indented(text, BODY, marker.width + AFTER_MARKER);
        self.scene.size.height = self.scene.size.height.max(spot.bottom + AFTER_TEXT);
        spot
    }

    pub fn numbered(&mut self, steps: &[RichText]) {
        for (i, step) in steps.iter().enumerate() {
            let spot = self.item(step, NUMBER_ROOM);
            self.ringed_number(i + 1, self.in_reading_direction(spot));
        }
    }

    pub fn ringed_number(&mut self, number: usize, spot: Rect) {
        RING.line(&mut self.scene, arc(spot.center(), RING_RADIUS, RING_SWEEP[0], RING_SWEEP[1]), RING_SEED);
        label(&mut self.scene, self.fonts, &RichText::of(number), spot, NUMBER);
    }

    /// Adds two Scenes side by side, in the order of reading.
    pub fn pair(&mut self, [first, second]: [Scene; 2]) {
        let (left, right) = if self.is_mirrored { (second, first) } else { (first, second) };
        let row = self.take(left.size.height.max(right.size.height));
        let right_corner = Point::new(row.right - right.size.width, row.top);
        self.scene.put(left, row.at(0.0, 0.0));
        self.scene.put(right, right_corner);
    }

    /// Adds the title and the tagline, and returns the free room beside the title.
    pub fn masthead(&mut self, title: &RichText, tagline: &RichText) -> Rect {
        let room = self.take(MASTHEAD_HEIGHT);
        let words = Rect { right: room.at(MASTHEAD_TEXT_SHARE, 0.0).x, ..room };
        let title_room = self.in_reading_direction(Rect { bottom: words.top + TITLE_BOTTOM, ..words });
        let title_style = self.aligned(TITLE);
        label(&mut self.scene, self.fonts, title, title_room, title_style);
        let tagline_style = self.aligned(TAGLINE);
        label(&mut self.scene, self.fonts, tagline, Rect { top: words.top + TAGLINE_TOP, ..room }, tagline_style);
        self.take(BETWEEN_SECTIONS);
        self.in_reading_direction(Rect { left: words.right, bottom: room.top + TAGLINE_TOP, ..room })
    }

    pub fn small_print(&mut self, text: &RichText) {
        self.take(BETWEEN_BLOCKS);
        self.text(text, SMALL_PRINT);
    }
}

/// Returns a page of `size` with its content scaled as large as fits. `lay_out` makes the content for a given width.
pub fn one_page(size: Size, margin: Mm, lay_out: impl Fn(Mm) -> Scene) -> Scene {
    const MIN_WIDTH: Mm = Mm(150.0);
    const MAX_SCALE: f32 = 2.0;
    /// Pencil lines overshoot their boxes.
    const OVERSHOOT: Mm = Mm(2.0);
    /// The smallest margin that looks right, as a share of the shorter side.
    const MIN_MARGIN_SHARE: f32 = 0.052;
    /// The binary search for the best width stops when its range is this share of the width.
    const TOLERANCE: f32 = 0.01;
    let room = size.rect().inset((margin + OVERSHOOT).max(size.width.min(size.height) * MIN_MARGIN_SHARE));
    let fits = |scene: &Scene| scene.size.height * (room.width() / scene.size.width) <= room.height();
    let mut best = lay_out(MIN_WIDTH);
    if !fits(&best) {
        // At the width `wide`, the content would fit even if the longer lines made it no shorter.
        let mut narrow = MIN_WIDTH;
        let mut wide = MIN_WIDTH * (best.size.height / room.height() * (room.width() / MIN_WIDTH));
        best = lay_out(wide);
        while wide - narrow > wide * TOLERANCE {
            let scene = lay_out((narrow + wide) / 2.0);
            if fits(&scene) {
                wide = scene.size.width;
                best = scene;
            } else {
                narrow = scene.size.width;
            }
        }
    }
    let mut page = Scene::new(size);
    let height = (best.size.height * (room.width() / best.size.width)).min(room.height());
    page.fit(best, Rect { bottom: room.top + height, ..room }, MAX_SCALE);
    page
}

/// Returns the size at which a page made by [`one_page`] prints its body text.
pub fn body_size(page: &Scene) -> Mm {
    match page.items.first() {
        Some(Item::Scene(content)) => BODY.size * content.scale,
        _ => BODY.size,
    }
}
