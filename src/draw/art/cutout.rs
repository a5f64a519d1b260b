//! A drawing without its surroundings.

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
/// More than a shape needs at the highest dpi, so larger art is reduced once it is cropped.
const LARGEST_KEPT: u32 = 2048;
/// Around a drawing, as a share of its size. It shows the paper's color.
const PAPER_KEPT: f32 = 0.12;
const WORTH_CROPPING: f32 = 0.9;

pub struct Cutout {
    /// The drawing itself, or for an SVG a small rendering of it.
    bitmap: Pixmap,
    /// At a half and a quarter of its size, so that small sizes need not read all of it.
    reductions: [OnceLock<Pixmap>; 2],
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
            bitmap = svg.take().map_or(bitmap, |svg| svg.render_within(FLATTENED_PIXELS));
            if paper::is_on_paper(&bitmap) {
                bitmap = paper::cut_out(bitmap);
                if paper::runs_off_the_paper(&bitmap) {
                    let message = message!(
                        "dark-edge",
                        "something dark runs off this picture's edge, and prints as part of the drawing"
                    );
                    let hint = "crop a table or a shadow away, or leave some paper all around the drawing";
                    warnings.push(Problem::warning(message, hint));
                }
            } else {
                let message = message!(
                    "no-clear-surroundings",
                    "this picture has no white or clear surroundings, so it prints as a rectangle"
                );
                let hint = "draw on white paper with some room around the drawing, or save it with transparency";
                warnings.push(Problem::warning(message, hint));
            }
        }
        let drawn = drawn_part(&bitmap).ok_or_else(blank)?;
        let svg = svg.map(|svg| svg.cropped(drawn, &bitmap)).transpose()?;
        let bitmap = cropped(bitmap, drawn).ok_or_else(blank)?;
        Ok(Cutout { bitmap, reductions: Default::default(), svg, measures: OnceLock::new() })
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
        for reduction in &self.reductions {
            // Half of it still has a quarter more pixels than are needed.
            if source.width().max(source.height()) * 2 >= width.max(height) * 5 {
                source = reduction.get_or_init(|| resample::halved(source));
            }
        }
        resample::to_size(source, [width, height])
    }

    pub fn measures(&self) -> &Measures {
        self.measures.get_or_init(|| Measures::of(&self.bitmap))
    }
}

/// A picture's pixels. An SVG is drawn with `svg_pixels` along its longer side, and is returned too.
fn read(
    bytes: &[u8],
    fonts: &SvgFonts,
    svg_pixels: u32,
    warnings: &mut Vec<Problem>,
) -> Result<(Pixmap, Option<Svg>), Problem> {
    match identify(bytes, warnings)? {
        PictureKind::Svg(text) => {
            let svg = Svg::parse(text, fonts, warnings)?.without_margins().ok_or_else(blank)??;
            Ok((svg.render_within(svg_pixels), Some(svg)))
        }
        PictureKind::Bitmap(_) => Ok((with_pixels(bytes, reduced)?, None)),
    }
}

/// The part of a large picture that holds the drawing, if that is much less than all of it.
fn drawing_on(bitmap: &Pixmap) -> Option<Pixmap> {
    let (width, height) = (bitmap.width() as f32, bitmap.height() as f32);
    let probe = (width.max(height) > paper::WORKING_PIXELS as f32)
        .then(|| resample::to_longer_side(bitmap, paper::WORKING_PIXELS))?;
    let (scale, is_opaque) = (width / probe.width() as f32, paper::has_background(&probe));
    let drawn =
        drawn_part(&if is_opaque { paper::cut_out(paper::is_on_paper(&probe).then_some(probe)?) } else { probe })?;
    let margin = drawn.width().max(drawn.height()) as f32 * PAPER_KEPT + 1.0;
    let around = drawn.to_rect().outset(margin, margin)?.transform(Transform::from_scale(scale, scale))?.round_out()?;
    (around.width().max(around.height()) as f32 <= width.max(height) * WORTH_CROPPING)
        .then(|| bitmap.clone_rect(around))?
}

fn reduced(bitmap: Pixmap) -> Pixmap {
    let bitmap = drawing_on(&bitmap).unwrap_or(bitmap);
    let is_large = bitmap.width().max(bitmap.height()) > LARGEST_KEPT;
    if is_large { resample::to_longer_side(&bitmap, LARGEST_KEPT) } else { bitmap }
}

fn blank() -> Problem {
    Problem::new(message!("blank-picture", "this picture is blank"), "draw the shape with a dark outline or fill")
}

/// The area that a silhouette fills, as white on black, with `pixels` along its longer side.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn silhouette(bytes: &[u8], pixels: u32, warnings: &mut Vec<Problem>) -> Result<GrayImage, Problem> {
    let (mut bitmap, _) = read(bytes, &SvgFonts::default(), FLATTENED_PIXELS, warnings)?;
    paper::keep_ink(&mut bitmap);
    let bitmap = drawn_part(&bitmap).and_then(|drawn| bitmap.clone_rect(drawn)).ok_or_else(blank)?;
    let scaled = resample::to_longer_side(&bitmap, pixels);
    let alpha = |x, y| Luma([scaled.pixel(x, y).map_or(0, |pixel| pixel.alpha())]);
    let filled = GrayImage::from_fn(scaled.width(), scaled.height(), alpha);
    if filled.iter().all(|&alpha| alpha <= 127) {
        let message = message!("faint-drawing", "this drawing is too thin or too faint to outline");
        return Err(Problem::new(message, "use a solid, filled shape"));
    }
    Ok(filled)
}
