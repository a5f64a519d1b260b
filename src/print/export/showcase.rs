//! Pictures of pieces lying on a table, for a download page.

use std::sync::Arc;

use crate::draw::color::{HIGHLIGHT, Rgb};
use crate::draw::cut_card::{cut_card, fan};
use crate::draw::lettering::{TextStyle, label};
use crate::draw::scene::Scene;
use crate::draw::trim::Trim;
use crate::draw::units::{Mm, Point, Rect, Size};
use crate::print::printable::Printable;

const TABLE_COLOR: Rgb = Rgb([226; 3]);
const GAP: Mm = Mm(5.0);
const AROUND_HAND: Mm = Mm(8.0);
/// A spread has about this many columns for each row, which makes it wider than tall.
const COLUMNS_PER_ROW: f32 = 2.25;
/// The ratio of width to height that a spread of several components would have if its rows were full.
const SPREAD_ASPECT_RATIO: f32 = 1.6;

/// At `COVER_DPI`, this size gives 630 × 500 pixels, which is what itch.io asks for.
const COVER: Size = Size::mm(126.0, 100.0);
pub const COVER_DPI: f32 = 127.0;
const COVER_TITLE: (Rect, TextStyle) = (Rect::mm(8.0, 4.0, 110.0, 21.0), TextStyle::new(Mm(18.0)).bold().centered());
const COVER_HAND: Rect = Rect::mm(5.0, 26.0, 116.0, 60.0);
const COVER_TAGLINE: (Rect, TextStyle) = (Rect::mm(8.0, 87.0, 110.0, 10.0), TextStyle::new(Mm(6.0)).centered());

fn table(size: Size) -> Scene {
    let mut scene = Scene::new(size);
    scene.fill(size.rect().inset(-GAP).corners(), TABLE_COLOR);
    scene
}

/// Draws the pieces of each component in rows, with the components one below the other.
pub fn spread(components: &[(&Trim, Vec<Arc<Scene>>)]) -> Scene {
    let width_for = |(trim, faces): &(&Trim, Vec<Arc<Scene>>), columns: usize| {
        (trim.size.width + GAP) * columns.clamp(1, faces.len().max(1)) as f32
    };
    let width = match components {
        [only] => width_for(only, (only.1.len() as f32 * COLUMNS_PER_ROW).sqrt().round() as usize),
        _ => {
            let area = |(trim, faces): &(&Trim, Vec<Arc<Scene>>)| {
                (trim.size.width + GAP).0 * (trim.size.height + GAP).0 * faces.len() as f32
            };
            let even = Mm((components.iter().map(area).sum::<f32>() * SPREAD_ASPECT_RATIO).sqrt());
            components.iter().map(|component| width_for(component, 1)).fold(even, Mm::max)
        }
    };
    let mut pieces = Scene::default();
    let mut top = GAP;
    for (trim, faces) in components {
        let step = Size::new(trim.size.width + GAP, trim.size.height + GAP);
        let max_columns = ((width + Rect::ROUNDING) / step.width).max(1.0) as usize;
        // Beside other components, rows of even length look tidier than a short last one.
        let columns =
            if components.len() == 1 { max_columns } else { faces.len().div_ceil(faces.len().div_ceil(max_columns)) };
        let left = GAP + (width - step.width * columns as f32) / 2.0;
        for row in faces.chunks(columns) {
            for (column, face) in row.iter().enumerate() {
                pieces.put(cut_card(face, trim), Point::new(left + step.width * column as f32, top));
            }
            top += step.height;
        }
    }
    let mut scene = table(Size::new(GAP + width, top));
    scene.items.append(&mut pieces.items);
    scene
}

/// Draws the cards fanned out.
pub fn hand(faces: &[Arc<Scene>], trim: &Trim) -> Scene {
    let fan = fan(faces, trim);
    let mut scene = table(fan.size.rect().inset(-AROUND_HAND).size());
    scene.fit(fan, scene.size.rect(), 1.0);
    scene
}

/// Draws the title over a hand of cards. `background` is the color of the deck's box.
pub fn cover(deck: &dyn Printable, faces: &[Arc<Scene>], trim: &Trim, background: Option<Rgb>) -> Scene {
    let mut scene = Scene::new(COVER);
    let background = background.filter(|color| *color != Rgb::WHITE).unwrap_or(HIGHLIGHT);
    scene.fill(COVER.rect().inset(-GAP).corners(), background);
    let tagline = deck.fact("tagline");
    let ink = if background.is_dark() { Rgb::WHITE } else { Rgb::GRAPHITE };
    let bottom = if tagline.spans().is_empty() { COVER_TAGLINE.0.center().y } else { COVER_HAND.bottom };
    scene.fit(fan(faces, trim), Rect { bottom, ..COVER_HAND }, f32::MAX);
    for (text, (room, style)) in [(deck.fact("title"), COVER_TITLE), (tagline, COVER_TAGLINE)] {
        label(&mut scene, deck.fonts(), &text, room, style.colored(ink));
    }
    scene
}
