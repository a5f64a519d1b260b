//! Pencil lines, boxes and rings.

use super::color::Rgb;
use super::scene::{Item, Pencil, PencilMark, Scene};
use super::units::{Mm, Point, Rect};
use crate::base::dice::Dice;

/// A box has a second, lighter pass. Its width and pressure are these shares of the main line's.
const LIGHT_PASS_WIDTH: f32 = 0.5;
const LIGHT_PASS_PRESSURE: f32 = 0.62;
const LIGHT_PASS_WOBBLE: f32 = 1.1;
/// Knuth's multiplicative hash, which spreads small seeds over all 32 bits.
const SEED_MULTIPLIER: u32 = 2_654_435_761;
/// The ranges of how far a box's side starts before its corner and runs past the next, in line widths.
const RUN_UP: [f32; 2] = [0.5, 1.4];
const OVERSHOOT: [f32; 2] = [0.7, 1.4];
/// The angle between an arrowhead's arm and its shaft, in degrees.
const ARROW_ANGLE: f32 = 36.0;
/// The largest angle between two points of an arc, in degrees.
const ARC_STEP: f32 = 9.0;

#[derive(Clone, Copy)]
pub struct Stroke {
    pub width: Mm,
    pub pressure: f32,
    /// How far the hand strays, in line widths.
    pub wobble: f32,
    pub color: Rgb,
}

impl Stroke {
    pub const fn firm(width: Mm) -> Stroke {
        Stroke { width, pressure: 0.8, wobble: 0.3, color: Rgb::GRAPHITE }
    }

    pub const fn light(width: Mm) -> Stroke {
        Stroke { width, pressure: 0.55, wobble: 0.7, color: Rgb::GRAPHITE }
    }

    pub const fn colored(self, color: Rgb) -> Stroke {
        Stroke { color, ..self }
    }

    /// Draws a line through the points. Each `seed` wobbles in its own way, and equal lines with the same seed are
    /// rasterized once.
    pub fn line(self, scene: &mut Scene, points: impl Into<Vec<Point>>, seed: u32) {
        let mark = PencilMark::Stroke {
            width: self.width,
            pressure: self.pressure,
            wobble: self.wobble,
            seed: seed.wrapping_mul(SEED_MULTIPLIER),
        };
        scene.items.push(Item::Pencil(Pencil { points: points.into(), color: self.color, mark }));
    }

    /// Draws a rectangle's four sides, each twice and a little past its corners.
    pub fn boxed(self, scene: &mut Scene, rect: Rect, seed: u32) {
        let mut dice = Dice::new(seed.into(), "box", 0);
        let corners = rect.corners();
        let light_pass = Stroke {
            width: self.width * LIGHT_PASS_WIDTH,
            pressure: self.pressure * LIGHT_PASS_PRESSURE,
            wobble: LIGHT_PASS_WOBBLE,
            ..self
        };
        for side in 0..4 {
            let (from, to) = (corners[side], corners[(side + 1) % 4]);
            let step = (to - from) * (self.width / (to - from).length().max(Mm(0.01)));
            for (pass, stroke) in [light_pass, self].into_iter().enumerate() {
                let ends = [
                    from - step * dice.between(RUN_UP[0], RUN_UP[1]),
                    to + step * dice.between(OVERSHOOT[0], OVERSHOOT[1]),
                ];
                stroke.line(scene, ends, seed * 8 + (side * 2 + pass) as u32);
            }
        }
    }

    /// Draws a line with an arrowhead at its last point.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn arrow(self, scene: &mut Scene, points: &[Point], head: Mm) {
        let [.., before, tip] = *points else { return };
        let back = (before - tip) * (head / (before - tip).length());
        self.line(scene, points, 1);
        self.line(scene, [tip + back.turned(ARROW_ANGLE), tip, tip + back.turned(-ARROW_ANGLE)], 2);
    }
}

/// Returns points along a circle. The angles are in degrees, clockwise from the right.
pub fn arc(center: Point, radius: Mm, from: f32, to: f32) -> Vec<Point> {
    let steps = ((to - from).abs() / ARC_STEP).ceil().max(1.0);
    (0..=steps as usize)
        .map(|step| center + Point::new(radius, Mm::ZERO).turned(from + (to - from) * step as f32 / steps))
        .collect()
}

/// Returns the points, with the first repeated at the end.
pub fn closed(points: impl Into<Vec<Point>>) -> Vec<Point> {
    let mut points = points.into();
    points.extend(points.first().copied());
    points
}
