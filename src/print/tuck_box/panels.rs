//! What is printed on the box. Its front is a layout, and the other panels follow from that.

use std::sync::Arc;

use super::net::Net;
use crate::draw::color::{ACCENT, HIGHLIGHT, Rgb};
use crate::draw::cut_card::{fan, trimmed};
use crate::draw::lettering::{TextStyle, turned_label};
use crate::draw::scene::Scene;
use crate::draw::strokes::Stroke;
use crate::draw::text::RichText;
use crate::draw::trim::Trim;
use crate::draw::units::{Mm, Rect, Size};
use crate::layout::Drawn;
use crate::print::job::PrintJob;
use crate::print::printable::Printable;
use crate::print::words::PrintWord;

/// The front of a box for poker cards. The sizes below are for this panel, and are scaled for other boxes.
const REFERENCE_PANEL: Size = Size::mm(65.5, 90.9);
const TITLE: TextStyle = TextStyle::new(Mm(8.0)).bold();
const COUNT: TextStyle = TextStyle::new(Mm(4.8)).colored(ACCENT);
const CREDIT: TextStyle = TextStyle::new(Mm(2.9)).colored(Rgb::GRAY);
const FRAME_INSET: Mm = Mm(3.5);
const FRAME_WIDTH: Mm = Mm(0.45);
/// Selects the wobble of the frame's pencil lines.
const FRAME_SEED: u32 = 12;
/// The back shows the first of this many showcase cards, which is how many a front usually shows.
const SAMPLE_AMONG: usize = 3;

// Each band of the back runs between two shares of its height. `BAND_SIDES` are shares of its width.
const TITLE_BAND: [f32; 2] = [0.07, 0.2];
const SAMPLE_BAND: [f32; 2] = [0.22, 0.67];
const COUNT_BAND: [f32; 2] = [0.68, 0.77];
const CREDIT_BAND: [f32; 2] = [0.77, 0.94];
const BAND_SIDES: [f32; 2] = [0.11, 0.89];
/// The title on a narrow panel stays between these shares of its length.
const EDGE_TITLE: [f32; 2] = [0.08, 0.92];

// The sizes below are not scaled with the box.
const NOTE: TextStyle = TextStyle::new(Mm(3.4)).colored(Rgb::GRAY);
const TEXT_PADDING: Mm = Mm(1.2);
const HELP_HEIGHT: Mm = Mm(9.0);
const FOLD_WIDTH: Mm = Mm(0.18);
pub const CUT_WIDTH: Mm = Mm(0.3);
/// The width of a white line under the cut line, which keeps it visible on a dark panel.
const CUT_HALO: Mm = Mm(0.7);

/// The cards that one box holds.
pub struct BoxedCards<'a> {
    pub run: &'a PrintJob<'a>,
    pub trim: &'a Trim,
    /// The indexes of the cards that the box may show.
    pub shown: Vec<usize>,
}

impl BoxedCards<'_> {
    /// Returns the size of the flat box with its instructions.
    pub fn flat_size(net: &Net) -> Size {
        Size::new(net.size().width, net.size().height + HELP_HEIGHT)
    }

    /// Draws the whole box, which says that it holds `count` cards. A split box has no instructions here, since each of
    /// its sheets has them.
    pub fn flat(&self, net: &Net, count: usize, is_split: bool) -> Scene {
        let mut panels = Panels {
            cards: self,
            deck: self.run.deck,
            net,
            scene: Scene::new(if is_split { net.size() } else { BoxedCards::flat_size(net) }),
        };
        let color = panels.front();
        panels.sides(color);
        panels.back(count);
        panels.instructions(color.is_some_and(Rgb::is_dark));
        panels.scene
    }

    /// Lays out the front of the box.
    pub fn front(&self, panel: Size) -> Drawn {
        let PrintJob { deck, job, .. } = self.run;
        deck.design().draw_box(panel, self.trim, &|count| fan(&self.faces(count), self.trim), deck.facts(), job)
    }

    fn faces(&self, count: usize) -> Vec<Arc<Scene>> {
        self.run
            .deck
            .showcase(&self.shown, count)
            .into_iter()
            .map(|card| Arc::new(self.run.front(card).scene))
            .collect()
    }
}

struct Panels<'a> {
    cards: &'a BoxedCards<'a>,
    deck: &'a dyn Printable,
    net: &'a Net,
    scene: Scene,
}

impl Panels<'_> {
    fn write(&mut self, text: &RichText, room: Rect, turn: f32, style: TextStyle) {
        turned_label(&mut self.scene, self.deck.fonts(), text, room.inset(TEXT_PADDING), turn, style.centered());
    }

    fn scale(&self) -> f32 {
        REFERENCE_PANEL.scale_to_fit(self.net.front.size())
    }

    fn scaled(&self, style: TextStyle) -> TextStyle {
        TextStyle { size: style.size * self.scale(), ..style }
    }

    /// Draws the front, and returns its background color.
    fn front(&mut self) -> Option<Rgb> {
        let panel = self.net.front;
        let drawn = self.cards.front(self.net.panel);
        self.scene.put(trimmed(Arc::new(drawn.scene), Mm::ZERO), panel.at(0.0, 0.0));
        drawn.background
    }

    /// Draws the two sides, the lid and the floor, in the front's background color if it has one.
    fn sides(&mut self, color: Option<Rgb>) {
        let default_color = if self.cards.run.job.settings.ink_friendly { None } else { Some(HIGHLIGHT) };
        let color = color.or(default_color);
        let style = self.scaled(if color.is_some_and(Rgb::is_dark) { TITLE.colored(Rgb::WHITE) } else { TITLE });
        let net = self.net;
        for (panel, turn) in [(net.sides[0], -90.0), (net.sides[1], 90.0), (net.lid(), 180.0), (net.floor(), 0.0)] {
            if let Some(color) = color {
                self.scene.fill(panel.corners(), color);
            }
            let [from, to] = EDGE_TITLE;
            let corners = if turn % 180.0 == 0.0 { [(from, 0.0), (to, 1.0)] } else { [(0.0, from), (1.0, to)] };
            self.write(&self.deck.fact("title"), Rect::enclosing(corners.map(|(x, y)| panel.at(x, y))), turn, style);
        }
    }

    fn back(&mut self, count: usize) {
        let panel = self.net.back;
        let scale = self.scale();
        let band = |[from, to]: [f32; 2]| Rect::enclosing([panel.at(BAND_SIDES[0], from), panel.at(BAND_SIDES[1], to)]);
        Stroke::firm(FRAME_WIDTH * scale).boxed(&mut self.scene, panel.inset(FRAME_INSET * scale), FRAME_SEED);
        self.write(&self.deck.fact("title"), band(TITLE_BAND), 0.0, self.scaled(TITLE));
        let sample = fan(&self.cards.faces(SAMPLE_AMONG).into_iter().take(1).collect::<Vec<_>>(), self.cards.trim);
        self.scene.fit(sample, band(SAMPLE_BAND), 1.0);
        let count = self.deck.words().fill(PrintWord::BoxCards, &[("count", RichText::of(count))]);
        self.write(&count, band(COUNT_BAND), 0.0, self.scaled(COUNT));
        self.write(&self.deck.fact("credit"), band(CREDIT_BAND), 0.0, self.scaled(CREDIT));
    }

    /// Draws the glue labels, the help text, the folds and the cut line.
    fn instructions(&mut self, is_dark: bool) {
        let net = self.net;
        let words = self.deck.words();
        let glue = words.get(PrintWord::BoxGlue);
        let bottom = net.size().height;
        self.write(&glue, Rect { left: Mm::ZERO, right: net.back.left, ..net.back }, -90.0, NOTE);
        self.write(&glue, Rect { top: net.floor().bottom, bottom, ..net.floor() }, 0.0, NOTE);
        if self.scene.size.height > bottom {
            self.write(&words.get(PrintWord::BoxHelp), Rect { top: bottom, ..self.scene.size.rect() }, 0.0, NOTE);
        }
        for fold in net.folds() {
            self.scene.dashed(fold, FOLD_WIDTH, Rgb::GRAY);
        }
        if is_dark {
            self.scene.rule(net.outline(), CUT_HALO, Rgb::WHITE);
        }
        self.scene.rule(net.outline(), CUT_WIDTH, Rgb::BLACK);
    }
}
