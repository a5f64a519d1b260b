//! Pencil lines, boxes and rings, and plain outlines to fill.

use super::color::Rgb;
use super::scene::{Item, Pencil, PencilMark, Scene};
use super::units::{Mm, Point, Rect};
use crate::base::dice::Dice;

#[derive(Clone, Copy)]
pub struct Stroke {
    pub width: Mm,
    pub pressure: f32,
    /// How far the hand strays, in widths.
    pub wobble: f32,
    pub color: Rgb,
}

impl Stroke {
    pub fn firm(width: Mm) -> Stroke {
        Stroke { width, pressure: 0.8, wobble: 0.3, color: Rgb::GRAPHITE }
    }

    pub fn light(width: Mm) -> Stroke {
        Stroke { width, pressure: 0.55, wobble: 0.7, color: Rgb::GRAPHITE }
    }

    pub fn colored(self, color: Rgb) -> Stroke {
        Stroke { color, ..self }
    }

    /// Each `hand` wobbles in its own way; equal lines with the same one are drawn once.
    pub fn line(self, scene: &mut Scene, points: impl Into<Vec<Point>>, hand: u32) {
        let mark = PencilMark::Stroke {
            width: self.width,
            pressure: self.pressure,
            wobble: self.wobble,
            seed: hand.wrapping_mul(2_654_435_761),
        };
        scene.items.push(Item::Pencil(Pencil { points: points.into(), color: self.color, mark }));
    }

    /// Four sides, each drawn twice and a little past its corners.
    pub fn boxed(self, scene: &mut Scene, rect: Rect, hand: u32) {
        let mut dice = Dice::new(hand.into(), "box", 0);
        let corners = rect.corners();
        let second = Stroke { width: self.width * 0.5, pressure: self.pressure * 0.62, wobble: 1.1, ..self };
        for side in 0..4 {
            let (from, to) = (corners[side], corners[(side + 1) % 4]);
            let step = (to - from) * (self.width / (to - from).length().max(Mm(0.01)));
            for (pass, stroke) in [second, self].into_iter().enumerate() {
                let ends = [from - step * dice.between(0.5, 1.4), to + step * dice.between(0.7, 1.4)];
                stroke.line(scene, ends, hand * 8 + (side * 2 + pass) as u32);
            }
        }
    }

    /// A line with an arrowhead at its last point.
    pub fn arrow(self, scene: &mut Scene, points: &[Point], head: Mm) {
        let [.., before, tip] = *points else { return };
        let back = (before - tip) * (head / (before - tip).length());
        self.line(scene, points, 1);
        self.line(scene, [tip + back.turned(36.0), tip, tip + back.turned(-36.0)], 2);
    }
}

/// Points along a circle, with angles in degrees clockwise from the right.
pub fn arc(center: Point, radius: Mm, from: f32, to: f32) -> Vec<Point> {
    let steps = ((to - from).abs() / 9.0).ceil().max(1.0);
    (0..=steps as usize)
        .map(|step| center + Point::new(radius, Mm::ZERO).turned(from + (to - from) * step as f32 / steps))
        .collect()
}

/// A rectangle with round corners, as a closed outline.
pub fn rounded(rect: Rect, radius: Mm) -> Vec<Point> {
    let corners = rect.inset(radius).corners().into_iter().zip([180.0, 270.0, 0.0, 90.0]);
    closed(corners.flat_map(|(center, from)| arc(center, radius, from, from + 90.0)).collect::<Vec<_>>())
}

/// The points, with the first repeated at the end.
pub fn closed(points: impl Into<Vec<Point>>) -> Vec<Point> {
    let mut points = points.into();
    points.extend(points.first().copied());
    points
}
