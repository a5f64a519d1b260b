//! Caches pictures and pencil marks as pixels, so that each is rasterized once for each size.

use std::sync::Arc;

use tiny_skia::{IntSize, Pixmap, Transform};

use super::pigment::Pigment;
use super::shading::fill_gradient;
use super::sprite::{MAX_SPRITE_SIDE, Sprite};
use crate::base::fingerprint::fingerprint;
use crate::base::limits;
use crate::base::memo::Memo;
use crate::base::problem::Problem;
use crate::draw::art::Art;
use crate::draw::art::pixmaps::{clear_pixmap, with_border};
use crate::draw::gradient::Gradient;
use crate::draw::outline::Outline;
use crate::draw::pencil;
use crate::draw::pencil::{BrushPath, Lead, Paint, apply_paint, whitened_if_black};
use crate::draw::scene::{Item, Pencil, PencilMark, Picture, Scene};
use crate::draw::scene_hash::scene_hash;
use crate::draw::transform::magnification;
use crate::draw::units::Size;

/// The distance between the paper's ridges, in millimeters.
const TOOTH: f32 = 0.11;

/// A picture that is drawn far larger than a card gets no more pixels than this.
pub const MAX_STAMP_PIXELS: f32 = 24e6;
const CACHE_BYTES: usize = (limits::RENDER_CACHE_MB * limits::MB) as usize;

/// A pencil mark's points are rounded to this many steps per millimeter.
const STEPS_PER_MM: f32 = 100.0;

type Stamp = Result<Arc<Sprite>, Problem>;

/// The cache of stamps. A stamp is a picture or a pencil mark that is rasterized at one size.
#[derive(Default)]
pub struct Stamps {
    pictures: Memo<(u64, [u32; 2], Paint), Stamp>,
    pencil: Memo<u64, Pigment>,
    gradients: Memo<u64, Sprite>,
}

/// Returns the width and height in pixels that a picture is scaled to.
pub fn stamp_pixels(picture: &Picture, pixels_per_mm: f32) -> [u32; 2] {
    let Size { width, height } = picture.size;
    let pixels_per_mm = pixels_per_mm.min(picture.size.density_within(MAX_STAMP_PIXELS));
    let side = (picture.longer_side().0 * pixels_per_mm).round().min(MAX_SPRITE_SIDE as f32);
    [width, height].map(|length| ((length / picture.longer_side() * side).round() as u32).max(1))
}

impl Stamps {
    /// Returns the painted art at this size, inside a clear border of one pixel that keeps its edges smooth when it is
    /// turned.
    pub fn picture(&self, art: &Art, paint: Paint, pixels: [u32; 2]) -> Stamp {
        let make = || {
            self.pictures.trim(CACHE_BYTES, |stamp| stamp.as_ref().map_or(0, |sprite| sprite.pixmap.data().len()));
            if paint == Paint::PLAIN {
                return Ok(Arc::new(Sprite::new(bordered(&art.scaled(pixels)?))));
            }
            let plain = self.picture(art, Paint::PLAIN, pixels)?.pixmap.clone();
            let base = if art.is_cutout() || !paint.is_tinted() { plain } else { whitened_if_black(plain) };
            Ok(Arc::new(Sprite::new(apply_paint(base, paint))))
        };
        Stamp::clone(&self.pictures.get((art.id, pixels, paint), make))
    }

    /// Returns a gradient's outline, filled on a clear picture of this size, inside a clear border of one pixel.
    pub fn gradient(
        &self,
        outline: &Outline,
        gradient: &Gradient,
        to_pixels: Transform,
        pixels: [u32; 2],
    ) -> Arc<Sprite> {
        let item = Item::Gradient { outline: outline.clone(), gradient: gradient.clone() };
        let look = scene_hash(&Scene { size: Size::default(), items: vec![item] });
        let Transform { sx, kx, ky, sy, tx, ty } = to_pixels;
        let key = fingerprint((look, [sx, kx, ky, sy, tx, ty].map(f32::to_bits), pixels));
        self.gradients.get(key, || {
            self.gradients.trim(CACHE_BYTES, |sprite| sprite.pixmap.data().len());
            let mut filled = clear_pixmap(pixels[0], pixels[1]);
            fill_gradient(&mut filled, outline, gradient, to_pixels);
            Sprite::new(bordered(&filled))
        })
    }

    /// Returns a pencil mark's pigment, with its first point at the origin.
    pub fn pencil(&self, pencil: &Pencil, to_pixels: Transform) -> Arc<Pigment> {
        self.pencil.get(pencil_key(pencil, to_pixels), || {
            self.pencil.trim(CACHE_BYTES, |pigment| pigment.mask.alpha.len());
            let scale = magnification(to_pixels);
            let Transform { sx, kx, ky, sy, .. } = to_pixels;
            let offsets = offsets(pencil).map(|[x, y]| [x as f32 / STEPS_PER_MM, y as f32 / STEPS_PER_MM]);
            let points: Vec<[f32; 2]> = offsets.map(|[x, y]| [sx * x + kx * y, ky * x + sy * y]).collect();
            Pigment::new(match pencil.mark {
                PencilMark::Stroke { width, pressure, wobble, seed } => {
                    let lead = Lead { width: (width.0 * scale).max(0.1), pressure, wobble, seed };
                    pencil::stroke(&[BrushPath { points, lead }], TOOTH * scale)
                }
                PencilMark::Hatch { pattern, period } => pencil::hatch(&points, pattern, period.0 * scale),
            })
        })
    }
}

/// Returns each point's offset from the first, in hundredths of a millimeter. A mark is drawn from exactly what its key
/// holds, so it cannot matter which of two equal marks a thread reaches first.
fn offsets(pencil: &Pencil) -> impl Iterator<Item = [i32; 2]> {
    pencil
        .points
        .iter()
        .map(|&point| point - pencil.points[0])
        .map(|offset| [offset.x, offset.y].map(|mm| (mm.0 * STEPS_PER_MM).round() as i32))
}

/// Returns a cache key that is equal for marks that differ only in position and color.
pub fn pencil_key(pencil: &Pencil, to_pixels: Transform) -> u64 {
    let mark = match pencil.mark {
        PencilMark::Stroke { width, pressure, wobble, seed } => {
            [width.0.to_bits(), pressure.to_bits(), wobble.to_bits(), seed]
        }
        PencilMark::Hatch { pattern, period } => [0, period.0.to_bits(), pattern.0 as u32, 0],
    };
    let Transform { sx, kx, ky, sy, .. } = to_pixels;
    fingerprint((offsets(pencil).collect::<Vec<_>>(), mark, [sx, kx, ky, sy].map(f32::to_bits)))
}

/// Adds a clear border of one pixel.
fn bordered(sprite: &Pixmap) -> Pixmap {
    let (pixels, width, height) = with_border(sprite.data().as_chunks::<4>().0, sprite.width() as usize, 1);
    let size = IntSize::from_wh(width as u32, height as u32);
    size.and_then(|size| Pixmap::from_vec(pixels.into_flattened(), size)).expect("the size is that of the pixels")
}
