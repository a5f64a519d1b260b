//! Pixels as compressed PDF streams.

use lopdf::{Dictionary, Object, ObjectId, Stream, StringFormat, dictionary};
use tiny_skia::{Pixmap, Transform};
use zlib_rs::{Deflate, DeflateConfig, DeflateFlush, Status, Strategy};

use crate::draw::art::Jpeg;
use crate::draw::color::Rgb;
use crate::draw::press::Press;
use crate::draw::render::indexed;
use crate::draw::units::Rect;
use crate::print::compression::COMPRESSION;
use crate::print::pictures::png::without_alpha;

/// A stream's dictionary and its compressed data.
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
        // Pencil grain never repeats, so it is wasted time to look for more than runs.
        Packed { entries, data: Packer::new(Strategy::Rle).pack(data) }
    }

    /// Drawing operators that fill the unit square.
    pub fn form(operators: &[u8]) -> Packed {
        let entries = dictionary! { "Type" => "XObject", "Subtype" => "Form", "BBox" => [0, 0, 1, 1].map(Object::Integer).to_vec(), "Filter" => "FlateDecode" };
        Packed { entries, data: deflate(operators) }
    }

    pub fn into_stream(self) -> Stream {
        Stream::new(self.entries, self.data)
    }
}

/// A compressor. One that is made anew for each of a thousand pages fragments the heap.
pub struct Packer(Deflate);

impl Packer {
    pub fn new(strategy: Strategy) -> Packer {
        Packer(Deflate::new_with_config(DeflateConfig {
            level: COMPRESSION as i32,
            strategy,
            ..DeflateConfig::default()
        }))
    }

    pub fn pack(&mut self, data: &[u8]) -> Vec<u8> {
        self.0.reset();
        let (mut packed, mut room) = (Vec::new(), [0; 16384]);
        loop {
            let status = self
                .0
                .compress(&data[self.0.total_in() as usize..], &mut room, DeflateFlush::Finish)
                .expect("any bytes can be compressed");
            packed.extend_from_slice(&room[..self.0.total_out() as usize - packed.len()]);
            if status == Status::StreamEnd {
                packed.shrink_to_fit();
                return packed;
            }
        }
    }
}

pub fn deflate(data: &[u8]) -> Vec<u8> {
    Packer::new(Strategy::Default).pack(data)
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

fn colors(rgba: &[u8], width: usize, height: usize) -> Packed {
    if let Some(indexed) = indexed(rgba, width) {
        return Packed::image(width, height, palette(&indexed.colors), 8, &indexed.indexes);
    }
    continuous(&without_alpha(rgba), [width, height], "DeviceRGB")
}

/// A picture in the four inks of a press.
pub fn separated(picture: &Pixmap, press: &Press) -> Packed {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let rows = picture.data().chunks(width * 4).flat_map(|row| press.separate(without_alpha(row).as_chunks().0));
    continuous(rows.collect::<Vec<_>>().as_flattened(), [width, height], "DeviceCMYK")
}

/// With PNG's "up" filter: each row as its difference from the one above.
fn continuous(samples: &[u8], [width, height]: [usize; 2], space: &str) -> Packed {
    let stride = samples.len() / height;
    let (blank, mut filtered) = (vec![0; stride], Vec::with_capacity(samples.len() + height));
    for (row, above) in samples.chunks(stride).zip([&blank[..]].into_iter().chain(samples.chunks(stride))) {
        filtered.push(2);
        filtered.extend(row.iter().zip(above).map(|(value, above)| value.wrapping_sub(*above)));
    }
    let (mut packed, channels) = (Packed::image(width, height, space.into(), 8, &filtered), (stride / width) as i64);
    packed
        .entries
        .set("DecodeParms", dictionary! { "Predictor" => 15, "Colors" => channels, "Columns" => width as i64 });
    packed
}

/// A sprite's colors, without its transparency.
pub fn sprite_colors(rgba: &[[u8; 4]], width: usize) -> Packed {
    let straight = |&[r, g, b, alpha]: &[u8; 4]| match alpha {
        0 | 255 => [r, g, b, 255],
        _ => [r, g, b, alpha].map(|value| (u16::from(value) * 255 / u16::from(alpha)).min(255) as u8),
    };
    let pixels: Vec<[u8; 4]> = rgba.iter().map(straight).collect();
    colors(pixels.as_flattened(), width, rgba.len() / width)
}

/// A picture fills PDF's unit square, with its first row at the top.
pub fn unit_square(rect: Rect) -> Transform {
    Transform::from_row(rect.width().0, 0.0, 0.0, -rect.height().0, rect.left.0, rect.bottom.0)
}

/// A JPEG file as it is.
pub fn as_jpeg(data: Vec<u8>, Jpeg { pixels: [width, height], is_gray, .. }: Jpeg) -> Packed {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::dice::Dice;

    #[test]
    fn noise_and_nothing_both_come_back_whole() {
        let mut dice = Dice::new(10, "test", 0);
        for length in [0, 1, 5000, 200_000] {
            let data: Vec<u8> = (0..length).map(|_| dice.below(256) as u8).collect();
            assert_eq!(soft_mask(length, 1, &data).into_stream().decompressed_content().unwrap(), data);
        }
    }
}
