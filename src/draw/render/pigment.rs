//! Composites pencil marks onto an opaque picture.

use tiny_skia::Pixmap;

use super::lanes::{FOUR, by_fours, fade, four_at, split, to_256ths};
use crate::draw::color::Rgb;
use crate::draw::pencil::Mask;

/// A pencil mark, most of whose mask is bare paper.
pub struct Pigment {
    pub mask: Mask,
    /// Each run of four pixels that has any pigment, with its x and y in the mask.
    inked_runs: Vec<([u32; 2], [u8; FOUR])>,
}

impl Pigment {
    pub fn new(mask: Mask) -> Pigment {
        let mut inked_runs = Vec::new();
        for (row, y) in mask.alpha.chunks(mask.width.max(1)).zip(0..) {
            let (whole, rest) = row.as_chunks::<FOUR>();
            let all = whole.iter().copied().chain([four_at(rest, 0)]).zip((0..).step_by(FOUR));
            inked_runs.extend(all.filter(|(alphas, _)| *alphas != [0; FOUR]).map(|(alphas, x)| ([x, y], alphas)));
        }
        Pigment { mask, inked_runs }
    }
}

/// Draws a pencil mark in a color, with its origin at (`x`, `y`).
pub fn draw_pigment(picture: &mut Pixmap, Pigment { mask, inked_runs }: &Pigment, x: i32, y: i32, Rgb([r, g, b]): Rgb) {
    let (left, top) = (i64::from(x) + i64::from(mask.left), i64::from(y) + i64::from(mask.top));
    let (width, height) = (i64::from(picture.width()), i64::from(picture.height()));
    let color = split([[r, g, b, 255]; FOUR]);
    let pixels = picture.data_mut().as_chunks_mut::<4>().0;
    for ([x, y], alphas) in inked_runs {
        let (x, y) = (left + i64::from(*x), top + i64::from(*y));
        let (first, end) = (x.max(0), width.min(x + FOUR as i64));
        if first >= end || !(0..height).contains(&y) {
            continue;
        }
        let under = &mut pixels[(y * width + first) as usize..(y * width + end) as usize];
        match under.first_chunk_mut() {
            Some(whole) => fade(whole, color, to_256ths(*alphas)),
            None => {
                by_fours(under, |clipped, _| fade(clipped, color, to_256ths(four_at(alphas, (first - x) as usize))))
            }
        }
    }
}
