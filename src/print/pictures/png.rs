//! PNG files, with their dpi and their color space recorded.

use std::io::Write;
use std::sync::Arc;

use png::chunk::IDAT;
use png::{ColorType, DeflateCompression, Encoder, Filter, PixelDimensions, Unit};
use tiny_skia::{FillRule, Mask, Pixmap, Transform};

use crate::base::problem::Problem;
use crate::draw::outline::Outline;
use crate::draw::render::{Renderer, indexed, pixels};
use crate::draw::scene::Scene;
use crate::draw::units::{MM_PER_INCH, Mm};
use crate::print::compression::{pack_runs, rows_as_they_are, rows_by_difference, without_alpha};

/// The key and the value of the text chunk that tells an exported picture from the designer's art.
const SOFTWARE_TAG: (&str, &str) = ("Software", "smackshapes");
/// A picture with more pixels is drawn in strips of about `STRIP_PIXELS`, and never held whole.
const MAX_WHOLE_PIXELS: u64 = 24_000_000;
const STRIP_PIXELS: u32 = 8_000_000;
/// zlib's level for a picture that is drawn in strips.
const STRIP_COMPRESSION: u8 = 2;
const CHUNK_BYTES: usize = 1 << 20;
/// The reason that encoding cannot fail.
const IN_MEMORY: &str = "a whole picture is written to memory";

/// Whether a file that starts like this is a picture that we exported.
#[cfg(feature = "cli")]
pub fn is_exported(head: &[u8]) -> bool {
    let mark = format!("tEXt{}\0{}", SOFTWARE_TAG.0, SOFTWARE_TAG.1);
    head.windows(mark.len()).any(|window| window == mark.as_bytes())
}

/// A Scene, and how to draw it as a file.
pub struct PictureSpec {
    pub scene: Arc<Scene>,
    pub bleed: Mm,
    pub dpi: f32,
    /// The picture is transparent outside this outline, which is in the Scene's millimeters.
    pub clip: Option<Outline>,
}

/// How an opaque picture's colors are stored.
#[derive(Clone, Copy)]
pub enum Colors {
    /// With a palette, where that looks no different.
    PaletteIfPossible,
    Rgb,
}

impl PictureSpec {
    fn pixels(&self) -> (u32, u32) {
        pixels(self.scene.size.rect().inset(-self.bleed).size(), self.dpi)
    }

    /// Returns the rows of a strip that starts `top` rows down, with an alpha channel if there is a clip.
    fn rows<'a>(&self, strip: &'a Pixmap, top: u32) -> impl ExactSizeIterator<Item = Vec<u8>> + 'a {
        let (width, height) = self.pixels();
        let bounds = self.scene.size.rect().inset(-self.bleed);
        let mask = self.clip.as_ref().and_then(|clip| {
            let to_pixels = Transform::from_scale(width as f32 / bounds.width().0, height as f32 / bounds.height().0)
                .pre_translate(self.bleed.0, self.bleed.0)
                .post_translate(0.0, -(top as f32));
            let mut mask = Mask::new(width, strip.height())?;
            mask.fill_path(clip.path()?, FillRule::Winding, true, to_pixels);
            Some(mask)
        });
        strip.data().chunks(width as usize * 4).enumerate().map(move |(y, row)| match &mask {
            None => without_alpha(row),
            Some(mask) => {
                let pixels = row.as_chunks::<4>().0.iter().zip(&mask.data()[y * width as usize..]);
                // Hidden pixels are white, for programs that ignore transparency.
                pixels
                    .flat_map(|(&[r, g, b, _], &alpha)| if alpha == 0 { [255, 255, 255, 0] } else { [r, g, b, alpha] })
                    .collect()
            }
        })
    }

    fn color_type(&self) -> ColorType {
        if self.clip.is_some() { ColorType::Rgba } else { ColorType::Rgb }
    }
}

/// Draws a Scene as a PNG file. A very large picture is drawn in strips, and never gets a palette.
pub fn draw(renderer: &Renderer, spec: &PictureSpec, colors: Colors) -> Result<Vec<u8>, Problem> {
    let (width, height) = spec.pixels();
    if u64::from(width) * u64::from(height) > MAX_WHOLE_PIXELS {
        return draw_in_strips(renderer, spec);
    }
    renderer.packed(&spec.scene, spec.bleed, spec.dpi, |picture| match (colors, &spec.clip) {
        (Colors::PaletteIfPossible, None) if !spec.scene.has_gradient() => compact(picture, spec.dpi),
        _ => {
            let rows = rows_by_difference(spec.rows(picture, 0));
            encode(picture, spec.dpi, &rows, |encoder| encoder.set_color(spec.color_type()))
        }
    })
}

fn draw_in_strips(renderer: &Renderer, spec: &PictureSpec) -> Result<Vec<u8>, Problem> {
    let (width, height) = spec.pixels();
    let mut bytes = Vec::new();
    let mut encoder = tagged_encoder(&mut bytes, [width, height], spec.dpi);
    encoder.set_color(spec.color_type());
    encoder.set_filter(Filter::Up);
    encoder.set_deflate_compression(DeflateCompression::Level(STRIP_COMPRESSION));
    let mut writer = encoder.write_header().expect(IN_MEMORY);
    let mut stream = writer.stream_writer_with_size(CHUNK_BYTES).expect(IN_MEMORY);
    let step = STRIP_PIXELS.div_ceil(width);
    for top in (0..height).step_by(step as usize) {
        for row in spec.rows(&renderer.strip(&spec.scene, spec.bleed, spec.dpi, top..top + step)?, top) {
            stream.write_all(&row).expect(IN_MEMORY);
        }
    }
    stream.finish().expect(IN_MEMORY);
    writer.finish().expect(IN_MEMORY);
    Ok(bytes)
}

/// Draws a Scene as a compact PNG file, without bleed or a clip.
pub fn of_scene(renderer: &Renderer, scene: &Scene, dpi: f32) -> Result<Vec<u8>, Problem> {
    renderer.packed(scene, Mm::ZERO, dpi, |picture| compact(picture, dpi))
}

/// Encodes a picture with a palette if that looks no different, and otherwise as RGB.
pub fn compact(picture: &Pixmap, dpi: f32) -> Vec<u8> {
    let width = picture.width() as usize;
    let Some(indexed) = indexed(picture.data(), width) else { return rgb(picture, dpi) };
    encode(picture, dpi, &rows_as_they_are(&indexed.indexes, width), |encoder| {
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(indexed.colors.concat());
    })
}

/// Encodes a picture as plain RGB, which is what print shops and Tabletop Simulator ask for.
pub fn rgb(picture: &Pixmap, dpi: f32) -> Vec<u8> {
    let rows = rows_by_difference(picture.data().chunks(picture.width() as usize * 4).map(without_alpha));
    encode(picture, dpi, &rows, |encoder| encoder.set_color(ColorType::Rgb))
}

/// Encodes a sprite at the highest compression, since it is written once and read on every run.
#[cfg(feature = "cli")]
pub fn sprite(sprite: &image::GrayAlphaImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, sprite.width(), sprite.height());
    encoder.set_color(ColorType::GrayscaleAlpha);
    encoder.set_filter(Filter::NoFilter);
    encoder.set_deflate_compression(DeflateCompression::Level(9));
    encoder.write_header().and_then(|mut writer| writer.write_image_data(sprite)).expect(IN_MEMORY);
    bytes
}

/// Encodes a PNG file of the picture's size from `rows`, which are already filtered.
fn encode(picture: &Pixmap, dpi: f32, rows: &[u8], set_up: impl FnOnce(&mut Encoder<&mut Vec<u8>>)) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = tagged_encoder(&mut bytes, [picture.width(), picture.height()], dpi);
    set_up(&mut encoder);
    encoder.write_header().and_then(|mut writer| writer.write_chunk(IDAT, &pack_runs(rows))).expect(IN_MEMORY);
    bytes
}

/// Returns an encoder that records this program's name, sRGB and the dpi.
fn tagged_encoder(bytes: &mut Vec<u8>, [width, height]: [u32; 2], dpi: f32) -> Encoder<'static, &mut Vec<u8>> {
    let mut encoder = Encoder::new(bytes, width, height);
    // The key is a standard one and the text is plain, so this cannot fail.
    let _ = encoder.add_text_chunk(SOFTWARE_TAG.0.into(), SOFTWARE_TAG.1.into());
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    let per_meter = (dpi * 1000.0 / MM_PER_INCH).round() as u32;
    encoder.set_pixel_dims(Some(PixelDimensions { xppu: per_meter, yppu: per_meter, unit: Unit::Meter }));
    encoder
}
