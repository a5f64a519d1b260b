//! Detects the transparent round corners of a finished card's picture.

use std::io::Cursor;

use image::{ImageDecoder, ImageReader};
use tiny_skia::Pixmap;

use crate::draw::color::Rgb;

/// Corners are found in a square thumbnail with this many pixels on a side.
pub const CORNER_THUMBNAIL_SIDE: u32 = 256;
/// A corner that takes more of a side is part of a shape.
const MAX_CORNER_LENGTH: u32 = CORNER_THUMBNAIL_SIDE / 5;
/// An arc runs on along the edge for some pixels after it can last be seen.
const TAIL: u32 = 3;
/// Alphas that differ by no more than this count as equal.
const ALPHA_TOLERANCE: u8 = 4;

#[derive(Clone, Copy)]
pub struct RoundCorner {
    pub is_right: bool,
    pub is_bottom: bool,
    /// How far the corner runs along the edges, as shares of the width and the height.
    pub reach: [f32; 2],
    /// The color of the card's border beside the corner.
    pub color: Rgb,
}

/// Reads only the header, so that an opaque picture need not be decoded.
pub fn has_alpha_channel(bitmap: &[u8]) -> bool {
    let reader = ImageReader::new(Cursor::new(bitmap)).with_guessed_format().ok();
    reader.and_then(|reader| reader.into_decoder().ok()).is_some_and(|decoder| decoder.color_type().has_alpha())
}

pub fn round_corners(thumbnail: &Pixmap) -> Vec<RoundCorner> {
    let corner = |(is_right, is_bottom)| {
        let inward = |steps: u32, is_far: bool| if is_far { CORNER_THUMBNAIL_SIDE - 1 - steps } else { steps };
        let pixel = |x, y| thumbnail.pixel(inward(x, is_right), inward(y, is_bottom));
        let alpha = |x, y| pixel(x, y).map_or(0, |pixel| pixel.alpha());
        // The outermost pixels of an export are often not quite solid, so an edge is compared with its own middle.
        let reach = |edge: &dyn Fn(u32) -> u8| {
            let middle = edge(CORNER_THUMBNAIL_SIDE / 2);
            if middle <= u8::MAX / 2 {
                return None;
            }
            let solid = middle - ALPHA_TOLERANCE;
            let end = (0..MAX_CORNER_LENGTH).find(|&step| edge(step) >= solid).filter(|&end| end > 0)?;
            Some((end + TAIL) as f32 / CORNER_THUMBNAIL_SIDE as f32)
        };
        let reach = [reach(&|x| alpha(x, 0))?, reach(&|y| alpha(0, y))?];
        let step = (0..MAX_CORNER_LENGTH).find(|&step| alpha(step, step) >= u8::MAX - ALPHA_TOLERANCE)?;
        let border = pixel(step, step)?.demultiply();
        Some(RoundCorner { is_right, is_bottom, reach, color: Rgb([border.red(), border.green(), border.blue()]) })
    };
    [(false, false), (true, false), (false, true), (true, true)].into_iter().filter_map(corner).collect()
}
