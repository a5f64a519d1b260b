//! Drawings as people save them, made ready to scale and tint.

mod decode;
mod paper;
pub mod resample;
mod svg;

use std::sync::OnceLock;

use image::{GrayImage, Luma};
use imageproc::point::Point;
use tiny_skia::{IntRect, IntSize, Pixmap};

use crate::base::fingerprint::fingerprint;
use crate::base::problem::Problem;
use decode::Drawing;
use svg::Svg;

/// How large an SVG is drawn to find out what is in it.
const PROBE_PIXELS: u32 = 400;
/// How large an SVG with a background is drawn, to have that background removed.
const FLATTENED_PIXELS: u32 = 1600;
/// Fainter pixels do not count toward a drawing's extent.
const VISIBLE: u8 = 24;

/// A drawing without its surroundings. Its lengths are fractions of its longer side.
pub struct Art {
    pub name: String,
    pub id: u64,
    /// The drawing itself, or for an SVG a small rendering of it.
    bitmap: Pixmap,
    /// At a half and a quarter of its size, so that small sizes need not read all of it.
    reductions: [OnceLock<Pixmap>; 2],
    svg: Option<Svg>,
    measures: OnceLock<Measures>,
}

struct Measures {
    reach: Vec<f32>,
    area: f32,
    white_share: f32,
    ink_share: f32,
}

impl Art {
    /// Reads a PNG, JPEG or SVG, and says what may be wrong with it.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<(Art, Vec<Problem>), Problem> {
        let named = |problem: Problem| problem.within(name);
        let (drawing, mut warnings) = decode::decode(bytes).map_err(named)?;
        let (mut bitmap, mut svg) = match drawing {
            Drawing::Bitmap(bitmap) => (bitmap, None),
            Drawing::Svg(svg) => (svg.render(PROBE_PIXELS), Some(svg)),
        };
        if paper::has_background(&bitmap) && (svg.is_none() || paper::is_on_paper(&bitmap)) {
            bitmap = svg.take().map_or(bitmap, |svg| svg.render(FLATTENED_PIXELS));
            if paper::is_on_paper(&bitmap) {
                bitmap = paper::cut_out(bitmap);
            } else {
                let hint = "draw on white paper with some room around the drawing, or save it with transparency";
                warnings.push(Problem::warning(
                    "this picture has no white or clear surroundings, so it prints as a rectangle",
                    hint,
                ));
            }
        }
        let drawn = drawn_part(&bitmap).ok_or_else(|| named(blank()))?;
        let svg = svg.map(|svg| svg.cropped(drawn, &bitmap));
        let bitmap = bitmap.clone_rect(drawn).ok_or_else(|| named(blank()))?;
        let art = Art {
            name: name.into(),
            id: fingerprint(name),
            bitmap,
            reductions: Default::default(),
            svg,
            measures: OnceLock::new(),
        };
        Ok((art, warnings.into_iter().map(named).collect()))
    }

    fn longer_side(&self) -> u32 {
        self.bitmap.width().max(self.bitmap.height())
    }

    /// The pixels along its longer side; `None` for an SVG, which is sharp at any size.
    pub fn resolution(&self) -> Option<u32> {
        self.svg.is_none().then(|| self.longer_side())
    }

    /// The drawing with `pixels` along its longer side.
    pub fn scaled(&self, pixels: u32) -> Pixmap {
        if let Some(svg) = &self.svg {
            return svg.render(pixels);
        }
        let mut source = &self.bitmap;
        for reduction in &self.reductions {
            if source.width().max(source.height()) * 2 >= pixels * 5 {
                source = reduction.get_or_init(|| resample::halved(source));
            }
        }
        resample::to_longer_side(source, pixels)
    }

    /// How far it extends from its center in a direction, in degrees clockwise from the right.
    pub fn reach(&self, degrees: i32) -> f32 {
        self.measures().reach[degrees.rem_euclid(360) as usize]
    }

    /// The share of the square around it that it covers.
    pub fn area(&self) -> f32 {
        self.measures().area
    }

    /// The share of it that is near enough to white to show any tint.
    pub fn white_share(&self) -> f32 {
        self.measures().white_share
    }

    /// How much it shows on white paper without a tint, from 0 to 1 for solid black.
    pub fn ink_share(&self) -> f32 {
        self.measures().ink_share
    }

    fn measures(&self) -> &Measures {
        self.measures.get_or_init(|| measure(&self.bitmap))
    }
}

fn blank() -> Problem {
    Problem::new("this picture is blank", "draw the shape with a dark outline or fill")
}

/// Each row's first and last visible pixel.
fn row_ends(bitmap: &Pixmap) -> impl Iterator<Item = (i32, i32, i32)> {
    bitmap.pixels().chunks(bitmap.width() as usize).enumerate().filter_map(|(y, row)| {
        let first = row.iter().position(|pixel| pixel.alpha() >= VISIBLE)?;
        let last = row.iter().rposition(|pixel| pixel.alpha() >= VISIBLE)?;
        Some((y as i32, first as i32, last as i32))
    })
}

fn drawn_part(bitmap: &Pixmap) -> Option<IntRect> {
    let rows = row_ends(bitmap).map(|(y, first, last)| [first, y, last + 1, y + 1]);
    let [left, top, right, bottom] = rows.reduce(|a, b| [a[0].min(b[0]), a[1], a[2].max(b[2]), b[3]])?;
    IntRect::from_ltrb(left, top, right, bottom)
}

fn measure(bitmap: &Pixmap) -> Measures {
    let (width, height) = (bitmap.width() as f32, bitmap.height() as f32);
    let side = width.max(height);
    let corners =
        row_ends(bitmap).flat_map(|(y, first, last)| [(first, y), (first, y + 1), (last + 1, y), (last + 1, y + 1)]);
    let hull = imageproc::geometry::convex_hull(corners.map(|(x, y)| Point::new(x, y)).collect::<Vec<_>>());
    let reach = |degrees: i16| {
        let (sin, cos) = f32::from(degrees).to_radians().sin_cos();
        hull.iter().map(|p| (p.x as f32 - width / 2.0) * cos + (p.y as f32 - height / 2.0) * sin).fold(0.0, f32::max)
            / side
    };
    let (mut solid, mut white, mut ink) = (0u32, 0u32, 0u32);
    for &[r, g, b, alpha] in bitmap.data().as_chunks::<4>().0 {
        let darkest = r.min(g).min(b);
        (solid, white, ink) = (
            solid + u32::from(alpha > 127),
            white + u32::from(darkest > 127),
            ink + u32::from(alpha.saturating_sub(darkest)),
        );
    }
    let share = |count: u32| count as f32 / solid.max(1) as f32;
    Measures {
        reach: (0..360).map(reach).collect(),
        area: solid as f32 / (side * side),
        white_share: share(white),
        ink_share: share(ink / 255),
    }
}

/// The area that a silhouette fills, as white on black, with `pixels` along its longer side.
pub fn silhouette(name: &str, bytes: &[u8], pixels: u32) -> Result<(GrayImage, Vec<Problem>), Problem> {
    let named = |problem: Problem| problem.within(name);
    let (drawing, warnings) = decode::decode(bytes).map_err(named)?;
    let mut bitmap = match drawing {
        Drawing::Bitmap(bitmap) => bitmap,
        Drawing::Svg(svg) => svg.render(FLATTENED_PIXELS),
    };
    paper::keep_ink(&mut bitmap);
    let bitmap = drawn_part(&bitmap).and_then(|drawn| bitmap.clone_rect(drawn)).ok_or_else(|| named(blank()))?;
    let scaled = resample::to_longer_side(&bitmap, pixels);
    let alpha = |x, y| Luma([scaled.pixel(x, y).map_or(0, |pixel| pixel.alpha())]);
    let filled = GrayImage::from_fn(scaled.width(), scaled.height(), alpha);
    if filled.iter().all(|&alpha| alpha <= 127) {
        return Err(named(Problem::new(
            "this drawing is too thin or too faint to outline",
            "use a solid, filled shape",
        )));
    }
    Ok((filled, warnings.into_iter().map(named).collect()))
}

pub fn clear_pixmap(width: u32, height: u32) -> Pixmap {
    filled_pixmap(width, height, 0)
}

pub fn white_pixmap(width: u32, height: u32) -> Pixmap {
    filled_pixmap(width, height, 255)
}

/// It has at least one pixel. Callers keep sizes within the limits.
fn filled_pixmap(width: u32, height: u32, byte: u8) -> Pixmap {
    let fill = |size: IntSize| Pixmap::from_vec(vec![byte; size.width() as usize * size.height() as usize * 4], size);
    IntSize::from_wh(width.max(1), height.max(1))
        .and_then(fill)
        .expect("the pixel limit is far below the largest pixmap")
}
