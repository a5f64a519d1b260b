//! Pixels as compressed PDF streams.

use std::cell::RefCell;

use lopdf::{Dictionary, Object, ObjectId, Stream, StringFormat, dictionary};
use tiny_skia::{Pixmap, Transform};
use zlib_rs::{Deflate, DeflateConfig, DeflateFlush, Status};

use crate::draw::art::Jpeg;
use crate::draw::color::Rgb;
use crate::draw::press::Press;
use crate::draw::render::indexed;
use crate::draw::units::Rect;
use crate::print::compression::{pack_runs, rows_by_difference, without_alpha};

/// zlib's level for all streams except pixels.
const COMPRESSION: i32 = 2;
const BUFFER_BYTES: usize = 16384;

/// A stream's dictionary and its compressed data.
#[derive(Clone)]
pub struct PackedStream {
    pub entries: Dictionary,
    pub data: Vec<u8>,
}

impl PackedStream {
    fn image(width: usize, height: usize, space: Object, bits: i64, data: &[u8]) -> PackedStream {
        let entries = dictionary! {
            "Type" => "XObject", "Subtype" => "Image", "Width" => width as i64, "Height" => height as i64,
            "ColorSpace" => space, "BitsPerComponent" => bits, "Filter" => "FlateDecode",
        };
        PackedStream { entries, data: pack_runs(data) }
    }

    /// Returns a form whose drawing operators fill the unit square.
    pub fn form(operators: &[u8]) -> PackedStream {
        let entries = dictionary! {
            "Type" => "XObject", "Subtype" => "Form", "BBox" => [0, 0, 1, 1].map(Object::Integer).to_vec(),
            "Filter" => "FlateDecode",
        };
        PackedStream { entries, data: deflate(operators) }
    }

    /// Returns this picture with its palette multiplied by `tint`, or `None` if it has no palette.
    pub fn tinted(&self, tint: Rgb) -> Option<PackedStream> {
        let colors = self.entries.get(b"ColorSpace").and_then(Object::as_array).ok()?.last()?.as_str().ok()?;
        let colors: Vec<[u8; 3]> = colors.as_chunks().0.iter().map(|&color| Rgb(color).times(tint).0).collect();
        let mut tinted = self.clone();
        tinted.entries.set("ColorSpace", palette(&colors));
        Some(tinted)
    }

    pub fn into_stream(self) -> Stream {
        Stream::new(self.entries, self.data)
    }
}

thread_local! {
    /// Each thread reuses one compressor, since making one for each of a thousand pages is slow and fragments the heap.
    static COMPRESSOR: RefCell<Deflate> = Deflate::new_with_config(DeflateConfig::new(COMPRESSION)).into();
}

pub fn deflate(data: &[u8]) -> Vec<u8> {
    COMPRESSOR.with_borrow_mut(|compressor| {
        compressor.reset();
        let mut packed = Vec::new();
        let mut buffer = [0; BUFFER_BYTES];
        loop {
            let rest = &data[compressor.total_in() as usize..];
            let status =
                compressor.compress(rest, &mut buffer, DeflateFlush::Finish).expect("any bytes can be compressed");
            packed.extend_from_slice(&buffer[..compressor.total_out() as usize - packed.len()]);
            if status == Status::StreamEnd {
                packed.shrink_to_fit();
                return packed;
            }
        }
    })
}

fn palette(colors: &[[u8; 3]]) -> Object {
    vec![
        "Indexed".into(),
        "DeviceRGB".into(),
        (colors.len() as i64 - 1).into(),
        Object::String(colors.concat(), StringFormat::Hexadecimal),
    ]
    .into()
}

/// Packs an opaque picture, with a palette if that looks no different.
pub fn opaque(picture: &Pixmap) -> PackedStream {
    colors(picture.data(), picture.width() as usize, picture.height() as usize)
}

/// Packs an opaque picture that must not get a palette.
pub fn full_color(picture: &Pixmap) -> PackedStream {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    without_palette(picture.data().chunks(width * 4).map(without_alpha), [width, height], "DeviceRGB")
}

fn colors(rgba: &[u8], width: usize, height: usize) -> PackedStream {
    if let Some(indexed) = indexed(rgba, width) {
        return PackedStream::image(width, height, palette(&indexed.colors), 8, &indexed.indexes);
    }
    without_palette(rgba.chunks(width * 4).map(without_alpha), [width, height], "DeviceRGB")
}

/// Packs a picture in the four inks of a press.
pub fn separated(picture: &Pixmap, press: &Press) -> PackedStream {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let inks = |row: &[u8]| press.separate(without_alpha(row).as_chunks().0).into_flattened();
    without_palette(picture.data().chunks(width * 4).map(inks), [width, height], "DeviceCMYK")
}

fn without_palette(
    rows: impl ExactSizeIterator<Item = Vec<u8>>,
    [width, height]: [usize; 2],
    space: &str,
) -> PackedStream {
    let filtered = rows_by_difference(rows);
    let mut packed = PackedStream::image(width, height, space.into(), 8, &filtered);
    // Each row starts with one byte that names its PNG filter, which is what the predictor 15 means.
    let channels = ((filtered.len() / height - 1) / width) as i64;
    let parameters = dictionary! { "Predictor" => 15, "Colors" => channels, "Columns" => width as i64 };
    packed.entries.set("DecodeParms", parameters);
    packed
}

/// Packs a sprite's colors without its transparency. `rgba` is premultiplied, which is undone first.
pub fn sprite_colors(mut rgba: Vec<[u8; 4]>, width: usize) -> PackedStream {
    for pixel in rgba.iter_mut().filter(|pixel| !matches!(pixel[3], 0 | 255)) {
        let alpha = u16::from(pixel[3]);
        *pixel = pixel.map(|value| (u16::from(value) * 255 / alpha).min(255) as u8);
    }
    colors(rgba.as_flattened(), width, rgba.len() / width)
}

/// Returns the transform from PDF's unit square, which a picture fills with its first row at the top, to `rect`.
pub fn unit_square(rect: Rect) -> Transform {
    Transform::from_row(rect.width().0, 0.0, 0.0, -rect.height().0, rect.left.0, rect.bottom.0)
}

/// Wraps a JPEG file unchanged.
pub fn as_jpeg(data: Vec<u8>, [width, height]: [u32; 2], is_gray: bool) -> PackedStream {
    let entries = dictionary! {
        "Type" => "XObject", "Subtype" => "Image", "Width" => i64::from(width), "Height" => i64::from(height),
        "ColorSpace" => if is_gray { "DeviceGray" } else { "DeviceRGB" }, "BitsPerComponent" => 8,
        "Filter" => "DCTDecode",
    };
    PackedStream { entries, data }
}

/// Packs a JPEG's ICC profile.
pub fn profile(profile: &[u8], jpeg: Jpeg) -> PackedStream {
    PackedStream {
        entries: dictionary! { "N" => if jpeg.is_gray { 1 } else { 3 }, "Filter" => "FlateDecode" },
        data: deflate(profile),
    }
}

/// Packs a picture of one color. It is as large as its soft mask, because some printers scale the mask to the picture.
pub fn flat(width: usize, height: usize, Rgb(color): Rgb) -> PackedStream {
    PackedStream::image(width, height, palette(&[color, color]), 1, &vec![0; width.div_ceil(8) * height])
}

pub fn soft_mask(width: usize, height: usize, alpha: &[u8]) -> PackedStream {
    PackedStream::image(width, height, "DeviceGray".into(), 8, alpha)
}

/// Returns a form that shows an image at `place`. Scenes can then refer to a stamp before its
/// pixels, and so its exact extent, are known.
pub fn framed(image: ObjectId, place: Transform) -> Stream {
    let Transform { sx, ky, kx, sy, tx, ty } = place;
    let entries = dictionary! {
        "Type" => "XObject", "Subtype" => "Form", "BBox" => [-1, -1, 2, 2].map(Object::Integer).to_vec(),
        "Matrix" => [sx, ky, kx, sy, tx, ty].map(Object::Real).to_vec(),
        "Resources" => dictionary! { "XObject" => dictionary! { "Image" => image } },
    };
    Stream::new(entries, b"/Image Do".to_vec())
}
