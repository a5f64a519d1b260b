//! Pictures of cards lying on a table, for a download page or a box.

use std::sync::Arc;

use crate::draw::color::Rgb;
use crate::draw::scene::{Placed, Scene};
use crate::draw::strokes::rounded;
use crate::draw::units::{Mm, Point, Rect, Size};

const TABLE: Rgb = Rgb([226; 3]);
const EDGE: Rgb = Rgb([170; 3]);

/// A face on a cut-out card that hides what lies under it.
fn cut_out(face: &Arc<Scene>) -> Scene {
    let (mut card, rect) = (Scene::new(face.size), face.size.rect());
    let radius = face.size.width * 0.05;
    card.fill(rounded(Rect::new(Point::mm(0.2, 0.35), face.size).inset(Mm(-0.35)), radius), EDGE);
    card.fill(rounded(rect, radius), Rgb::WHITE);
    card.place(Placed::new(face.clone(), rect.center()));
    card
}

fn table(size: Size) -> Scene {
    let mut scene = Scene::new(size);
    scene.fill(size.rect().inset(Mm(-1.0)).corners(), TABLE);
    scene
}

/// All the cards, in rows.
pub fn spread(faces: &[Arc<Scene>]) -> Scene {
    const GAP: Mm = Mm(5.0);
    let card = faces.first().map(|face| face.size).unwrap_or_default();
    let columns = ((faces.len() as f32 * 2.25).sqrt().round() as usize).clamp(1, faces.len().max(1));
    let corner = |column: usize, row: usize| {
        Point::new(GAP + (card.width + GAP) * column as f32, GAP + (card.height + GAP) * row as f32)
    };
    let end = corner(columns, faces.len().div_ceil(columns));
    let mut scene = table(Size::new(end.x, end.y));
    for (i, face) in faces.iter().enumerate() {
        scene.put(cut_out(face), corner(i % columns, i / columns));
    }
    scene
}

/// The cards fanned out, with nothing behind them.
pub fn fan(faces: &[Arc<Scene>]) -> Scene {
    const STEP: f32 = 12.0;
    let card = faces.first().map(|face| face.size).unwrap_or_default();
    let turn = |i: usize| STEP * (i as f32 - (faces.len() - 1) as f32 / 2.0);
    let center = |i: usize| Point::new(Mm::ZERO, card.width * -3.6).turned(turn(i));
    let corners = (0..faces.len())
        .flat_map(|i| Rect::around(Point::default(), card).corners().map(|corner| center(i) + corner.turned(turn(i))));
    let bounds = corners.map(|corner| Rect::new(corner, Size::default())).reduce(Rect::union).unwrap_or_default();
    let mut scene = Scene::new(bounds.size());
    for (i, face) in faces.iter().enumerate() {
        scene.place(Placed::new(cut_out(face), center(i) - bounds.at(0.0, 0.0)).turned(turn(i)));
    }
    scene
}

/// A fanned hand on a table.
pub fn hand(faces: &[Arc<Scene>]) -> Scene {
    let fan = fan(faces);
    let mut scene = table(fan.size.rect().inset(Mm(-8.0)).size());
    scene.fit(fan, scene.size.rect(), 1.0);
    scene
}
