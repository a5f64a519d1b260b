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

/// zlib's level, for all but pixels.
const COMPRESSION: i32 = 2;

/// A stream's dictionary and its compressed data.
#[derive(Clone)]
pub struct Packed {
    pub entries: Dictionary,
    pub data: Vec<u8>,
}

impl Packed {
    fn image(width: usize, height: usize, space: Object, bits: i64, data: &[u8]) -> Packed {
        let entries = dictionary! {
            "Type" => "XObject", "Subtype" => "Image", "Width" => width as i64, "Height" => height as i64,
            "ColorSpace" => space, "BitsPerComponent" => bits, "Filter" => "FlateDecode",
        };
        Packed { entries, data: pack_runs(data) }
    }

    /// Drawing operators that fill the unit square.
    pub fn form(operators: &[u8]) -> Packed {
        let entries = dictionary! { "Type" => "XObject", "Subtype" => "Form", "BBox" => [0, 0, 1, 1].map(Object::Integer).to_vec(), "Filter" => "FlateDecode" };
        Packed { entries, data: deflate(operators) }
    }

    /// The same picture times a color, if it has a palette.
    pub fn tinted(&self, tint: Rgb) -> Option<Packed> {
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
    /// One that is made anew for each of a thousand pages takes long, and fragments the heap.
    static COMPRESSOR: RefCell<Deflate> = Deflate::new_with_config(DeflateConfig::new(COMPRESSION)).into();
}

pub fn deflate(data: &[u8]) -> Vec<u8> {
    COMPRESSOR.with_borrow_mut(|compressor| {
        compressor.reset();
        let (mut packed, mut room) = (Vec::new(), [0; 16384]);
        loop {
            let rest = &data[compressor.total_in() as usize..];
            let status =
                compressor.compress(rest, &mut room, DeflateFlush::Finish).expect("any bytes can be compressed");
            packed.extend_from_slice(&room[..compressor.total_out() as usize - packed.len()]);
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

pub fn opaque(picture: &Pixmap) -> Packed {
    colors(picture.data(), picture.width() as usize, picture.height() as usize)
}

/// An opaque picture that must not get a palette.
pub fn full_color(picture: &Pixmap) -> Packed {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    continuous(picture.data().chunks(width * 4).map(without_alpha), [width, height], "DeviceRGB")
}

fn colors(rgba: &[u8], width: usize, height: usize) -> Packed {
    if let Some(indexed) = indexed(rgba, width) {
        return Packed::image(width, height, palette(&indexed.colors), 8, &indexed.indexes);
    }
    continuous(rgba.chunks(width * 4).map(without_alpha), [width, height], "DeviceRGB")
}

/// A picture in the four inks of a press.
pub fn separated(picture: &Pixmap, press: &Press) -> Packed {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let inks = |row: &[u8]| press.separate(without_alpha(row).as_chunks().0).into_flattened();
    continuous(picture.data().chunks(width * 4).map(inks), [width, height], "DeviceCMYK")
}

fn continuous(rows: impl ExactSizeIterator<Item = Vec<u8>>, [width, height]: [usize; 2], space: &str) -> Packed {
    let filtered = rows_by_difference(rows);
    let (mut packed, channels) =
        (Packed::image(width, height, space.into(), 8, &filtered), ((filtered.len() / height - 1) / width) as i64);
    packed
        .entries
        .set("DecodeParms", dictionary! { "Predictor" => 15, "Colors" => channels, "Columns" => width as i64 });
    packed
}

/// A sprite's colors, without its transparency.
pub fn sprite_colors(mut rgba: Vec<[u8; 4]>, width: usize) -> Packed {
    for pixel in rgba.iter_mut().filter(|pixel| !matches!(pixel[3], 0 | 255)) {
        let alpha = u16::from(pixel[3]);
        *pixel = pixel.map(|value| (u16::from(value) * 255 / alpha).min(255) as u8);
    }
    colors(rgba.as_flattened(), width, rgba.len() / width)
}

/// A picture fills PDF's unit square, with its first row at the top.
pub fn unit_square(rect: Rect) -> Transform {
    Transform::from_row(rect.width().0, 0.0, 0.0, -rect.height().0, rect.left.0, rect.bottom.0)
}

/// A JPEG file as it is.
pub fn as_jpeg(data: Vec<u8>, [width, height]: [u32; 2], is_gray: bool) -> Packed {
    let entries = dictionary! {
        "Type" => "XObject", "Subtype" => "Image", "Width" => i64::from(width), "Height" => i64::from(height),
        "ColorSpace" => if is_gray { "DeviceGray" } else { "DeviceRGB" }, "BitsPerComponent" => 8, "Filter" => "DCTDecode",
    };
    Packed { entries, data }
}

pub fn profile(profile: &[u8], jpeg: Jpeg) -> Packed {
    Packed {
        entries: dictionary! { "N" => if jpeg.is_gray { 1 } else { 3 }, "Filter" => "FlateDecode" },
        data: deflate(profile),
    }
}

/// One color, as large as its soft mask because some printers scale the mask to the picture.
pub fn flat(width: usize, height: usize, Rgb(color): Rgb) -> Packed {
    Packed::image(width, height, palette(&[color, color]), 1, &vec![0; width.div_ceil(8) * height])
}

pub fn soft_mask(width: usize, height: usize, alpha: &[u8]) -> Packed {
    Packed::image(width, height, "DeviceGray".into(), 8, alpha)
}

/// A form that shows an image at `place`. Scenes can then refer to a stamp before its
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
