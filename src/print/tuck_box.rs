//! A tuck box, flat: a glue flap, the back, a side, the front and the other side, with a
//! lid above and below the back.

use std::sync::Arc;

use super::showcase::fan;
use super::words::PrintWord;
use crate::deck::words::Words;
use crate::draw::color::{ACCENT, HIGHLIGHT, Rgb};
use crate::draw::paragraph::{TextStyle, label};
use crate::draw::rich_text::RichText;
use crate::draw::scene::{Placed, Scene};
use crate::draw::strokes::{Stroke, arc, closed};
use crate::draw::text::Fonts;
use crate::draw::units::{Mm, Point, Rect, Size};

/// Of The Game Crafter's cards.
const CARD_THICKNESS: Mm = Mm(0.33);
const CLEARANCE: Mm = Mm(2.0);
const SHALLOWEST: Mm = Mm(8.0);
const HELP_HEIGHT: Mm = Mm(9.0);

/// What is printed on the box.
pub struct Cover {
    pub title: RichText,
    pub tagline: RichText,
    pub credit: RichText,
    pub faces: Vec<Arc<Scene>>,
    pub ink_friendly: bool,
}

struct Net {
    back: Rect,
    front: Rect,
    sides: [Rect; 2],
    depth: Mm,
    flap: Mm,
    tuck: Mm,
}

impl Net {
    fn new(card: Size, count: usize) -> Net {
        let depth = (CARD_THICKNESS * count as f32 + CLEARANCE).max(SHALLOWEST);
        let panel = Size::new(card.width + CLEARANCE, card.height + CLEARANCE);
        let (flap, tuck) = ((depth * 0.6).max(Mm(7.0)).min(Mm(15.0)), (Mm(8.0) + depth * 0.3).min(Mm(18.0)));
        let next = |after: Rect, width: Mm| Rect { left: after.right, right: after.right + width, ..after };
        let back = Rect::new(Point::new(flap, tuck + depth), panel);
        let side = next(back, depth);
        let front = next(side, panel.width);
        Net { back, front, sides: [side, next(front, depth)], depth, flap, tuck }
    }

    /// The cut along the top, from left to right. The bottom is its mirror image.
    fn top_edge(&self, has_notch: bool) -> Vec<Point> {
        let (top, round) = (self.back.top, self.tuck * 0.8);
        let mut edge = vec![Point::new(Mm::ZERO, top + self.flap * 0.5), self.back.at(0.0, 0.0)];
        edge.extend(arc(Point::new(self.back.left + round, round), round, 180.0, 270.0));
        edge.extend(arc(Point::new(self.back.right - round, round), round, 270.0, 360.0));
        for (i, side) in self.sides.iter().enumerate() {
            let (left, right) = (side.at(0.0, 0.0), side.at(1.0, 0.0));
            edge.extend([left, left.shifted(1.5, -self.flap.0), right.shifted(-1.5, -self.flap.0), right]);
            if i == 0 && has_notch {
                edge.extend(arc(self.front.at(0.5, 0.0), self.front.width() * 0.11, 180.0, 0.0));
            }
        }
        edge
    }

    fn mirrored(&self, point: Point) -> Point {
        Point::new(point.x, self.back.top + self.back.bottom - point.y)
    }

    fn outline(&self) -> Vec<Point> {
        let bottom = self.top_edge(false).into_iter().rev().map(|point| self.mirrored(point));
        closed(self.top_edge(true).into_iter().chain(bottom).collect::<Vec<_>>())
    }

    fn folds(&self) -> Vec<[Point; 2]> {
        let uprights =
            [self.back, self.sides[0], self.front, self.sides[1]].map(|panel| [panel.at(0.0, 0.0), panel.at(0.0, 1.0)]);
        let tops =
            [self.lid(), self.back, self.sides[0], self.sides[1]].map(|panel| [panel.at(0.0, 0.0), panel.at(1.0, 0.0)]);
        [uprights, tops, tops.map(|fold| fold.map(|point| self.mirrored(point)))].concat()
    }

    fn lid(&self) -> Rect {
        Rect { top: self.back.top - self.depth, bottom: self.back.top, ..self.back }
    }
}

/// The box for `count` cards, at its true size.
pub fn flat_box(fonts: &Fonts, words: &Words, cover: &Cover, card: Size, count: usize) -> Scene {
    let net = Net::new(card, count);
    let bottom = net.back.top + net.back.bottom;
    let mut scene = Scene::new(Size::new(net.sides[1].right, bottom + HELP_HEIGHT));
    let write = |scene: &mut Scene, wording: &RichText, room: Rect, turn: f32, lettering: TextStyle| {
        let mut text = Scene::new(if turn % 180.0 == 0.0 { room.size() } else { room.size().sideways() });
        let inside = text.size.rect().inset(Mm(1.2));
        label(&mut text, fonts, wording, inside, lettering.centered());
        scene.place(Placed::new(text, room.center()).turned(turn));
    };
    let floor = Rect::around(net.mirrored(net.lid().center()), net.lid().size());
    let unit = net.front.size().width.min(net.front.height() * 0.72) / 65.5;
    let title = TextStyle::new(unit * 10.5).bold();
    for (panel, turn) in [(net.sides[0], -90.0), (net.sides[1], 90.0), (net.lid(), 180.0), (floor, 0.0)] {
        if !cover.ink_friendly {
            scene.fill(panel.corners(), HIGHLIGHT);
        }
        write(&mut scene, &cover.title, panel, turn, TextStyle { size: unit * 8.0, ..title });
    }

    let band = |panel: Rect, from: f32, to: f32| Rect {
        top: panel.at(0.0, from).y,
        bottom: panel.at(0.0, to).y,
        left: panel.at(0.08, 0.0).x,
        right: panel.at(0.92, 0.0).x,
    };
    let plain = TextStyle::new(unit * 4.8);
    if !cover.ink_friendly {
        scene.fill(
            Rect { bottom: net.front.at(0.0, 0.32).y, top: net.front.at(0.0, 0.12).y, ..net.front }.corners(),
            HIGHLIGHT,
        );
    }
    write(&mut scene, &cover.title, band(net.front, 0.12, 0.32), 0.0, title);
    scene.fit(fan(&cover.faces), band(net.front, 0.35, 0.78).inset(-unit * 2.5), 1.0);
    write(&mut scene, &cover.tagline, band(net.front, 0.78, 0.95), 0.0, plain.colored(ACCENT));

    Stroke::firm(unit * 0.45).boxed(&mut scene, net.back.inset(unit * 3.5), 12);
    write(&mut scene, &cover.title, band(net.back, 0.06, 0.2), 0.0, TextStyle { size: unit * 8.0, ..title });
    scene.fit(fan(&cover.faces[..cover.faces.len().min(1)]), band(net.back, 0.22, 0.67), 1.0);
    write(
        &mut scene,
        &words.fill(PrintWord::BoxCards, &[("count", RichText::of(count))]),
        band(net.back, 0.68, 0.77),
        0.0,
        plain.colored(ACCENT),
    );
    write(&mut scene, &cover.credit, band(net.back, 0.77, 0.95), 0.0, TextStyle::new(unit * 2.9).colored(Rgb::GRAY));

    let note = TextStyle::new(Mm(3.4)).colored(Rgb::GRAY);
    write(
        &mut scene,
        &words.get(PrintWord::BoxGlue),
        Rect { left: Mm::ZERO, right: net.back.left, ..net.back },
        -90.0,
        note,
    );
    write(&mut scene, &words.get(PrintWord::BoxGlue), Rect { top: floor.bottom, bottom, ..floor }, 0.0, note);
    let help = Rect { top: bottom, ..scene.size.rect() };
    write(&mut scene, &words.get(PrintWord::BoxHelp), help, 0.0, note);
    net.folds().into_iter().for_each(|fold| scene.dashed(fold, Mm(0.18), Rgb::GRAY));
    scene.rule(net.outline(), Mm(0.3), Rgb::BLACK);
    scene
}
