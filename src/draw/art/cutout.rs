//! Makes a cutout: a drawing with its background removed and its margins cropped.

use std::sync::OnceLock;

use image::{GrayImage, Luma};
use tiny_skia::{Pixmap, Transform};

use super::decode::{PictureKind, identify, with_pixels};
use super::measures::{Measures, drawn_part};
use super::pixmaps::cropped;
use super::svg::Svg;
use super::svg_fonts::SvgFonts;
use super::{paper, resample};
use crate::base::message::message;
use crate::base::problem::Problem;

/// How large an SVG is drawn to find out what is in it.
const PROBE_PIXELS: u32 = 400;
/// How large an SVG with a background is drawn, to have that background removed.
const FLATTENED_PIXELS: u32 = 1600;
/// This many pixels are more than a shape needs at the highest dpi, so larger art is reduced once it is cropped.
const MAX_KEPT_SIDE: u32 = 2048;
/// The margin that is kept around a drawing to show the paper's color, as a share of the drawing's size.
const PAPER_MARGIN: f32 = 0.12;
/// A crop is made only if it leaves no more than this share of the longer side.
const WORTH_CROPPING: f32 = 0.9;

pub struct Cutout {
    /// The drawing itself, or for an SVG a small rendering of it.
    bitmap: Pixmap,
    /// The bitmap at a half and a quarter of its size, so that small sizes need not read all of it.
    mipmaps: [OnceLock<Pixmap>; 2],
    svg: Option<Svg>,
    measures: OnceLock<Measures>,
}

impl Cutout {
    pub fn new(bytes: &[u8], fonts: &SvgFonts, warnings: &mut Vec<Problem>) -> Result<Cutout, Problem> {
        let (mut bitmap, mut svg) = read(bytes, fonts, PROBE_PIXELS, warnings)?;
        if paper::has_background(&bitmap) && paper::is_light_on_dark(&bitmap) {
            let message =
                message!("dark-ground", "this is a light drawing on a dark ground, so it prints with that ground");
            let hint = "make a sprite of it with `smackshapes sketch`, or if it is a photo, crop it to the paper";
            warnings.push(Problem::warning(message, hint));
        } else if paper::has_background(&bitmap) && (svg.is_none() || paper::is_on_paper(&bitmap)) {
            if let Some(svg) = svg.take() {
                bitmap = svg.render_within(FLATTENED_PIXELS);
            }
            bitmap = remove_paper(bitmap, warnings);
        }
        let drawn = drawn_part(&bitmap).ok_or_else(blank_picture)?;
        let svg = svg.map(|svg| svg.cropped(drawn, &bitmap)).transpose()?;
        let bitmap = cropped(bitmap, drawn).ok_or_else(blank_picture)?;
        Ok(Cutout { bitmap, mipmaps: Default::default(), svg, measures: OnceLock::new() })
    }

    pub fn pixels(&self) -> [u32; 2] {
        [self.bitmap.width(), self.bitmap.height()]
    }

    pub fn svg_mut(&mut self) -> Option<&mut Svg> {
        self.svg.as_mut()
    }

    pub fn is_svg(&self) -> bool {
        self.svg.is_some()
    }

    pub fn scaled(&self, [width, height]: [u32; 2]) -> Pixmap {
        if let Some(svg) = &self.svg {
            return svg.render([width, height]);
        }
        let mut source = &self.bitmap;
        for mipmap in &self.mipmaps {
            // The source is halved if its half still has a quarter more pixels on a side than are needed.
            if source.width().max(source.height()) * 2 >= width.max(height) * 5 {
                source = mipmap.get_or_init(|| resample::halved(source));
            }
        }
        resample::to_size(source, [width, height])
    }

    pub fn measures(&self) -> &Measures {
        self.measures.get_or_init(|| Measures::of(&self.bitmap))
    }
}

/// Makes the paper around an opaque drawing clear. A picture that is not on paper stays as it is, with a warning.
fn remove_paper(bitmap: Pixmap, warnings: &mut Vec<Problem>) -> Pixmap {
    if !paper::is_on_paper(&bitmap) {
        let message = message!(
            "no-clear-surroundings",
            "this picture has no white or clear surroundings, so it prints as a rectangle"
        );
        let hint = "draw on white paper with some room around the drawing, or save it with transparency";
        warnings.push(Problem::warning(message, hint));
        return bitmap;
    }
    let bitmap = paper::cut_out(bitmap);
    if paper::runs_off_the_paper(&bitmap) {
        let message =
            message!("dark-edge", "something dark runs off this picture's edge, and prints as part of the drawing");
        let hint = "crop a table or a shadow away, or leave some paper all around the drawing";
        warnings.push(Problem::warning(message, hint));
    }
    bitmap
}

/// Returns a picture's pixels. An SVG is drawn with `svg_pixels` along its longer side, and is returned too.
fn read(
    bytes: &[u8],
    fonts: &SvgFonts,
    svg_pixels: u32,
    warnings: &mut Vec<Problem>,
) -> Result<(Pixmap, Option<Svg>), Problem> {
    match identify(bytes, warnings)? {
        PictureKind::Svg(text) => {
            let svg = Svg::parse(text, fonts, warnings)?.without_margins().ok_or_else(blank_picture)??;
            Ok((svg.render_within(svg_pixels), Some(svg)))
        }
        PictureKind::Bitmap(_) => Ok((with_pixels(bytes, crop_and_reduce)?, None)),
    }
}

/// Returns the part of a large picture that holds the drawing, if that is much less than all of it.
fn cropped_to_drawing(bitmap: &Pixmap) -> Option<Pixmap> {
    let (width, height) = (bitmap.width() as f32, bitmap.height() as f32);
    if width.max(height) <= paper::WORKING_PIXELS as f32 {
        return None;
    }
    let mut probe = resample::to_longer_side(bitmap, paper::WORKING_PIXELS);
    let scale = width / probe.width() as f32;
    if paper::has_background(&probe) {
        if !paper::is_on_paper(&probe) {
            return None;
        }
        probe = paper::cut_out(probe);
    }
    let drawn = drawn_part(&probe)?;
    let margin = drawn.width().max(drawn.height()) as f32 * PAPER_MARGIN + 1.0;
    let around = drawn.to_rect().outset(margin, margin)?.transform(Transform::from_scale(scale, scale))?.round_out()?;
    let is_worth_cropping = around.width().max(around.height()) as f32 <= width.max(height) * WORTH_CROPPING;
    if is_worth_cropping { bitmap.clone_rect(around) } else { None }
}

fn crop_and_reduce(bitmap: Pixmap) -> Pixmap {
    let bitmap = cropped_to_drawing(&bitmap).unwrap_or(bitmap);
    let is_large = bitmap.width().max(bitmap.height()) > MAX_KEPT_SIDE;
    if is_large { resample::to_longer_side(&bitmap, MAX_KEPT_SIDE) } else { bitmap }
}

fn blank_picture() -> Problem {
    Problem::new(message!("blank-picture", "this picture is blank"), "draw the shape with a dark outline or fill")
}

/// Returns the area that a silhouette fills, as white on black, with `pixels` along its longer side.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn silhouette(bytes: &[u8], pixels: u32, warnings: &mut Vec<Problem>) -> Result<GrayImage, Problem> {
    let (mut bitmap, _) = read(bytes, &SvgFonts::default(), FLATTENED_PIXELS, warnings)?;
    paper::keep_ink(&mut bitmap);
    let bitmap = drawn_part(&bitmap).and_then(|drawn| bitmap.clone_rect(drawn)).ok_or_else(blank_picture)?;
    let scaled = resample::to_longer_side(&bitmap, pixels);
    let alpha = |x, y| Luma([scaled.pixel(x, y).map_or(0, |pixel| pixel.alpha())]);
    let filled = GrayImage::from_fn(scaled.width(), scaled.height(), alpha);
    if filled.iter().all(|&alpha| alpha <= 127) {
        let message = message!("faint-drawing", "this drawing is too thin or too faint to outline");
        return Err(Problem::new(message, "use a solid, filled shape"));
    }
    Ok(filled)
}
