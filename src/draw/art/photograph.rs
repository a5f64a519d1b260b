//! Tells photographs and paintings, which may be stored as JPEG, from line art and flat fills, which may not.

use tiny_skia::Pixmap;

/// At most this many rows are sampled.
const SAMPLED_ROWS: usize = 64;
/// In line art, at least this share of the pixels equal the pixel before.
const FLAT_SHARE: f32 = 0.6;

/// Whether most of what a picture shows changes from pixel to pixel.
pub fn is_continuous_tone(picture: &Pixmap) -> bool {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let rows = picture.pixels().chunks(width).step_by(height.div_ceil(SAMPLED_ROWS));
    let mut shown = 0;
    let mut flat = 0;
    for pair in rows.flat_map(|row| row.windows(2)).filter(|pair| pair[1].alpha() > 0) {
        shown += 1;
        flat += usize::from(pair[0] == pair[1]);
    }
    (flat as f32) < shown as f32 * FLAT_SHARE
}
