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

/// The panel of a box for poker cards, which the sizes here are for.
const USUAL_PANEL: Size = Size::mm(65.5, 90.9);
const TITLE: TextStyle = TextStyle::new(Mm(8.0)).bold();
const COUNT: TextStyle = TextStyle::new(Mm(4.8)).colored(ACCENT);
const CREDIT: TextStyle = TextStyle::new(Mm(2.9)).colored(Rgb::GRAY);
const FRAME_INSET: Mm = Mm(3.5);
const FRAME_WIDTH: Mm = Mm(0.45);
const FRAME_HAND: u32 = 12;
/// The card on the back is the first of this many, which a front usually shows.
const SAMPLE_AMONG: usize = 3;

// The back's parts, from and to these shares of its height, and between these of its width.
const TITLE_BAND: [f32; 2] = [0.07, 0.2];
const SAMPLE_BAND: [f32; 2] = [0.22, 0.67];
const COUNT_BAND: [f32; 2] = [0.68, 0.77];
const CREDIT_BAND: [f32; 2] = [0.77, 0.94];
const BAND_SIDES: [f32; 2] = [0.11, 0.89];
/// The title on a narrow panel stays between these shares of its length.
const EDGE_TITLE: [f32; 2] = [0.08, 0.92];

// These keep their size on any box.
const NOTE: TextStyle = TextStyle::new(Mm(3.4)).colored(Rgb::GRAY);
const TEXT_PADDING: Mm = Mm(1.2);
const HELP_HEIGHT: Mm = Mm(9.0);
const FOLD_WIDTH: Mm = Mm(0.18);
pub const CUT_WIDTH: Mm = Mm(0.3);
/// Shows the cut line where it runs through a dark panel.
const CUT_HALO: Mm = Mm(0.7);

/// The cards that one box holds.
pub struct BoxedCards<'a> {
    pub run: &'a PrintJob<'a>,
    pub trim: &'a Trim,
    /// Those that it may show.
    pub shown: Vec<usize>,
}

impl BoxedCards<'_> {
    /// Of the flat box with its instructions.
    pub fn flat_size(net: &Net) -> Size {
        Size::new(net.size().width, net.size().height + HELP_HEIGHT)
    }

    /// The whole box, which says that it holds `count` cards. One that is split has its instructions on each sheet instead.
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
        USUAL_PANEL.scale_to_fit(self.net.front.size())
    }

    fn scaled(&self, style: TextStyle) -> TextStyle {
        TextStyle { size: style.size * self.scale(), ..style }
    }

    /// Returns its background color.
    fn front(&mut self) -> Option<Rgb> {
        let panel = self.net.front;
        let drawn = self.cards.front(self.net.panel);
        self.scene.put(trimmed(Arc::new(drawn.scene), Mm::ZERO), panel.at(0.0, 0.0));
        drawn.background
    }

    fn sides(&mut self, color: Option<Rgb>) {
        let color = color.or((!self.cards.run.job.settings.ink_friendly).then_some(HIGHLIGHT));
        let style = self.scaled(if color.is_some_and(Rgb::is_dark) { TITLE.colored(Rgb::WHITE) } else { TITLE });
        let net = self.net;
        for (panel, turn) in [(net.sides[0], -90.0), (net.sides[1], 90.0), (net.lid(), 180.0), (net.floor(), 0.0)] {
            color.into_iter().for_each(|color| self.scene.fill(panel.corners(), color));
            let [from, to] = EDGE_TITLE;
            let corners = if turn % 180.0 == 0.0 { [(from, 0.0), (to, 1.0)] } else { [(0.0, from), (1.0, to)] };
            self.write(&self.deck.fact("title"), Rect::enclosing(corners.map(|(x, y)| panel.at(x, y))), turn, style);
        }
    }

    fn back(&mut self, count: usize) {
        let (panel, scale) = (self.net.back, self.scale());
        let band = |[from, to]: [f32; 2]| Rect::enclosing([panel.at(BAND_SIDES[0], from), panel.at(BAND_SIDES[1], to)]);
        Stroke::firm(FRAME_WIDTH * scale).boxed(&mut self.scene, panel.inset(FRAME_INSET * scale), FRAME_HAND);
        self.write(&self.deck.fact("title"), band(TITLE_BAND), 0.0, self.scaled(TITLE));
        let sample = fan(&self.cards.faces(SAMPLE_AMONG).into_iter().take(1).collect::<Vec<_>>(), self.cards.trim);
        self.scene.fit(sample, band(SAMPLE_BAND), 1.0);
        let count = self.deck.words().fill(PrintWord::BoxCards, &[("count", RichText::of(count))]);
        self.write(&count, band(COUNT_BAND), 0.0, self.scaled(COUNT));
        self.write(&self.deck.fact("credit"), band(CREDIT_BAND), 0.0, self.scaled(CREDIT));
    }

    fn instructions(&mut self, is_dark: bool) {
        let (net, words) = (self.net, self.deck.words());
        let (glue, bottom) = (words.get(PrintWord::BoxGlue), net.size().height);
        self.write(&glue, Rect { left: Mm::ZERO, right: net.back.left, ..net.back }, -90.0, NOTE);
        self.write(&glue, Rect { top: net.floor().bottom, bottom, ..net.floor() }, 0.0, NOTE);
        if self.scene.size.height > bottom {
            self.write(&words.get(PrintWord::BoxHelp), Rect { top: bottom, ..self.scene.size.rect() }, 0.0, NOTE);
        }
        net.folds().into_iter().for_each(|fold| self.scene.dashed(fold, FOLD_WIDTH, Rgb::GRAY));
        if is_dark {
            self.scene.rule(net.outline(), CUT_HALO, Rgb::WHITE);
        }
        self.scene.rule(net.outline(), CUT_WIDTH, Rgb::BLACK);
    }
}
