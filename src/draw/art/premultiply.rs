//! Converts decoded pixels to premultiplied RGBA in place, since fresh memory costs more than the arithmetic.

use image::{ColorType, DynamicImage, ImageDecoder, ImageResult};

/// This many pixels at a time are copied aside, while their place is overwritten.
const BATCH: usize = 1024;

/// Whether these pixels are converted directly. Other kinds are rare, and become plain RGBA first.
fn has_fast_path(color: ColorType) -> bool {
    matches!(color, ColorType::La8 | ColorType::Rgb8 | ColorType::Rgba8)
}

/// Decodes a picture to premultiplied RGBA.
pub fn decoded(decoder: impl ImageDecoder) -> ImageResult<Vec<u8>> {
    let color = decoder.color_type();
    let (width, height) = decoder.dimensions();
    if !has_fast_path(color) {
        return DynamicImage::from_decoder(decoder).map(of_image);
    }
    let mut data = vec![0; width as usize * height as usize * 4];
    let start = data.len() - decoder.total_bytes() as usize;
    decoder.read_image(&mut data[start..])?;
    Ok(expand_to_rgba(data, color))
}

/// Converts a decoded picture to premultiplied RGBA.
pub fn of_image(image: DynamicImage) -> Vec<u8> {
    let image = if has_fast_path(image.color()) { image } else { image.into_rgba8().into() };
    let color = image.color();
    let length = image.width() as usize * image.height() as usize * 4;
    let mut data = image.into_bytes();
    data.splice(..0, std::iter::repeat_n(0, length - data.len()));
    expand_to_rgba(data, color)
}

/// Converts pixels in place. `data` has the length of the RGBA result, and the source pixels lie at its end.
fn expand_to_rgba(mut data: Vec<u8>, color: ColorType) -> Vec<u8> {
    let count = data.len() / 4;
    let size = usize::from(color.bytes_per_pixel());
    // The batch has one spare byte, so that three channels can be read as four.
    let mut batch = [0; 4 * BATCH + 1];
    for first in (0..count).step_by(BATCH) {
        let pixels = BATCH.min(count - first);
        batch[..size * pixels].copy_from_slice(&data[(4 - size) * count + size * first..][..size * pixels]);
        let out = data.as_chunks_mut::<4>().0[first..first + pixels].iter_mut();
        match color {
            ColorType::La8 => out.zip(batch.as_chunks().0).for_each(|(out, &pair)| *out = of_gray(pair)),
            ColorType::Rgb8 => out.zip(batch.array_windows().step_by(3)).for_each(|(out, &four)| *out = opaque(four)),
            _ => out.zip(batch.as_chunks().0).for_each(|(out, &pixel)| *out = of_color(pixel)),
        }
    }
    data
}

fn scaled(value: u16, alpha: u16) -> u16 {
    (value * alpha + 127) / 255
}

fn of_gray(pair: [u8; 2]) -> [u8; 4] {
    let alpha = u16::from_le_bytes(pair) >> 8;
    let value = scaled(u16::from_le_bytes(pair) & 255, alpha);
    (u32::from(value << 8 | value) | u32::from(alpha << 8 | value) << 16).to_le_bytes()
}

/// Takes an RGB pixel and the byte after it, and replaces that byte with full alpha.
fn opaque(four: [u8; 4]) -> [u8; 4] {
    (u32::from_le_bytes(four) | 0xff00_0000).to_le_bytes()
}

fn of_color([r, g, b, alpha]: [u8; 4]) -> [u8; 4] {
    let [r, g, b] = [r, g, b].map(|value| scaled(value.into(), alpha.into()) as u8);
    [r, g, b, alpha]
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use image::codecs::png::PngDecoder;
    use image::{ImageFormat, Rgba, RgbaImage};

    use super::*;
    use crate::base::dice::Dice;

    #[test]
    fn every_kind_of_pixel_comes_out_the_same_by_either_way() {
        let mut dice = Dice::new(5, "test", 0);
        for (width, height) in [(1, 1), (32, 32), (61, 53)] {
            let noise = RgbaImage::from_fn(width, height, |_, _| Rgba([0; 4].map(|_| dice.below(256) as u8)));
            let rgba = DynamicImage::from(noise);
            let others = [rgba.to_luma8().into(), rgba.to_luma_alpha8().into(), rgba.to_rgb8().into()];
            for image in others.into_iter().chain([rgba.to_rgba16().into(), rgba]) {
                let plain = |&Rgba([r, g, b, a]): &Rgba<u8>| {
                    [r, g, b, 255].map(|value| (f32::from(value) * f32::from(a) / 255.0).round() as u8)
                };
                let expected: Vec<u8> = image.to_rgba8().pixels().flat_map(plain).collect();
                let mut file = Cursor::new(Vec::new());
                image.write_to(&mut file, ImageFormat::Png).unwrap();
                assert_eq!(decoded(PngDecoder::new(Cursor::new(file.into_inner())).unwrap()).unwrap(), expected);
                assert_eq!(of_image(image), expected);
            }
        }
    }
}
