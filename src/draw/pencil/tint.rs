//! Colors a sprite so that its outline stays dark.

use image::GrayImage;
use imageproc::distance_transform::euclidean_squared_distance_transform;
use tiny_skia::Pixmap;

use super::hatch::Hatch;
use super::mask::tone;
use crate::draw::art::pixmaps::is_black;
use crate::draw::color::{Rgb, hatching_ink};

/// A rim's width is a whole number of these parts of the sprite's longer side, so that a `Paint` can be hashed.
const RIM_PARTS: f32 = 10_000.0;
const DEFAULT_RIM_WIDTH: u16 = 800;
/// Darker pixels are a drawing's lines, and not its fill.
const LINE_LIGHTNESS: u8 = 46;
/// A drawing with less fill than this share is a dark silhouette, and all of it is fill.
const MIN_FILL_SHARE: f32 = 0.15;
/// Lines of this lightness stay as dark when a dark fill is lightened, as far as `MAX_CURVE` allows.
const GRAPHITE_LIGHTNESS: f32 = 0.12;
const MAX_CURVE: f32 = 2.5;
/// A hatched sprite is lightened by this many 256ths, because without a fill much of its ink is in the outline.
const HATCHED_LIGHTENING: u16 = 30;
const HALF_OPAQUE: u8 = 128;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum TintMode {
    /// White takes the color, and everything else gets darker.
    #[default]
    Multiply,
    /// The fill takes the color, whatever it had, and keeps its shading.
    Recolor,
    /// The picture has its color already.
    None,
}

impl TintMode {
    pub const NAMES: [(&str, TintMode); 3] =
        [("multiply", TintMode::Multiply), ("recolor", TintMode::Recolor), ("none", TintMode::None)];

    pub fn name(self) -> &'static str {
        TintMode::NAMES[self as usize].0
    }
}

/// How a picture is tinted, hatched and outlined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Paint {
    pub color: Rgb,
    mode: TintMode,
    /// A pattern, and how often it repeats along the sprite's longer side.
    hatching: Option<(Hatch, u8)>,
    /// The color of a line just inside the sprite's edge.
    pub rim: Option<Rgb>,
    rim_width: u16,
}

impl Paint {
    pub const PLAIN: Paint =
        Paint { color: Rgb::WHITE, mode: TintMode::None, hatching: None, rim: None, rim_width: DEFAULT_RIM_WIDTH };
    /// Turns any drawing into a small emblem, without color and with a heavy outline.
    pub const EMBLEM: Paint = Paint { mode: TintMode::Recolor, rim: Some(Rgb::GRAPHITE), ..Paint::PLAIN };

    pub fn tinted(color: Rgb, mode: TintMode) -> Paint {
        if mode == TintMode::None { Paint::PLAIN } else { Paint { color, mode, ..Paint::PLAIN } }
    }

    pub fn hatched(color: Rgb, mode: TintMode, pattern: Hatch, repeats: u8) -> Paint {
        Paint { color: hatching_ink(color), mode, hatching: Some((pattern, repeats)), ..Paint::PLAIN }
    }

    pub fn with_rim(self, rim: Option<Rgb>) -> Paint {
        Paint { rim, ..self }
    }

    /// Sets the rim's width as a share of the sprite's longer side. A width of zero removes the rim, and a paint
    /// without a rim stays as it is.
    pub fn with_rim_width(self, share: f32) -> Paint {
        match self.rim {
            Some(_) if share > 0.0 => Paint { rim_width: (share * RIM_PARTS).round() as u16, ..self },
            _ => self.with_rim(None),
        }
    }

    /// Whether the paint draws lines of its own, which need more pixels than the picture may have.
    pub fn adds_lines(self) -> bool {
        self.hatching.is_some() || self.rim.is_some()
    }

    /// Returns the color, if the paint does nothing but multiply by it.
    pub fn multiplier(self) -> Option<Rgb> {
        (self.mode == TintMode::Multiply && !self.adds_lines()).then_some(self.color)
    }

    pub fn is_tinted(self) -> bool {
        self.mode != TintMode::None || self.hatching.is_some()
    }
}

/// Makes a black silhouette white, so that it takes a tint. Other pictures stay as they are.
pub fn whitened_if_black(mut sprite: Pixmap) -> Pixmap {
    if is_black(&sprite) {
        for pixel in sprite.data_mut().as_chunks_mut::<4>().0 {
            *pixel = [pixel[3]; 4];
        }
    }
    sprite
}

/// Applies a paint's tint, hatching and rim to a sprite.
pub fn apply_paint(mut sprite: Pixmap, Paint { color, mode, hatching, rim, rim_width }: Paint) -> Pixmap {
    let width = sprite.width() as usize;
    let pixels = sprite.data_mut().as_chunks_mut::<4>().0;
    match (hatching, mode) {
        (None, TintMode::None) => {}
        (None, TintMode::Multiply) => pixels.iter_mut().for_each(|pixel| multiply(pixel, color)),
        (None, TintMode::Recolor) => recolor(pixels, color),
        (Some(hatching), _) => {
            if mode != TintMode::Multiply {
                recolor(pixels, Rgb::WHITE);
            }
            hatch(pixels, width, color, hatching);
        }
    }
    if let Some(rim) = rim {
        add_rim(pixels, width, rim, f32::from(rim_width) / RIM_PARTS);
    }
    sprite
}

fn hatch(pixels: &mut [[u8; 4]], width: usize, color: Rgb, (pattern, repeats): (Hatch, u8)) {
    let height = pixels.len() / width;
    let period = width.max(height) as f32 / f32::from(repeats);
    // `tone` gives sixteen levels that are 17 apart, and each level has its color here.
    let tones: Vec<Rgb> = (0..16u8).map(|tone| Rgb::WHITE.toward(color, f32::from(tone) / 15.0)).collect();
    for (i, pixel) in pixels.iter_mut().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
        let (x, y) = ((i % width) as f32 - width as f32 / 2.0, (i / width) as f32 - height as f32 / 2.0);
        multiply(pixel, tones[usize::from(tone(pattern.pigment(x, y, period)) / 17)]);
        lighten(pixel, HATCHED_LIGHTENING);
    }
}

/// Returns the mean of a pixel's gray and its strongest channel, so that a deep blue is not taken for black.
fn lightness([r, g, b, alpha]: [u8; 4]) -> u8 {
    let premultiplied = (Rgb([r, g, b]).brightness() * 255.0 + f32::from(r.max(g).max(b))) / 2.0;
    (premultiplied * 255.0 / f32::from(alpha.max(1))).round() as u8
}

/// Returns the median lightness of a drawing's fill.
fn fill_lightness(pixels: &[[u8; 4]]) -> u8 {
    let mut solid: Vec<u8> = pixels.iter().filter(|pixel| pixel[3] >= HALF_OPAQUE).copied().map(lightness).collect();
    solid.sort_unstable();
    let fill = &solid[solid.partition_point(|&lightness| lightness < LINE_LIGHTNESS)..];
    let fill = if (fill.len() as f32) < solid.len() as f32 * MIN_FILL_SHARE { &solid } else { fill };
    fill.get(fill.len() / 2).copied().unwrap_or(u8::MAX)
}

/// Gives the fill this color. What was darker than the fill runs toward black, and what was lighter toward white.
fn recolor(pixels: &mut [[u8; 4]], color: Rgb) {
    let fill = f32::from(fill_lightness(pixels)) / 255.0;
    let curve = (GRAPHITE_LIGHTNESS.ln() / (GRAPHITE_LIGHTNESS / fill).ln()).clamp(1.0, MAX_CURVE);
    let shade = |lightness: u8| match f32::from(lightness) / 255.0 {
        dark if dark < fill => Rgb::BLACK.toward(color, (dark / fill).powf(curve)),
        light => color.toward(Rgb::WHITE, (light - fill) / (1.0 - fill).max(f32::EPSILON)),
    };
    let shades: Vec<Rgb> = (0..=u8::MAX).map(shade).collect();
    for pixel in pixels.iter_mut().filter(|pixel| pixel[3] > 0) {
        let shade = shades[usize::from(lightness(*pixel))];
        *pixel = [pixel[3]; 4];
        multiply(pixel, shade);
    }
}

/// Draws a line inside the drawing's edge. Its width is `share` of the longer side.
fn add_rim(pixels: &mut [[u8; 4]], width: usize, color: Rgb, share: f32) {
    let height = pixels.len() / width;
    let is_clear = |x: u32, y: u32| [u8::from(pixels[y as usize * width + x as usize][3] < HALF_OPAQUE)].into();
    let depths = euclidean_squared_distance_transform(&GrayImage::from_fn(width as u32, height as u32, is_clear));
    let reach = width.max(height) as f32 * share + 1.0;
    for (pixel, depth) in pixels.iter_mut().zip(depths.as_raw()) {
        let mut ink = [pixel[3]; 4];
        multiply(&mut ink, color);
        let coverage = (reach - depth.sqrt() as f32).clamp(0.0, 1.0);
        let Rgb([r, g, b]) = Rgb([pixel[0], pixel[1], pixel[2]]).toward(Rgb([ink[0], ink[1], ink[2]]), coverage);
        *pixel = [r, g, b, pixel[3]];
    }
}

fn multiply(pixel: &mut [u8; 4], tint: Rgb) {
    let Rgb([r, g, b]) = Rgb([pixel[0], pixel[1], pixel[2]]).times(tint);
    *pixel = [r, g, b, pixel[3]];
}

/// Moves a premultiplied pixel `amount` 256ths of the way to white.
fn lighten(pixel: &mut [u8; 4], amount: u16) {
    let alpha = pixel[3];
    *pixel = pixel.map(|value| value + ((u16::from(alpha.saturating_sub(value)) * amount) >> 8) as u8);
}
