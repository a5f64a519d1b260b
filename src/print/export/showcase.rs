//! Pictures of cards lying on a table, for a download page.

use std::sync::Arc;

use crate::draw::color::{HIGHLIGHT, Rgb};
use crate::draw::cut_card::{cut_card, fan};
use crate::draw::lettering::{TextStyle, label};
use crate::draw::scene::Scene;
use crate::draw::units::{Mm, Point, Rect, Size};
use crate::print::printable::Printable;

const TABLE: Rgb = Rgb([226; 3]);
const GAP: Mm = Mm(5.0);
const AROUND_HAND: Mm = Mm(8.0);
/// A spread has about this many columns for each row, which makes it wider than tall.
const COLUMNS_PER_ROW: f32 = 2.25;

/// This gives 630 × 500 pixels, which is what itch.io asks for.
const COVER: Size = Size::mm(126.0, 100.0);
pub const COVER_DPI: f32 = 127.0;
const COVER_TITLE: (Rect, TextStyle) = (Rect::mm(8.0, 4.0, 110.0, 21.0), TextStyle::new(Mm(18.0)).bold().centered());
const COVER_HAND: Rect = Rect::mm(5.0, 26.0, 116.0, 60.0);
const COVER_TAGLINE: (Rect, TextStyle) = (Rect::mm(8.0, 87.0, 110.0, 10.0), TextStyle::new(Mm(6.0)).centered());

fn table(size: Size) -> Scene {
    let mut scene = Scene::new(size);
    scene.fill(size.rect().inset(-GAP).corners(), TABLE);
    scene
}

/// The cards in rows.
pub fn spread(faces: &[Arc<Scene>]) -> Scene {
    let card = faces.first().map(|face| face.size).unwrap_or_default();
    let columns = ((faces.len() as f32 * COLUMNS_PER_ROW).sqrt().round() as usize).clamp(1, faces.len().max(1));
    let corner = |column: usize, row: usize| {
        Point::new(GAP + (card.width + GAP) * column as f32, GAP + (card.height + GAP) * row as f32)
    };
    let end = corner(columns, faces.len().div_ceil(columns));
    let mut scene = table(Size::new(end.x, end.y));
    for (i, face) in faces.iter().enumerate() {
        scene.put(cut_card(face), corner(i % columns, i / columns));
    }
    scene
}

/// The cards fanned out.
pub fn hand(faces: &[Arc<Scene>]) -> Scene {
    let fan = fan(faces);
    let mut scene = table(fan.size.rect().inset(-AROUND_HAND).size());
    scene.fit(fan, scene.size.rect(), 1.0);
    scene
}

/// The title over a hand of cards, on the color of the deck's box.
pub fn cover(deck: &dyn Printable, faces: &[Arc<Scene>], background: Option<Rgb>) -> Scene {
    let (mut scene, background) =
        (Scene::new(COVER), background.filter(|color| *color != Rgb::WHITE).unwrap_or(HIGHLIGHT));
    scene.fill(COVER.rect().inset(-GAP).corners(), background);
    let (tagline, ink) = (deck.fact("tagline"), if background.is_dark() { Rgb::WHITE } else { Rgb::GRAPHITE });
    let bottom = if tagline.spans().is_empty() { COVER_TAGLINE.0.center().y } else { COVER_HAND.bottom };
    scene.fit(fan(faces), Rect { bottom, ..COVER_HAND }, f32::MAX);
    for (text, (room, style)) in [(deck.fact("title"), COVER_TITLE), (tagline, COVER_TAGLINE)] {
        label(&mut scene, deck.fonts(), &text, room, style.colored(ink));
    }
    scene
}
