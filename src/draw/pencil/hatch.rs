//! A different pattern for each color, so that colors can be told apart without seeing them.

use std::f32::consts::TAU;

use tiny_skia::{FillRule, PathBuilder, Transform};

use super::noise::{across, deposit};
use super::{Mask, tone};

/// The pattern of a color, by its place in the color list. The first ones differ the
/// most, and all stay distinct when a shape is turned a little.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hatch(pub usize);

impl Hatch {
    /// How far a point lies inside the pattern's ink, with both measured in repeats.
    fn depth(self, x: f32, y: f32) -> f32 {
        let off = |position: f32| (position - (position + 1000.5) as i32 as f32 + 1000.0).abs();
        let stagger = if (y + 1000.5) as i32 % 2 == 0 { 0.5 } else { 0.0 };
        let to_dot = |spread: f32| (off(x / spread + stagger) * spread).hypot(off(y));
        let (rising, falling) = ((x + y) * 0.707, (x - y) * 0.707);
        match self.0 % 12 {
            0 => 0.13 - off(rising),
            1 => 0.11 - off(y / 1.1 + 0.2 * (x * TAU / 1.5).sin()),
            2 => 0.075 - (off(x / 1.15) * 1.15).min(off(y / 1.15) * 1.15),
            3 => 0.23 - to_dot(1.1),
            4 => 0.12 - off(x),
            5 => 0.11 - off(x.hypot(y)),
            6 => 0.06 - (to_dot(1.2) - 0.28).abs(),
            7 => 0.05 - off(rising * 1.3).min(off(falling * 1.3)) / 1.3,
            8 => (0.12 - off(y)).min(0.36 - off(x / 1.4 + stagger) * 1.4),
            9 => (0.07 - off(x + stagger).min(off(y))).min(0.32 - to_dot(1.0)),
            10 => 0.3 - off(falling / 2.0) * 2.0,
            _ => 0.12 - off(x / 1.2 + off(y / 1.6) * 1.4),
        }
    }

    /// The pigment at a pixel, measured from the pattern's center, for a repeat of `period` pixels.
    pub(super) fn pigment(self, x: f32, y: f32, period: f32) -> f32 {
        let (u, v) = (x / period, y / period);
        let drift = (across(1, u * 0.6, v * 0.6) - 0.5) * 0.14;
        let inside = (self.depth(u + drift, v + drift * 0.7) * period / (period * 0.06).max(1.0) + 0.5).clamp(0.0, 1.0);
        if inside == 0.0 { 0.0 } else { deposit(2, x, y, period / 14.0, inside * 0.86) }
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
