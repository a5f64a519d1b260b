//! Scales pictures. Their pixels are premultiplied, which keeps edges free of halos.

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8x4;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use tiny_skia::Pixmap;

use super::pixmaps::clear_pixmap;

const WHOLE_PIXELS: &str = "a pixmap has four bytes for each of its pixels";

/// Scales a picture so that its longer side has so many pixels.
pub fn to_longer_side(source: &Pixmap, pixels: u32) -> Pixmap {
    let scale = pixels as f32 / source.width().max(source.height()) as f32;
    let side = |length: u32| (length as f32 * scale).round() as u32;
    to_size(source, [side(source.width()), side(source.height())])
}

pub fn to_size(source: &Pixmap, [width, height]: [u32; 2]) -> Pixmap {
    // Neither filter has negative weights, so no color comes out above its alpha. Hamming's keeps a reduction sharp.
    let is_reduction = width <= source.width() && height <= source.height();
    scaled(source, [width, height], if is_reduction { FilterType::Hamming } else { FilterType::Bilinear })
}

/// Returns a picture of half the size, in which each pixel is the mean of four.
pub fn halved(source: &Pixmap) -> Pixmap {
    scaled(source, [source.width().div_ceil(2), source.height().div_ceil(2)], FilterType::Box)
}

fn scaled(source: &Pixmap, [width, height]: [u32; 2], filter: FilterType) -> Pixmap {
    let mut result = clear_pixmap(width, height);
    let from = TypedImageRef::<U8x4>::from_buffer(source.width(), source.height(), source.data()).expect(WHOLE_PIXELS);
    let mut to =
        TypedImage::<U8x4>::from_buffer(result.width(), result.height(), result.data_mut()).expect(WHOLE_PIXELS);
    // The crate would otherwise premultiply the pixels again.
    let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(filter)).use_alpha(false);
    Resizer::new().resize_typed(&from, &mut to, &options).expect("only a crop can be refused");
    result
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::dice::Dice;

    #[test]
    fn a_flat_color_stays_exact_at_any_scale() {
        let mut source = clear_pixmap(1500, 901);
        source.data_mut().as_chunks_mut().0.fill([254, 1, 128, 255]);
        let sizes = [[1, 1], [3, 7], [14, 15], [700, 450], [1499, 900], [1600, 1000]];
        for scaled in sizes.into_iter().map(|size| to_size(&source, size)).chain([halved(&source)]) {
            assert!(scaled.data().chunks(4).all(|pixel| pixel == [254, 1, 128, 255]), "{}", scaled.width());
        }
    }

    #[test]
    fn no_color_comes_out_above_its_alpha() {
        let mut dice = Dice::new(3, "test", 0);
        let mut source = clear_pixmap(61, 47);
        for pixel in source.data_mut().as_chunks_mut().0 {
            let alpha = *dice.pick(&[0, 1, 128, 255]);
            *pixel = [alpha, alpha / 2, 0, alpha];
        }
        for size in [[60, 46], [20, 31], [3, 2], [200, 9], [130, 100]] {
            assert!(to_size(&source, size).data().chunks(4).all(|pixel| pixel[0] <= pixel[3]), "{size:?}");
        }
    }
}
