//! Pictures of cards lying on a table, for a download page or a box.

use std::sync::Arc;

use super::strokes::rounded;
use crate::color::Rgb;
use crate::deck::Deck;
use crate::project::Aspect;
use crate::scene::{Placed, Scene};
use crate::units::{Mm, Point, Rect, Size};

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

/// Up to `count` of the cards `among`, as unlike one another as they come. One with an
/// action goes last, where a fan shows all of it.
pub fn varied(deck: &Deck, among: &[usize], count: usize) -> Vec<usize> {
    let mut picked: Vec<usize> = Vec::new();
    for turn in 0..count.min(among.len()) {
        let dullness = |&index: &usize| {
            let card = &deck.cards[index];
            let repeats = |aspect: Aspect| {
                picked.iter().filter(|&&other| deck.cards[other].value(aspect) == card.value(aspect)).count()
            };
            let shows_icon = card
                .action
                .as_ref()
                .and_then(|action| action.target())
                .is_some_and(|(aspect, _)| aspect == Aspect::Color);
            (
                Aspect::ALL.map(repeats).iter().sum::<usize>(),
                card.action.is_some() != (turn == 0),
                !shows_icon,
                card.number.abs_diff(5),
            )
        };
        let next = among.iter().copied().filter(|index| !picked.contains(index)).min_by_key(dullness);
        picked.extend(next);
    }
    picked.reverse();
    picked
}
