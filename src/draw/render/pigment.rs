//! Lays pencil marks on an opaque picture.

use tiny_skia::Pixmap;

use super::lanes::{FOUR, by_fours, fade, four_at, shares, split};
use crate::draw::color::Rgb;
use crate::draw::pencil::Mask;

/// A pencil mark, most of whose mask is bare paper.
pub struct Pigment {
    pub mask: Mask,
    /// Each stretch of a row that is not, with its x and y.
    stretches: Vec<([u32; 2], [u8; FOUR])>,
}

impl Pigment {
    pub fn new(mask: Mask) -> Pigment {
        let mut stretches = Vec::new();
        for (row, y) in mask.alpha.chunks(mask.width.max(1)).zip(0..) {
            let (whole, rest) = row.as_chunks::<FOUR>();
            let all = whole.iter().copied().chain([four_at(rest, 0)]).zip((0..).step_by(FOUR));
            stretches.extend(all.filter(|(alphas, _)| *alphas != [0; FOUR]).map(|(alphas, x)| ([x, y], alphas)));
        }
        Pigment { mask, stretches }
    }
}

/// Lays it with its origin at (`x`, `y`).
pub fn lay_pigment(picture: &mut Pixmap, Pigment { mask, stretches }: &Pigment, x: i32, y: i32, Rgb([r, g, b]): Rgb) {
    let (left, top) = (i64::from(x) + i64::from(mask.left), i64::from(y) + i64::from(mask.top));
    let (width, height) = (i64::from(picture.width()), i64::from(picture.height()));
    let color = split([[r, g, b, 255]; FOUR]);
    let pixels = picture.data_mut().as_chunks_mut::<4>().0;
    for ([x, y], alphas) in stretches {
        let (x, y) = (left + i64::from(*x), top + i64::from(*y));
        let (first, end) = (x.max(0), width.min(x + FOUR as i64));
        if first >= end || !(0..height).contains(&y) {
            continue;
        }
        let under = &mut pixels[(y * width + first) as usize..(y * width + end) as usize];
        match under.first_chunk_mut() {
            Some(whole) => fade(whole, color, shares(*alphas)),
            None => by_fours(under, |cut, _| fade(cut, color, shares(four_at(alphas, (first - x) as usize)))),
        }
    }
}
