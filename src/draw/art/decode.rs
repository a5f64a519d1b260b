//! Tells a picture's kind from its bytes, whatever its name says, and decodes it.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageFormat, ImageReader, RgbImage, RgbaImage};
use tiny_skia::{IntSize, Pixmap};
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::{JpegDecoder, JpegScale};

use super::premultiply;
use super::profile::Conversion;
use crate::base::budget::Budget;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::base::{input, limits};

/// A decoded pixel and its RGBA copy take up to this many bytes together, except at rare bit depths.
const BYTES_PER_PIXEL: u64 = 8;
/// An SVG shows what it is within this many bytes.
const SNIFFED_BYTES: usize = 4096;

const JPEG_END: u8 = 0xd9;

static DECODING_BUDGET: Budget = Budget::new(limits::DECODING_MB * limits::MB);

pub enum PictureKind {
    Bitmap(Header),
    Svg(String),
}

#[derive(Clone, Copy)]
pub struct Header {
    /// The width and height, once the picture is turned upright.
    pub pixels: [u32; 2],
    /// This is set for a JPEG that a PDF can hold as it is.
    pub jpeg: Option<Jpeg>,
}

#[derive(Clone, Copy)]
pub struct Jpeg {
    /// The width and height as stored.
    pub pixels: [u32; 2],
    pub is_gray: bool,
    pub orientation: Orientation,
}

/// Tells a bitmap from an SVG. Reads a bitmap's header, but not its pixels.
pub fn identify(bytes: &[u8], warnings: &mut Vec<Problem>) -> Result<PictureKind, Problem> {
    let hint = "open it in a drawing program, and save it as PNG, JPEG or SVG";
    match image::guess_format(bytes) {
        Ok(format) if format.reading_enabled() => header(bytes, format, warnings).map(PictureKind::Bitmap),
        Ok(format) => {
            let message = message!(
                "unsupported-picture-format",
                "this is a {format} picture, which cannot be read",
                format = format!("{format:?}")
            );
            Err(Problem::new(message, hint))
        }
        Err(_) if bytes.is_empty() => Err(Problem::new(message!("empty-file", "this file is empty"), hint)),
        Err(_) if bytes.starts_with(super::svgz::GZIP_START) => super::svgz::unpacked(bytes).map(PictureKind::Svg),
        Err(_) if bytes.get(4..8) == Some(b"ftyp") => {
            Err(Problem::new(message!("heic-picture", "this is a HEIC photo, which cannot be read"), hint))
        }
        Err(_) if input::decode(&bytes[..bytes.len().min(SNIFFED_BYTES)]).text.trim_start().starts_with('<') => {
            Ok(PictureKind::Svg(input::decode(bytes).text))
        }
        Err(_) => {
            let message = message!("not-a-picture", "this is not a PNG, JPEG, WebP, GIF or SVG picture");
            Err(Problem::new(message, hint))
        }
    }
}

fn damaged(cause: impl std::fmt::Display) -> Problem {
    let message = message!("damaged-picture", "this picture is damaged: {cause}", cause);
    Problem::new(message, "save it again from the program that made it")
}

fn no_pixels() -> Problem {
    damaged("it has no pixels")
}

/// Opens a bitmap, and fails if it has too many pixels.
fn decoder(bytes: &[u8]) -> Result<(impl ImageDecoder, Orientation), Problem> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(damaged)?;
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if limits::too_many_pixels(width, height) {
        let message = message!(
            "picture-too-large",
            "{width} × {height} pixels is over the limit of {limit} megapixels",
            width,
            height,
            limit = limits::MEGAPIXELS
        );
        return Err(Problem::new(message, "scale it down; 1000 pixels across is plenty"));
    }
    // A photo with unreadable EXIF data is still a photo.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    Ok((decoder, orientation))
}

fn is_sideways(orientation: Orientation) -> bool {
    matches!(
        orientation,
        Orientation::Rotate90 | Orientation::Rotate270 | Orientation::Rotate90FlipH | Orientation::Rotate270FlipH
    )
}

fn header(bytes: &[u8], format: ImageFormat, warnings: &mut Vec<Problem>) -> Result<Header, Problem> {
    let (mut decoder, orientation) = decoder(bytes)?;
    let (width, height) = decoder.dimensions();
    // The count is 0 for other formats, and for a JPEG that lacks its end marker, since a PDF cannot hold those as they are.
    let channels = match format {
        ImageFormat::Jpeg => match jpeg_channels(bytes) {
            Some(channels) => channels,
            None if has_every_pixel(bytes) => 0,
            None => return Err(damaged("it ends too soon")),
        },
        _ => 0,
    };
    let doubt = match profile_for(&mut decoder, bytes) {
        Some((_, None)) => Some("this picture's color profile cannot be used"),
        None if channels == 4 => Some("this CMYK picture has no color profile"),
        _ => None,
    };
    if let Some(doubt) = doubt {
        let message = message!("doubtful-colors", "{doubt}, so its colors may be off", doubt);
        warnings.push(Problem::warning(message, "save it again in sRGB"));
    }
    let is_gray = decoder.original_color_type() == ExtendedColorType::L8;
    let jpeg = matches!(channels, 1 | 3).then_some(Jpeg { pixels: [width, height], is_gray, orientation });
    Ok(Header { pixels: if is_sideways(orientation) { [height, width] } else { [width, height] }, jpeg })
}

/// Walks a JPEG's segments to its end, and returns its number of channels. Returns `None` for a file that was cut off,
/// which decoders would silently fill in.
fn jpeg_channels(mut bytes: &[u8]) -> Option<u8> {
    let mut channels = None;
    loop {
        bytes = &bytes[bytes.iter().position(|&byte| byte == 0xff)? + 1..];
        match *bytes.first()? {
            JPEG_END => return channels,
            // These markers have no length: a data byte, padding, restarts and the start.
            0x00 | 0x01 | 0xff | 0xd0..=0xd8 => {}
            marker => {
                // A start-of-frame segment has the number of channels.
                if matches!(marker, 0xc0..=0xc2) {
                    channels = bytes.get(8).copied();
                }
                let length = usize::from(u16::from_be_bytes(*bytes[1..].first_chunk()?));
                bytes = bytes.get(1 + length..)?;
            }
        }
    }
}

/// Whether a JPEG lacks only its end marker, as some programs write it. In that case, it decodes to the same pixels
/// whatever filler follows its data.
fn has_every_pixel(jpeg: &[u8]) -> bool {
    const FILLER_BYTES: usize = 64;
    let pixels_with = |filler: u8| {
        let ended = [jpeg, &[filler; FILLER_BYTES], &[0xff, JPEG_END]].concat();
        let mut decoder = JpegDecoder::new(ZCursor::new(&ended));
        decoder.decode().ok().filter(|_| decoder.info().is_some_and(|info| !info.sof.is_progressive()))
    };
    pixels_with(0).is_some_and(|pixels| Some(pixels) == pixels_with(0x55))
}

/// Returns a picture's color profile, with its conversion if the profile can be read and fits the picture.
fn profile_for(decoder: &mut impl ImageDecoder, bytes: &[u8]) -> Option<(Vec<u8>, Option<Conversion>)> {
    let profile = decoder.icc_profile().ok()??;
    let has_inks = image::guess_format(bytes).ok() == Some(ImageFormat::Jpeg) && jpeg_channels(bytes) == Some(4);
    let fits = |conversion: &Conversion| match conversion.channels {
        1 => !decoder.color_type().has_color(),
        channels => has_inks == (channels == 4),
    };
    let conversion = Conversion::new(&profile).filter(fits);
    Some((profile, conversion))
}

/// Returns the profile that must go with a gray or RGB JPEG into a PDF, if it is not sRGB.
pub fn jpeg_profile(bytes: &[u8], is_gray: bool) -> Option<Vec<u8>> {
    let (profile, conversion) = profile_for(&mut decoder(bytes).ok()?.0, bytes)?;
    conversion
        .is_some_and(|conversion| (conversion.channels == 1) == is_gray && conversion.changes_colors())
        .then_some(profile)
}

/// Decodes a bitmap and passes it to `reduce`, which should not keep it. Threads wait for one another
/// here when their pictures together would take too much memory.
pub fn with_pixels<T>(bytes: &[u8], reduce: impl FnOnce(Pixmap) -> T) -> Result<T, Problem> {
    let (mut decoder, orientation) = decoder(bytes)?;
    let (width, height) = decoder.dimensions();
    let _share = DECODING_BUDGET.take(u64::from(width) * u64::from(height) * BYTES_PER_PIXEL);
    let conversion =
        profile_for(&mut decoder, bytes).and_then(|(_, conversion)| conversion.filter(Conversion::changes_colors));
    let pixels = match conversion {
        None => premultiply::decoded(decoder).map_err(damaged)?,
        Some(inks) if inks.channels == 4 => {
            premultiply::of_image(inks.decode_inks(bytes).ok_or_else(|| damaged("its inks cannot be read"))?)
        }
        Some(conversion) => {
            premultiply::of_image(conversion.apply(DynamicImage::from_decoder(decoder).map_err(damaged)?))
        }
    };
    let mut image = DynamicImage::from(RgbaImage::from_raw(width, height, pixels).ok_or_else(no_pixels)?);
    image.apply_orientation(orientation);
    let size = IntSize::from_wh(image.width(), image.height()).ok_or_else(no_pixels)?;
    let upright = Pixmap::from_vec(image.into_bytes(), size).ok_or_else(no_pixels)?;
    Ok(reduce(upright))
}

/// Decodes a bitmap for `reduce`, which needs only this many `pixels`. A large JPEG is decoded at a fraction of its
/// size.
pub fn with_enough_pixels<T>(bytes: &[u8], pixels: [u32; 2], reduce: impl FnOnce(Pixmap) -> T) -> Result<T, Problem> {
    let is_rgb_jpeg = image::guess_format(bytes).ok() == Some(ImageFormat::Jpeg) && jpeg_channels(bytes) == Some(3);
    if !is_rgb_jpeg {
        return with_pixels(bytes, reduce);
    }
    let (mut decoder, orientation) = decoder(bytes)?;
    let (width, height) = decoder.dimensions();
    let needed = if is_sideways(orientation) { [pixels[1], pixels[0]] } else { pixels };
    let is_enough = |scale: &JpegScale| {
        width / scale.denominator() as u32 >= needed[0] && height / scale.denominator() as u32 >= needed[1]
    };
    let Some(scale) = [JpegScale::Eighth, JpegScale::Quarter, JpegScale::Half].into_iter().find(is_enough) else {
        return with_pixels(bytes, reduce);
    };
    let conversion =
        profile_for(&mut decoder, bytes).and_then(|(_, conversion)| conversion.filter(Conversion::changes_colors));
    drop(decoder);
    // A progressive JPEG keeps all its coefficients, whatever the scale.
    let _share =
        DECODING_BUDGET.take(u64::from(width) * u64::from(height) * BYTES_PER_PIXEL / scale.denominator() as u64);
    let mut image = DynamicImage::from(reduced_jpeg(bytes, scale)?);
    image.apply_orientation(orientation);
    let size = IntSize::from_wh(image.width(), image.height());
    let data = premultiply::of_image(match conversion {
        Some(conversion) => conversion.apply(image),
        None => image,
    });
    let upright = size.and_then(|size| Pixmap::from_vec(data, size)).ok_or_else(no_pixels)?;
    Ok(reduce(upright))
}

fn reduced_jpeg(bytes: &[u8], scale: JpegScale) -> Result<RgbImage, Problem> {
    let options = DecoderOptions::default().set_strict_mode(false).set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder =
        JpegDecoder::new_with_options(ZCursor::new(bytes), options.jpeg_set_out_colorspace(ColorSpace::RGB));
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.scaled_dimensions(scale).ok_or_else(no_pixels)?;
    let mut image = RgbImage::new(width as u32, height as u32);
    decoder.decode_scaled_into(scale, &mut image).map_err(damaged)?;
    Ok(image)
}
