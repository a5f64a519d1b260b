//! Turns a silhouette into a white sprite with a black pencil outline.

use image::{GrayAlphaImage, GrayImage, Luma, LumaA};
use imageproc::contours::find_contours;
use imageproc::distance_transform::euclidean_squared_distance_transform;

use super::brush::{BrushPath, Lead, stroke};
use super::mask::tone;
use super::noise::{deposit, random};

/// The sprite's rim that is kept for the outline and its overshoots, as a share of its side.
const RIM: f32 = 0.09;

// The following lengths are in widths of the outline.
/// The outline runs this far outside the silhouette, which rounds its tips and leaves thin parts their color.
const OUTSET: f32 = 0.25;
/// A shorter contour is a speck, and gets no line.
const MIN_CONTOUR: f32 = 1.5;
/// The distance between the paper's ridges.
const TOOTH: f32 = 0.17;
/// The distance between the points of a smoothed ring.
const POINT_PITCH: f32 = 0.4;
/// A light line runs one width past its corner, and up to this much more.
const FURTHER_OVERSHOOT: f32 = 0.8;
const FIRM: Lead = Lead { width: 1.0, pressure: 0.88, wobble: 0.2, seed: 0 };
const LIGHT: Lead = Lead { width: 0.42, pressure: 0.72, wobble: 1.5, seed: 101 };

/// A large prime, which gives contours of equal length different seeds.
const CONTOUR_SEED_STEP: usize = 7919;

// The following lengths count the points of a ring.
/// The firm line overlaps its own start by this much.
const OVERLAP: usize = 8;
/// A shorter side gets no light line.
const MIN_SIDE_POINTS: usize = 8;
/// A corner is the sharpest point within this reach, if the cosine of its turn is under `STRAIGHT`.
const CORNER_REACH: usize = 3;
const STRAIGHT: f32 = 0.75;

/// How many shading strokes cross a sprite.
const SHADE_STROKES: f32 = 19.0;
/// The strokes lie at right angles to the vector (1, `SHADE_SLANT`), which is `SHADE_SLANT_LENGTH` long.
const SHADE_SLANT: f32 = 0.6;
const SHADE_SLANT_LENGTH: f32 = 1.166;
/// A stroke reaches at least this share of the side inward, and at random up to `SHADE_EXTRA_REACH` more.
const SHADE_MIN_REACH: f32 = 0.1;
const SHADE_EXTRA_REACH: f32 = 0.06;
/// The strokes reach this share as far from the right as from below.
const SHADE_FROM_RIGHT: f32 = 0.8;
/// Half a stroke's width and the sharpness of its edge, in periods.
const SHADE_HALF_WIDTH: f32 = 0.3;
const SHADE_SHARPNESS: f32 = 7.0;
const SHADE_PRESSURE: f32 = 0.7;
const SHADE_DARKNESS: f32 = 0.24;

/// Returns how long a silhouette's longer side must be for a sprite of `side` pixels.
pub fn silhouette_pixels(side: u32) -> u32 {
    (side as f32 * (1.0 - 2.0 * RIM)) as u32
}

/// Draws a square sprite of `side` pixels. `line` is the outline's width, as a share of the silhouette.
pub fn sketch(silhouette: &GrayImage, side: u32, line: f32) -> GrayAlphaImage {
    let width = silhouette_pixels(side) as f32 * line;
    let mut filled = GrayImage::new(side, side);
    let corner = |length: u32| i64::from(side.saturating_sub(length) / 2);
    image::imageops::replace(&mut filled, silhouette, corner(silhouette.width()), corner(silhouette.height()));
    let to_inside = euclidean_squared_distance_transform(&mask(side, |x, y| filled.get_pixel(x, y)[0] > 127));
    let beyond_line = |x, y| to_inside.get_pixel(x, y)[0].sqrt() as f32 - width * OUTSET;

    let mut lines = Vec::new();
    for (i, contour) in find_contours::<i32>(&mask(side, |x, y| beyond_line(x, y) <= 0.0)).iter().enumerate() {
        if contour.points.len() as f32 > width * MIN_CONTOUR {
            let ring: Vec<[f32; 2]> =
                contour.points.iter().map(|point| [point.x as f32 + 0.5, point.y as f32 + 0.5]).collect();
            let seed = (contour.points.len() + i * CONTOUR_SEED_STEP) as u32;
            lines.extend(outline_strokes(&smoothed(&ring, width), width, seed));
        }
    }
    let graphite = stroke(&lines, width * TOOTH);
    GrayAlphaImage::from_fn(side, side, |x, y| {
        let (column, row) = ((x as i32 - graphite.left) as usize, (y as i32 - graphite.top) as usize);
        let is_covered = column < graphite.width && row < graphite.height;
        let black = if is_covered { f32::from(graphite.alpha[row * graphite.width + column]) / 255.0 } else { 0.0 };
        let white = (0.5 - beyond_line(x, y)).clamp(0.0, 1.0) * (1.0 - black);
        let alpha = black + white;
        let shade = shade(x, y, side, width, |x, y| {
            to_inside.get_pixel_checked(x, y).map_or(width, |squared| squared[0].sqrt() as f32)
        });

        let gray = if alpha > 0.0 { white * (1.0 - shade) / alpha } else { 0.0 };
        LumaA([gray, alpha].map(|value| (value * 255.0).round() as u8))
    })
}

/// Returns how much a pixel is darkened by the light strokes inside the lower right edge, which make a flat tint look
/// colored in by hand.
fn shade(x: u32, y: u32, side: u32, width: f32, to_inside: impl Fn(u32, u32) -> f32) -> f32 {
    let period = side as f32 / SHADE_STROKES;
    let along = (x as f32 + SHADE_SLANT * y as f32) / SHADE_SLANT_LENGTH / period;
    let reach = side as f32 * (SHADE_MIN_REACH + SHADE_EXTRA_REACH * random(3, along as i32, 0));
    let in_shadow = (to_inside(x + (reach * SHADE_FROM_RIGHT) as u32, y + reach as u32) / width).min(1.0);
    let on_stroke = ((SHADE_HALF_WIDTH - (along.fract() - 0.5).abs()) * SHADE_SHARPNESS).clamp(0.0, 1.0);
    let pigment = deposit(4, x as f32, y as f32, width * TOOTH, in_shadow * on_stroke * SHADE_PRESSURE);
    f32::from(tone(pigment * SHADE_DARKNESS)) / 255.0
}

fn mask(side: u32, test: impl Fn(u32, u32) -> bool) -> GrayImage {
    GrayImage::from_fn(side, side, |x, y| Luma([u8::from(test(x, y))]))
}

/// Averages a ring of pixels into a smooth ring of fewer points.
fn smoothed(ring: &[[f32; 2]], width: f32) -> Vec<[f32; 2]> {
    let step = ((width * POINT_PITCH) as usize).max(1);
    let mean = |start: usize| {
        [0, 1].map(|axis| (start..start + step).map(|i| ring[i % ring.len()][axis]).sum::<f32>() / step as f32)
    };
    (0..ring.len()).step_by(step).map(mean).collect()
}

/// Returns one firm line all around the ring, and for each side a light line that runs past its corners.
fn outline_strokes(ring: &[[f32; 2]], width: f32, seed: u32) -> Vec<BrushPath> {
    let count = ring.len();
    let arc = |from: usize, length: usize| (from..=from + length).map(|i| ring[i % count]).collect::<Vec<_>>();
    let firm = Lead { width, seed, ..FIRM };
    let mut lines = vec![BrushPath { points: arc(count / 8, count + OVERLAP), lead: firm }];
    let light =
        |i: usize| Lead { width: width * LIGHT.width, seed: seed.wrapping_add(LIGHT.seed + i as u32 * 16), ..LIGHT };
    let corners = corners(ring);
    if corners.is_empty() {
        lines.push(BrushPath { points: arc(count / 2, count + count / 5), lead: light(0) });
    }
    for (i, &from) in corners.iter().enumerate() {
        let length = (corners[(i + 1) % corners.len()] + count - from - 1) % count + 1;
        if length >= MIN_SIDE_POINTS {
            let mut points = arc(from + 2, length - 4);
            // Each turn extends the last point and reverses the line, so both ends get an overshoot.
            for end in 0..2 {
                let overshoot = width * (1.0 + FURTHER_OVERSHOOT * random(seed, i as i32, end));
                let [tip, before] = [points[points.len() - 1], points[points.len() - 4]];
                let run = (tip[0] - before[0]).hypot(tip[1] - before[1]).max(1e-3);
                points.push([0, 1].map(|axis| tip[axis] + (tip[axis] - before[axis]) / run * overshoot));
                points.reverse();
            }
            lines.push(BrushPath { points, lead: light(i) });
        }
    }
    lines
}

/// Returns the indexes of the points where the ring turns sharply.
fn corners(ring: &[[f32; 2]]) -> Vec<usize> {
    let count = ring.len();
    // This is the cosine of the turn at a point. Adding multiples of `count` keeps an index from going negative.
    let straightness = |i: usize| {
        let [a, b, c] = [i + CORNER_REACH * (count - 1), i, i + CORNER_REACH].map(|at| ring[at % count]);
        let (u, v) = ([b[0] - a[0], b[1] - a[1]], [c[0] - b[0], c[1] - b[1]]);
        (u[0] * v[0] + u[1] * v[1]) / (u[0].hypot(u[1]) * v[0].hypot(v[1])).max(1e-6)
    };
    let is_sharpest = |i: usize| {
        (1..=CORNER_REACH).all(|offset| {
            straightness(i) < straightness(i + offset)
                && straightness(i) <= straightness(i + CORNER_REACH * count - offset)
        })
    };
    (0..count).filter(|&i| straightness(i) < STRAIGHT && is_sharpest(i)).collect()
}
