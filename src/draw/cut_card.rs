//! Cards as they look once they are cut out: alone, or fanned as a hand.

use std::sync::Arc;

use super::color::Rgb;
use super::outline::Outline;
use super::scene::{Group, Item, Placed, Scene};
use super::units::{Mm, Point, Rect};

const SHADOW: Rgb = Rgb([170; 3]);
const SHADOW_SHIFT: Point = Point::mm(0.2, 0.35);
const SHADOW_SPREAD: Mm = Mm(0.35);
/// In card widths.
const CORNER_RADIUS: f32 = 0.05;
/// From the cards' centers to the point that a fan turns about, in card widths.
const FAN_RADIUS: f32 = 3.6;
/// In degrees, between two cards of a fan.
const FAN_STEP: f32 = 12.0;

/// A Scene on white, cut off at its edges with corners of this radius.
pub fn trimmed(scene: Arc<Scene>, radius: Mm) -> Scene {
    let (size, outline) = (scene.size, Outline::rectangle(scene.size.rect(), radius));
    let paper = Item::Fill { outline: outline.clone(), color: Rgb::WHITE };
    let group = Group { clip: Some(outline), ..Group::of(vec![Item::Scene(Placed::new(scene, size.rect().center()))]) };
    Scene { size, items: vec![paper, Item::Group(group)] }
}

/// A face with round corners and a shadow.
pub fn cut_card(face: &Arc<Scene>) -> Scene {
    let radius = face.size.width * CORNER_RADIUS;
    let mut card = trimmed(face.clone(), radius);
    let outline = Outline::rectangle(Rect::new(SHADOW_SHIFT, face.size).inset(-SHADOW_SPREAD), radius);
    card.items.insert(0, Item::Fill { outline, color: SHADOW });
    card
}

/// The cards fanned out, with nothing behind them.
pub fn fan(faces: &[Arc<Scene>]) -> Scene {
    let card = faces.first().map(|face| face.size).unwrap_or_default();
    let turn = |i: usize| FAN_STEP * (i as f32 - (faces.len() - 1) as f32 / 2.0);
    let center = |i: usize| Point::new(Mm::ZERO, card.width * -FAN_RADIUS).turned(turn(i));
    let corners =
        |i: usize| Rect::around(Point::default(), card).corners().map(|corner| center(i) + corner.turned(turn(i)));
    let bounds = Rect::enclosing((0..faces.len()).flat_map(corners));
    let mut scene = Scene::new(bounds.size());
    for (i, face) in faces.iter().enumerate() {
        scene.place(Placed::new(cut_card(face), center(i) - bounds.at(0.0, 0.0)).turned(turn(i)));
    }
    scene
}
