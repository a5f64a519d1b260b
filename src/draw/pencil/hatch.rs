//! A different pattern for each color, so that colors can be told apart without seeing them.

use std::f32::consts::TAU;

use tiny_skia::{FillRule, PathBuilder, Transform};

use super::mask::{Mask, tone};
use super::noise::{across, deposit};

/// The pattern of a color, by its place in the color list. The first ones differ the
/// most, and all stay distinct when a shape is turned a little.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hatch(pub usize);

const PATTERNS: usize = 12;
/// The sine of 45 degrees.
const DIAGONAL: f32 = 0.707;
/// Added to a position, it makes a cast round to the nearest whole number, which is quicker than `round`.
const POSITIVE: f32 = 1000.0;
/// How far the hand strays and how soft an edge is, in repeats, and how many of the paper's ridges lie in one.
const DRIFT: f32 = 0.14;
const SOFTNESS: f32 = 0.06;
const RIDGES: f32 = 14.0;
const PRESSURE: f32 = 0.86;

impl Hatch {
    /// How often a pattern repeats along a shape, and along a small icon.
    pub const ON_SHAPE: u8 = 8;
    pub const ON_ICON: u8 = 5;

    /// How far a point lies inside the pattern's ink, with both measured in repeats.
    fn depth(self, x: f32, y: f32) -> f32 {
        let off = |position: f32| (position - (position + (POSITIVE + 0.5)) as i32 as f32 + POSITIVE).abs();
        let stagger = if (y + (POSITIVE + 0.5)) as i32 % 2 == 0 { 0.5 } else { 0.0 };
        let to_dot = |spread: f32| (off(x / spread + stagger) * spread).hypot(off(y));
        let (rising, falling) = ((x + y) * DIAGONAL, (x - y) * DIAGONAL);
        match self.0 % PATTERNS {
            // Rising stripes.
            0 => 0.13 - off(rising),
            // Waves.
            1 => 0.11 - off(y / 1.1 + 0.2 * (x * TAU / 1.5).sin()),
            // A grid.
            2 => 0.075 - (off(x / 1.15) * 1.15).min(off(y / 1.15) * 1.15),
            // Dots.
            3 => 0.23 - to_dot(1.1),
            // Upright stripes.
            4 => 0.12 - off(x),
            // Rings around the center.
            5 => 0.11 - off(x.hypot(y)),
            // Small rings.
            6 => 0.06 - (to_dot(1.2) - 0.28).abs(),
            // A slanted grid.
            7 => 0.05 - off(rising * 1.3).min(off(falling * 1.3)) / 1.3,
            // Dashes.
            8 => (0.12 - off(y)).min(0.36 - off(x / 1.4 + stagger) * 1.4),
            // Crosses.
            9 => (0.07 - off(x + stagger).min(off(y))).min(0.32 - to_dot(1.0)),
            // Broad falling stripes.
            10 => 0.3 - off(falling / 2.0) * 2.0,
            // Zigzags.
            _ => 0.12 - off(x / 1.2 + off(y / 1.6) * 1.4),
        }
    }

    /// The pigment at a pixel, measured from the pattern's center, for a repeat of `period` pixels.
    pub(super) fn pigment(self, x: f32, y: f32, period: f32) -> f32 {
        let (u, v) = (x / period, y / period);
        let drift = (across(1, u * 0.6, v * 0.6) - 0.5) * DRIFT;
        let inside =
            (self.depth(u + drift, v + drift * 0.7) * period / (period * SOFTNESS).max(1.0) + 0.5).clamp(0.0, 1.0);
        if inside == 0.0 { 0.0 } else { deposit(2, x, y, period / RIDGES, inside * PRESSURE) }
    }
}

/// The pattern inside a polygon.
pub fn hatch(outline: &[[f32; 2]], pattern: Hatch, period: f32) -> Mask {
    let mut mask = Mask::around(outline.iter().copied(), 1.0);
    let mut path = PathBuilder::new();
    for (i, &[x, y]) in outline.iter().enumerate() {
        if i == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    let (Some(path), Some(mut inside)) = (path.finish(), tiny_skia::Mask::new(mask.width as u32, mask.height as u32))
    else {
        return mask;
    };
    inside.fill_path(&path, FillRule::Winding, true, Transform::from_translate(-mask.left as f32, -mask.top as f32));
    for (i, (value, &cover)) in
        mask.alpha.iter_mut().zip(inside.data()).enumerate().filter(|(_, (_, cover))| **cover > 0)
    {
        let (x, y) = ((i % mask.width) as i32 + mask.left, (i / mask.width) as i32 + mask.top);
        *value = tone(pattern.pigment(x as f32, y as f32, period) * f32::from(cover) / 255.0);
    }
    mask
}
