//! Tells a picture's kind from its bytes, whatever its name says, and decodes it.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use tiny_skia::{IntSize, Pixmap};

use super::resample;
use super::svg::Svg;
use crate::base::problem::Problem;
use crate::base::{input, limits};

/// More than a shape needs at the highest dpi, so larger art is reduced as it is read.
const LARGEST_KEPT: u32 = 2048;

pub enum Drawing {
    Bitmap(Pixmap),
    Svg(Svg),
}

pub fn decode(bytes: &[u8]) -> Result<(Drawing, Vec<Problem>), Problem> {
    let hint = "open it in a drawing program, and save it as PNG, JPEG or SVG";
    match image::guess_format(bytes) {
        Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) => {
            Ok((Drawing::Bitmap(bitmap(bytes, format)?), Vec::new()))
        }
        Ok(format) => Err(Problem::new(format!("this is a {format:?} picture, which cannot be read"), hint)),
        Err(_) if bytes.is_empty() => Err(Problem::new("this file is empty", hint)),
        Err(_) if bytes.get(4..8) == Some(b"ftyp") => {
            Err(Problem::new("this is a HEIC photo, which cannot be read", hint))
        }
        Err(_) if input::decode(&bytes[..bytes.len().min(4096)]).text.trim_start().starts_with('<') => {
            Svg::parse(&input::decode(bytes).text).map(|(svg, warnings)| (Drawing::Svg(svg), warnings))
        }
        Err(_) => Err(Problem::new("this is not a PNG, JPEG or SVG picture", hint)),
    }
}

fn bitmap(bytes: &[u8], format: ImageFormat) -> Result<Pixmap, Problem> {
    let damaged = |error| {
        Problem::new(format!("this picture is damaged: {error}"), "save it again from the program that made it")
    };
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if limits::too_many_pixels(width, height) {
        let message = format!("{width} × {height} pixels is over the limit of {} megapixels", limits::MEGAPIXELS);
        return Err(Problem::new(message, "scale it down; 1000 pixels across is plenty"));
    }
    // A photo with unreadable EXIF data is still a photo.
    let orientation = decoder.orientation().unwrap_or(image::metadata::Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    let size = IntSize::from_wh(image.width(), image.height());
    let pixmap = size.and_then(|size| Pixmap::from_vec(premultiplied(image), size)).ok_or_else(super::blank)?;
    Ok(if width.max(height) > LARGEST_KEPT { resample::to_longer_side(&pixmap, LARGEST_KEPT) } else { pixmap })
}

fn premultiplied(image: DynamicImage) -> Vec<u8> {
    let scaled = |value: u8, alpha: u8| ((u16::from(value) * u16::from(alpha) + 127) / 255) as u8;
    // Sprites are gray, and this is on the way to every PDF.
    if let DynamicImage::ImageLumaA8(gray) = &image {
        let pixel = |&[value, alpha]: &[u8; 2]| {
            ((u32::from(scaled(value, alpha)) * 0x01_0101) | (u32::from(alpha) << 24)).to_le_bytes()
        };
        return gray.as_chunks().0.iter().map(pixel).collect::<Vec<_>>().into_flattened();
    }
    let mut data = image.into_rgba8().into_raw();
    for pixel in data.as_chunks_mut().0 {
        let [r, g, b, alpha] = *pixel;
        *pixel = [scaled(r, alpha), scaled(g, alpha), scaled(b, alpha), alpha];
    }
    data
}
