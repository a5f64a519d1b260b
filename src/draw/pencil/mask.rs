//! Pigment on paper, as pixels.

/// Sixteen tones are all that shows in grain, and they compress far better than 256.
const DARKEST_TONE: u8 = 15;

/// How much pigment lies on each pixel of a rectangle.
#[derive(Default)]
pub struct Mask {
    pub left: i32,
    pub top: i32,
    pub width: usize,
    pub height: usize,
    pub alpha: Vec<u8>,
}

impl Mask {
    /// Returns a clear mask that covers the points, with `margin` to spare.
    pub(super) fn around(points: impl Iterator<Item = [f32; 2]>, margin: f32) -> Mask {
        let union = |a: [f32; 4], b: [f32; 4]| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])];
        let Some([left, top, right, bottom]) = points.map(|[x, y]| [x, y, x, y]).reduce(union) else {
            return Mask::default();
        };
        let (left, top) = ((left - margin).floor(), (top - margin).floor());
        let (width, height) = ((right + margin - left).ceil() as usize, (bottom + margin - top).ceil() as usize);
        Mask { left: left as i32, top: top as i32, width, height, alpha: vec![0; width * height] }
    }
}

/// Rounds an alpha from 0 to 1 to one of the sixteen tones, on a scale from 0 to 255.
pub fn tone(alpha: f32) -> u8 {
    (alpha.clamp(0.0, 1.0) * f32::from(DARKEST_TONE) + 0.5) as u8 * (u8::MAX / DARKEST_TONE)
}
