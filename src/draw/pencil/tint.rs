//! Colors a sprite by multiplying, so that its outline stays dark.

use tiny_skia::Pixmap;

use super::hatch::Hatch;
use super::tone;
use crate::draw::color::{Rgb, hatching_ink};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Paint {
    Plain,
    Tint(Rgb),
    /// A pattern that repeats `repeats` times along the sprite's longer side.
    Hatched {
        color: Rgb,
        pattern: Hatch,
        repeats: u8,
    },
}

impl Paint {
    pub fn hatched(color: Rgb, pattern: Hatch, repeats: u8) -> Paint {
        Paint::Hatched { color: hatching_ink(color), pattern, repeats }
    }
}

/// Makes a black silhouette white, so that it takes a tint. Other pictures stay as they are.
pub fn whitened_if_black(mut sprite: Pixmap) -> Pixmap {
    let pixels = sprite.data_mut().as_chunks_mut::<4>().0;
    // In the darkest quarter, give or take rounding where it is nearly clear.
    if pixels.iter().all(|&[r, g, b, alpha]| r.max(g).max(b) <= alpha / 4 + 1) {
        pixels.iter_mut().for_each(|pixel| *pixel = [pixel[3]; 4]);
    }
    sprite
}

pub fn painted(mut sprite: Pixmap, paint: Paint) -> Pixmap {
    let (width, height) = (sprite.width() as usize, sprite.height() as usize);
    let pixels = sprite.data_mut().as_chunks_mut::<4>().0;
    match paint {
        Paint::Plain => {}
        Paint::Tint(color) => pixels.iter_mut().for_each(|pixel| multiply(pixel, color)),
        Paint::Hatched { color, pattern, repeats } => {
            let period = width.max(height) as f32 / f32::from(repeats);
            let tones: Vec<Rgb> = (0..16u8).map(|tone| Rgb::WHITE.toward(color, f32::from(tone) / 15.0)).collect();
            for (i, pixel) in pixels.iter_mut().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
                let (x, y) = ((i % width) as f32 - width as f32 / 2.0, (i / width) as f32 - height as f32 / 2.0);
                multiply(pixel, tones[usize::from(tone(pattern.pigment(x, y, period)) / 17)]);
                // Once the fill is gone, much of the ink is in the outline.
                lighten(pixel, 30);
            }
        }
    }
    sprite
}

fn multiply(pixel: &mut [u8; 4], Rgb([r, g, b]): Rgb) {
    for (value, factor) in pixel.iter_mut().zip([r, g, b, 255]) {
        *value = ((u16::from(*value) * u16::from(factor) + 127) / 255) as u8;
    }
}

/// Moves a premultiplied pixel `amount` 256ths of the way to white.
fn lighten(pixel: &mut [u8; 4], amount: u16) {
    let alpha = pixel[3];
    *pixel = pixel.map(|value| value + ((u16::from(alpha.saturating_sub(value)) * amount) >> 8) as u8);
}
