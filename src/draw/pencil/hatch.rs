//! A different pattern for each color, so that colors can be told apart without seeing them.

use std::f32::consts::TAU;

use tiny_skia::{FillRule, PathBuilder, Transform};

use super::mask::{Mask, tone};
use super::noise::{deposit, noise_2d};

/// The pattern of a color, by its place in the color list. The first ones differ the
/// most, and all stay distinct when a shape is turned a little.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hatch(pub usize);

const PATTERNS: usize = 12;
/// The sine of 45 degrees.
const DIAGONAL: f32 = 0.707;
/// This bias makes a position positive, so that a cast can round it, which is quicker than `round`.
const ROUNDING_BIAS: f32 = 1000.0;
/// How far the hand strays, in repeats of the pattern.
const DRIFT: f32 = 0.14;
/// The width of a soft edge, in repeats of the pattern.
const SOFTNESS: f32 = 0.06;
/// How many of the paper's ridges lie in one repeat.
const RIDGES: f32 = 14.0;
const PRESSURE: f32 = 0.86;

impl Hatch {
    /// How often a pattern repeats along a shape, and along a small icon.
    pub const ON_SHAPE: u8 = 8;
    pub const ON_ICON: u8 = 5;

    /// Returns how far a point lies inside the pattern's ink. The point and the result are measured in repeats.
    fn depth(self, x: f32, y: f32) -> f32 {
        // This is the distance to the nearest whole number, where a stripe has its middle.
        let from_whole =
            |position: f32| (position - (position + (ROUNDING_BIAS + 0.5)) as i32 as f32 + ROUNDING_BIAS).abs();
        // Every other row is shifted by half a repeat.
        let stagger = if (y + (ROUNDING_BIAS + 0.5)) as i32 % 2 == 0 { 0.5 } else { 0.0 };
        let to_dot = |spread: f32| (from_whole(x / spread + stagger) * spread).hypot(from_whole(y));
        let (rising, falling) = ((x + y) * DIAGONAL, (x - y) * DIAGONAL);
        match self.0 % PATTERNS {
            // Rising stripes.
            0 => 0.13 - from_whole(rising),
            // Waves.
            1 => 0.11 - from_whole(y / 1.1 + 0.2 * (x * TAU / 1.5).sin()),
            // A grid.
            2 => 0.075 - (from_whole(x / 1.15) * 1.15).min(from_whole(y / 1.15) * 1.15),
            // Dots.
            3 => 0.23 - to_dot(1.1),
            // Upright stripes.
            4 => 0.12 - from_whole(x),
            // Rings around the center.
            5 => 0.11 - from_whole(x.hypot(y)),
            // Small rings.
            6 => 0.06 - (to_dot(1.2) - 0.28).abs(),
            // A slanted grid.
            7 => 0.05 - from_whole(rising * 1.3).min(from_whole(falling * 1.3)) / 1.3,
            // Dashes.
            8 => (0.12 - from_whole(y)).min(0.36 - from_whole(x / 1.4 + stagger) * 1.4),
            // Crosses.
            9 => (0.07 - from_whole(x + stagger).min(from_whole(y))).min(0.32 - to_dot(1.0)),
            // Broad falling stripes.
            10 => 0.3 - from_whole(falling / 2.0) * 2.0,
            // Zigzags.
            _ => 0.12 - from_whole(x / 1.2 + from_whole(y / 1.6) * 1.4),
        }
    }

    /// Returns the pigment at a pixel, measured from the pattern's center, for a repeat of `period` pixels.
    pub(super) fn pigment(self, x: f32, y: f32, period: f32) -> f32 {
        let (u, v) = (x / period, y / period);
        let drift = (noise_2d(1, u * 0.6, v * 0.6) - 0.5) * DRIFT;
        let inside =
            (self.depth(u + drift, v + drift * 0.7) * period / (period * SOFTNESS).max(1.0) + 0.5).clamp(0.0, 1.0);
        if inside == 0.0 { 0.0 } else { deposit(2, x, y, period / RIDGES, inside * PRESSURE) }
    }
}

/// Fills a polygon with the pattern.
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
    for (i, (value, &coverage)) in mask.alpha.iter_mut().zip(inside.data()).enumerate() {
        if coverage == 0 {
            continue;
        }
        let (x, y) = ((i % mask.width) as i32 + mask.left, (i / mask.width) as i32 + mask.top);
        *value = tone(pattern.pigment(x as f32, y as f32, period) * f32::from(coverage) / 255.0);
    }
    mask
}
