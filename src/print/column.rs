//! Text that flows down a page, and a page that shrinks until it fits.

use crate::draw::color::{ACCENT, Rgb};
use crate::draw::paragraph::{IconSpot, Paragraph, TextStyle, label};
use crate::draw::rich_text::RichText;
use crate::draw::scene::{Item, Scene};
use crate::draw::strokes::{Stroke, arc};
use crate::draw::text::Fonts;
use crate::draw::units::{Mm, Point, Rect, Size};

pub const BODY: Mm = Mm(4.2);
pub const GUTTER: Mm = Mm(7.0);

/// A Scene that grows downward.
pub struct Column<'a> {
    fonts: &'a Fonts,
    pub scene: Scene,
}

impl<'a> Column<'a> {
    pub fn new(fonts: &'a Fonts, width: Mm) -> Column<'a> {
        Column { fonts, scene: Scene::new(Size::new(width, Mm::ZERO)) }
    }

    pub fn width(&self) -> Mm {
        self.scene.size.width
    }

    /// Two new columns that fill this one's width side by side.
    pub fn halves(&self) -> [Column<'a>; 2] {
        [(); 2].map(|_| Column::new(self.fonts, (self.width() - GUTTER) / 2.0))
    }

    /// Takes the next `height` of the column.
    pub fn take(&mut self, height: Mm) -> Rect {
        let room = Rect::new(Point::new(Mm::ZERO, self.scene.size.height), Size::new(self.width(), height));
        self.scene.size.height += height;
        room
    }

    pub fn text(&mut self, wording: &RichText, lettering: TextStyle) -> Vec<IconSpot> {
        self.indented(wording, lettering, Mm::ZERO)
    }

    fn indented(&mut self, wording: &RichText, lettering: TextStyle, indent: Mm) -> Vec<IconSpot> {
        let paragraph = Paragraph::new(self.fonts, wording);
        let room = self.take(paragraph.height(lettering.size, self.width() - indent));
        self.take(Mm(0.9));
        paragraph.draw(&mut self.scene, Rect { left: indent, ..room }, lettering)
    }

    pub fn heading(&mut self, wording: &RichText) {
        self.text(wording, TextStyle::new(Mm(5.8)).bold().colored(ACCENT));
    }

    /// Text with a free space of `marker` to its left, which is returned.
    pub fn item(&mut self, wording: &RichText, marker: Size) -> Rect {
        let spot = Rect::new(Point::new(Mm::ZERO, self.scene.size.height), marker);
        self.indented(wording, TextStyle::new(BODY), marker.width + Mm(1.8));
        self.scene.size.height = self.scene.size.height.max(spot.bottom + Mm(0.9));
        spot
    }

    pub fn numbered(&mut self, steps: &[RichText]) {
        for (i, step) in steps.iter().enumerate() {
            let spot = self.item(step, Size::mm(4.6, 4.9));
            self.ringed_number(i + 1, spot);
        }
    }

    pub fn ringed_number(&mut self, number: usize, spot: Rect) {
        Stroke::firm(Mm(0.28)).colored(ACCENT).line(&mut self.scene, arc(spot.center(), Mm(2.15), -100.0, 280.0), 6);
        label(
            &mut self.scene,
            self.fonts,
            &RichText::of(number),
            spot,
            TextStyle::new(Mm(3.6)).centered().colored(ACCENT),
        );
    }

    /// Adds two Scenes side by side, and returns the room that each takes.
    pub fn pair(&mut self, [left, right]: [Scene; 2]) -> [Rect; 2] {
        let row = self.take(left.size.height.max(right.size.height));
        let rooms = [Rect { right: left.size.width, ..row }, Rect { left: row.right - right.size.width, ..row }];
        self.scene.put(left, rooms[0].at(0.0, 0.0));
        self.scene.put(right, rooms[1].at(0.0, 0.0));
        rooms
    }

    /// The title and tagline, and the free room to their right.
    pub fn masthead(&mut self, title: &RichText, tagline: &RichText) -> Rect {
        let room = self.take(Mm(22.0));
        let words = Rect { right: room.at(0.62, 0.0).x, ..room };
        label(
            &mut self.scene,
            self.fonts,
            title,
            Rect { bottom: words.top + Mm(16.0), ..words },
            TextStyle::new(Mm(13.5)).bold(),
        );
        label(
            &mut self.scene,
            self.fonts,
            tagline,
            Rect { top: words.top + Mm(15.5), ..words },
            TextStyle::new(Mm(4.6)),
        );
        self.take(Mm(3.5));
        Rect { left: words.right, ..room }
    }

    pub fn small_print(&mut self, wording: &RichText) {
        self.take(Mm(1.5));
        self.text(wording, TextStyle::new(Mm(3.0)).centered().colored(Rgb::GRAY));
    }
}

/// A page of `size`, with the content that `lay_out` makes for a given width as large as fits.
pub fn one_page(size: Size, margin: Mm, lay_out: impl Fn(Mm) -> Scene) -> Scene {
    const NARROWEST: Mm = Mm(150.0);
    const LARGEST: f32 = 2.0;
    // Pencil lines overshoot their boxes.
    let room = size.rect().inset((margin + Mm(2.0)).max(size.width.min(size.height) * 0.052));
    let fits = |scene: &Scene| scene.size.height * (room.width() / scene.size.width) <= room.height();
    let mut best = lay_out(NARROWEST);
    if !fits(&best) {
        // Laid out this wide, it would fit even if no line were saved.
        let (mut narrow, mut wide) =
            (NARROWEST, NARROWEST * (best.size.height / room.height() * (room.width() / NARROWEST)));
        best = lay_out(wide);
        while wide - narrow > wide * 0.02 {
            let scene = lay_out((narrow + wide) / 2.0);
            if fits(&scene) { (wide, best) = (scene.size.width, scene) } else { narrow = scene.size.width }
        }
    }
    let mut page = Scene::new(size);
    let height = (best.size.height * (room.width() / best.size.width)).min(room.height());
    page.fit(best, Rect { bottom: room.top + height, ..room }, LARGEST);
    page
}

/// The size at which a page made by [`one_page`] prints its body text.
pub fn body_size(page: &Scene) -> Mm {
    match page.items.first() {
        Some(Item::Scene(content)) => BODY * content.scale,
        _ => BODY,
    }
}
