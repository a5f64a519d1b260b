//! Pictures of cards lying on a table, for a download page.

use std::sync::Arc;

use crate::draw::color::Rgb;
use crate::draw::cut_card::{cut_card, fan};
use crate::draw::scene::Scene;
use crate::draw::units::{Mm, Point, Size};

const TABLE: Rgb = Rgb([226; 3]);
const GAP: Mm = Mm(5.0);
const AROUND_HAND: Mm = Mm(8.0);
/// A spread has about this many columns for each row, which makes it wider than tall.
const COLUMNS_PER_ROW: f32 = 2.25;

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
