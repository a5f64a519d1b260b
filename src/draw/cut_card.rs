//! Pieces as they look once they are cut out: alone, or fanned as a hand.

use std::sync::Arc;

use super::color::Rgb;
use super::outline::Outline;
use super::scene::{Group, Item, Placed, Scene};
use super::transform::turned_at;
use super::trim::Trim;
use super::units::{Mm, Point, Rect};

const SHADOW: Rgb = Rgb([170; 3]);
const SHADOW_SHIFT: Point = Point::mm(0.2, 0.35);
const SHADOW_SPREAD: Mm = Mm(0.35);
/// The radius of a card's corners, in card widths.
const CORNER_RADIUS: f32 = 0.05;
/// A board is no rounder than a large card.
const MAX_CORNER_RADIUS: Mm = Mm(7.0);
/// The distance from the cards' centers to the point that a fan turns about, in card widths.
const FAN_RADIUS: f32 = 3.6;
/// The angle between two cards of a fan, in degrees.
const FAN_STEP: f32 = 12.0;

/// Puts a Scene on white, and clips it at its edges with corners of this radius.
pub fn trimmed(scene: Arc<Scene>, radius: Mm) -> Scene {
    let outline = Outline::rectangle(scene.size.rect(), radius);
    cut_along(scene, outline)
}

fn cut_along(scene: Arc<Scene>, outline: Outline) -> Scene {
    let size = scene.size;
    let paper = Item::Fill { outline: outline.clone(), color: Rgb::WHITE };
    let group = Group { clip: Some(outline), ..Group::of(vec![Item::Scene(Placed::new(scene, size.rect().center()))]) };
    Scene { size, items: vec![paper, Item::Group(group)] }
}

/// Returns a face cut to its trim, with a shadow. A rectangle gets round corners, unless it has a radius of its own.
pub fn cut_card(face: &Arc<Scene>, trim: &Trim) -> Scene {
    let radius = (face.size.width * CORNER_RADIUS).min(MAX_CORNER_RADIUS);
    let rounded = |rect: Rect| Outline::rectangle(rect, radius);
    let mut card = cut_along(face.clone(), trim.silhouette(Mm::ZERO).unwrap_or_else(|| rounded(face.size.rect())));
    let shadow = match trim.silhouette(SHADOW_SPREAD) {
        Some(outline) => outline.transformed(turned_at(SHADOW_SHIFT, 0.0)),
        None => rounded(Rect::new(SHADOW_SHIFT, face.size).inset(-SHADOW_SPREAD)),
    };
    card.items.insert(0, Item::Fill { outline: shadow, color: SHADOW });
    card
}

/// Fans out pieces of one size, with no background.
pub fn fan(faces: &[Arc<Scene>], trim: &Trim) -> Scene {
    let card = faces.first().map(|face| face.size).unwrap_or_default();
    let turn = |i: usize| FAN_STEP * (i as f32 - (faces.len() - 1) as f32 / 2.0);
    let center = |i: usize| Point::new(Mm::ZERO, card.width * -FAN_RADIUS).turned(turn(i));
    let corners =
        |i: usize| Rect::around(Point::default(), card).corners().map(|corner| center(i) + corner.turned(turn(i)));
    let bounds = Rect::enclosing((0..faces.len()).flat_map(corners));
    let mut scene = Scene::new(bounds.size());
    for (i, face) in faces.iter().enumerate() {
        scene.place(Placed::new(cut_card(face, trim), center(i) - bounds.at(0.0, 0.0)).turned(turn(i)));
    }
    scene
}
