//! The transparent round corners of a finished card.

use std::io::Cursor;

use image::{ImageDecoder, ImageReader};
use tiny_skia::Pixmap;

use crate::draw::color::Rgb;

/// On each side of the glimpse that corners are found in.
pub const CORNER_GLIMPSE: u32 = 256;
/// A corner that takes more of a side is part of a shape.
const LONGEST_CORNER: u32 = CORNER_GLIMPSE / 5;
/// An arc runs on along the edge for some pixels after it can last be seen.
const TAIL: u32 = 3;
/// An alpha this near to another is the same.
const SLACK: u8 = 4;

#[derive(Clone, Copy)]
pub struct RoundCorner {
    pub is_right: bool,
    pub is_bottom: bool,
    /// How far it runs along the edges, as shares of the width and the height.
    pub reach: [f32; 2],
    /// Of the border beside it.
    pub color: Rgb,
}

/// Told from its header, so that a solid picture need not be decoded.
pub fn may_be_clear(bitmap: &[u8]) -> bool {
    let reader = ImageReader::new(Cursor::new(bitmap)).with_guessed_format().ok();
    reader.and_then(|reader| reader.into_decoder().ok()).is_some_and(|decoder| decoder.color_type().has_alpha())
}

pub fn round_corners(glimpse: &Pixmap) -> Vec<RoundCorner> {
    let corner = |(is_right, is_bottom)| {
        let inward = |steps: u32, is_far: bool| if is_far { CORNER_GLIMPSE - 1 - steps } else { steps };
        let pixel = |x, y| glimpse.pixel(inward(x, is_right), inward(y, is_bottom));
        let alpha = |x, y| pixel(x, y).map_or(0, |pixel| pixel.alpha());
        // The outermost pixels of an export are often not quite solid, so an edge is compared with its own middle.
        let reach = |edge: &dyn Fn(u32) -> u8| {
            let solid = Some(edge(CORNER_GLIMPSE / 2)).filter(|&alpha| alpha > u8::MAX / 2)? - SLACK;
            let end = (0..LONGEST_CORNER).find(|&step| edge(step) >= solid).filter(|&end| end > 0)?;
            Some((end + TAIL) as f32 / CORNER_GLIMPSE as f32)
        };
        let reach = [reach(&|x| alpha(x, 0))?, reach(&|y| alpha(0, y))?];
        let step = (0..LONGEST_CORNER).find(|&step| alpha(step, step) >= u8::MAX - SLACK)?;
        let border = pixel(step, step)?.demultiply();
        Some(RoundCorner { is_right, is_bottom, reach, color: Rgb([border.red(), border.green(), border.blue()]) })
    };
    [(false, false), (true, false), (false, true), (true, true)].into_iter().filter_map(corner).collect()
}
