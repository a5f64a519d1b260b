//! PNG files, with their dpi and their color space recorded.

use png::chunk::IDAT;
use png::{ColorType, DeflateCompression, Encoder, Filter, PixelDimensions, Unit};
use tiny_skia::Pixmap;

use crate::base::problem::Problem;
use crate::draw::render::{Renderer, indexed};
use crate::draw::scene::Scene;
use crate::draw::units::{MM_PER_INCH, Mm};
use crate::print::compression::{pack_runs, rows_as_they_are, rows_by_difference, without_alpha};

/// Tells an exported picture from the designer's art.
const MARK: (&str, &str) = ("Software", "smackshapes");
const IN_MEMORY: &str = "a whole picture is written to memory";

/// Whether a file that starts like this is a picture that we exported.
pub fn is_exported(head: &[u8]) -> bool {
    let mark = format!("tEXt{}\0{}", MARK.0, MARK.1);
    head.windows(mark.len()).any(|window| window == mark.as_bytes())
}

/// A Scene by itself.
pub fn of_scene(renderer: &Renderer, scene: &Scene, dpi: f32) -> Result<Vec<u8>, Problem> {
    renderer.packed(scene, Mm::ZERO, dpi, |picture| compact(picture, dpi))
}

/// As small as it can be without looking different.
pub fn compact(picture: &Pixmap, dpi: f32) -> Vec<u8> {
    let width = picture.width() as usize;
    let Some(indexed) = indexed(picture.data(), width) else { return rgb(picture, dpi) };
    exported(picture, dpi, &rows_as_they_are(&indexed.indexes, width), |encoder| {
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(indexed.colors.concat());
    })
}

/// In plain RGB, which is what print shops and Tabletop Simulator ask for.
pub fn rgb(picture: &Pixmap, dpi: f32) -> Vec<u8> {
    let rows = rows_by_difference(picture.data().chunks(picture.width() as usize * 4).map(without_alpha));
    exported(picture, dpi, &rows, |encoder| encoder.set_color(ColorType::Rgb))
}

/// A sprite. It is written once and read on every run, so it is packed well.
pub fn sprite(sprite: &image::GrayAlphaImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, sprite.width(), sprite.height());
    encoder.set_color(ColorType::GrayscaleAlpha);
    encoder.set_filter(Filter::NoFilter);
    encoder.set_deflate_compression(DeflateCompression::Level(9));
    encoder.write_header().and_then(|mut writer| writer.write_image_data(sprite)).expect(IN_MEMORY);
    bytes
}

/// `rows` have their filters already.
fn exported(picture: &Pixmap, dpi: f32, rows: &[u8], set_up: impl FnOnce(&mut Encoder<&mut Vec<u8>>)) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, picture.width(), picture.height());
    set_up(&mut encoder);
    // The key is a standard one and the text is plain, so this cannot fail.
    let _ = encoder.add_text_chunk(MARK.0.into(), MARK.1.into());
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    let per_meter = (dpi * 1000.0 / MM_PER_INCH).round() as u32;
    encoder.set_pixel_dims(Some(PixelDimensions { xppu: per_meter, yppu: per_meter, unit: Unit::Meter }));
    encoder.write_header().and_then(|mut writer| writer.write_chunk(IDAT, &pack_runs(rows))).expect(IN_MEMORY);
    bytes
}
