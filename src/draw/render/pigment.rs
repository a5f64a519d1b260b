//! Lays pencil marks on an opaque picture.

use tiny_skia::Pixmap;

use crate::draw::color::Rgb;
use crate::draw::lanes::{gathered, mix, spread};
use crate::draw::pencil::Mask;

/// So many pixels of a pencil mark are passed over together, if they are bare.
const STRETCH: usize = 8;

/// A pencil mark, most of whose mask is bare paper.
pub struct Pigment {
    pub mask: Mask,
    /// Each stretch of a row that is not, with its x and y.
    stretches: Vec<([u32; 2], [u8; STRETCH])>,
}

impl Pigment {
    pub fn new(mask: Mask) -> Pigment {
        let mut stretches = Vec::new();
        for (row, y) in mask.alpha.chunks(mask.width.max(1)).zip(0..) {
            let (whole, rest) = row.as_chunks::<STRETCH>();
            let last = std::array::from_fn(|i| rest.get(i).copied().unwrap_or(0));
            let all = whole.iter().copied().chain([last]).zip((0..).step_by(STRETCH));
            stretches.extend(all.filter(|(alphas, _)| *alphas != [0; STRETCH]).map(|(alphas, x)| ([x, y], alphas)));
        }
        Pigment { mask, stretches }
    }
}

/// Lays it with its origin at (`x`, `y`).
pub fn lay_pigment(picture: &mut Pixmap, Pigment { mask, stretches }: &Pigment, x: i32, y: i32, Rgb([r, g, b]): Rgb) {
    let (left, top) = (i64::from(x) + i64::from(mask.left), i64::from(y) + i64::from(mask.top));
    let (width, height, color) = (i64::from(picture.width()), i64::from(picture.height()), spread([r, g, b, 255]));
    let laid =
        |pixel: [u8; 4], alpha: u8| gathered(mix(spread(pixel), color, u64::from(alpha) + u64::from(alpha >> 7)));
    // Most marks lie on white paper. A short one is not worth the table.
    let on_white: Option<[[u8; 4]; 256]> =
        (stretches.len() > 256).then(|| std::array::from_fn(|alpha| laid([255; 4], alpha as u8)));
    let pixels = picture.data_mut().as_chunks_mut::<4>().0;
    for ([x, y], alphas) in stretches {
        let (x, y) = (left + i64::from(*x), top + i64::from(*y));
        let (first, end) = (x.max(0), width.min(x + STRETCH as i64));
        if first >= end || !(0..height).contains(&y) {
            continue;
        }
        let under = &mut pixels[(y * width + first) as usize..(y * width + end) as usize];
        match &on_white {
            Some(on_white) if *under == [[255; 4]; STRETCH] => {
                under.copy_from_slice(&alphas.map(|alpha| on_white[usize::from(alpha)]))
            }
            _ => under
                .iter_mut()
                .zip(&alphas[(first - x) as usize..])
                .for_each(|(pixel, &alpha)| *pixel = laid(*pixel, alpha)),
        }
    }
}
