//! Removes the paper around a drawing that was saved without transparency.

use image::{GrayImage, Luma};
use imageproc::distance_transform::{Norm, distance_transform};
use imageproc::region_labelling::{Connectivity, connected_components};
use tiny_skia::Pixmap;

use super::resample;

/// This many pixels on a side are enough for a shape at 1200 dpi, and few enough to search quickly.
pub const WORKING_PIXELS: u32 = 1400;
/// After whitening, a pixel with a channel below this is ink.
const INK_THRESHOLD: u8 = 200;
/// A light shape covers more than one pixel in this many.
const MAX_PIXELS_PER_LIGHT: usize = 20;
const NEARLY_OPAQUE: u8 = 250;
/// Paper's weakest channel is at least this light, and at least this share of its strongest.
const MIN_PAPER_CHANNEL: f32 = 90.0;
const MIN_PAPER_CHANNEL_RATIO: f32 = 0.65;
/// A corner with less than this share of the lightest corner's light is covered by the drawing.
const DEEPEST_SHADOW: f32 = 0.55;
/// A pixel with this share of the paper's light is paper too.
const WHITE_FROM: f32 = 0.9;
/// The picture's side is this many times that of a corner where the paper is sampled.
const CORNERS_PER_SIDE: u32 = 16;
/// The picture's longer side is this many times the radius with which gaps in an outline are closed.
const GAPS_PER_SIDE: u32 = 80;
/// A patch that is this many times smaller than the largest is dirt.
const SPECKS_PER_DRAWING: usize = 200;
/// A cutout runs off the paper if it covers `LONG_TOUCH` of one edge, and stays `ROOM_BEYOND` of the picture away from
/// the opposite edge.
const LONG_TOUCH: f32 = 0.15;
const ROOM_BEYOND: f32 = 0.08;
/// A cutout's outermost pixels are partly clear.
const SOFT_RIM: u32 = 2;

/// Whether there is no transparency, apart from a soft outer edge.
pub fn has_background(bitmap: &Pixmap) -> bool {
    let (width, height) = (bitmap.width() as usize, bitmap.height() as usize);
    let mut inner_rows = bitmap.pixels().chunks(width).take(height - 1).skip(1);
    inner_rows.all(|row| row.iter().take(width - 1).skip(1).all(|pixel| pixel.alpha() > NEARLY_OPAQUE))
}

/// Whether at least two corners of the picture look like paper, even in dim or warm light.
pub fn is_on_paper(bitmap: &Pixmap) -> bool {
    let is_paper = |[r, g, b]: &[f32; 3]| {
        r.min(*g).min(*b) > MIN_PAPER_CHANNEL && r.min(*g).min(*b) > MIN_PAPER_CHANNEL_RATIO * r.max(*g).max(*b)
    };
    corner_colors(bitmap).iter().filter(|color| is_paper(color)).count() >= 2
}

/// Whether the picture is a light shape on a dark ground, as many free icons are.
pub fn is_light_on_dark(bitmap: &Pixmap) -> bool {
    let light = bitmap.data().chunks(4).filter(|pixel| darkest_channel(pixel) >= INK_THRESHOLD);
    !is_on_paper(bitmap) && light.count() * MAX_PIXELS_PER_LIGHT > bitmap.pixels().len()
}

/// Returns the paper's color at each corner: top left, top right, bottom left, bottom right.
fn corner_colors(bitmap: &Pixmap) -> [[f32; 3]; 4] {
    let (width, height) = (bitmap.width(), bitmap.height());
    let (across, down) = (width.div_ceil(CORNERS_PER_SIDE), height.div_ceil(CORNERS_PER_SIDE));
    [(0, 0), (width - across, 0), (0, height - down), (width - across, height - down)].map(|(left, top)| {
        let pixels = (top..top + down).flat_map(|y| (left..left + across).filter_map(move |x| bitmap.pixel(x, y)));
        let mut colors: Vec<[u8; 3]> = pixels.map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect();
        colors.sort_unstable_by_key(|color| color.iter().map(|&value| u32::from(value)).sum::<u32>());
        // The upper quartile of lightness passes over ink in the corner.
        colors[colors.len() * 3 / 4].map(f32::from)
    })
}

/// Divides out the paper's color and the light that fell on it, so that paper is white.
fn whiten(bitmap: &mut Pixmap) {
    let corners = corner_colors(bitmap);
    let lightest =
        corners.into_iter().max_by(|a, b| a.iter().sum::<f32>().total_cmp(&b.iter().sum())).unwrap_or([255.0; 3]);
    // A corner that the drawing runs into says nothing about the paper.
    let corners =
        corners.map(|corner| if (0..3).all(|i| corner[i] > DEEPEST_SHADOW * lightest[i]) { corner } else { lightest });
    let width = bitmap.width() as usize;
    let height = bitmap.height() as f32;
    for (y, row) in bitmap.data_mut().chunks_mut(width * 4).enumerate() {
        let down = y as f32 / height;
        let [left, right] =
            [0, 1].map(|side| [0, 1, 2].map(|i| corners[side][i] * (1.0 - down) + corners[side + 2][i] * down));
        for (x, pixel) in row.chunks_mut(4).enumerate() {
            for i in 0..3 {
                let paper = left[i] + (right[i] - left[i]) * x as f32 / width as f32;
                let unpainted = 255 - pixel[3];
                // Anything within a tenth of the paper is its grain.
                pixel[i] =
                    (f32::from(pixel[i].saturating_add(unpainted)) * 255.0 / (WHITE_FROM * paper.max(1.0))) as u8;
            }
            pixel[3] = 255;
        }
    }
}

fn darkest_channel(pixel: &[u8]) -> u8 {
    pixel[0].min(pixel[1]).min(pixel[2])
}

/// Makes the paper outside the drawing clear, and the paper inside it white.
pub fn cut_out(bitmap: Pixmap) -> Pixmap {
    let is_large = bitmap.width().max(bitmap.height()) > WORKING_PIXELS;
    let mut bitmap = if is_large { resample::to_longer_side(&bitmap, WORKING_PIXELS) } else { bitmap };
    whiten(&mut bitmap);
    // A hand-drawn outline has gaps, through which the outside must not leak in.
    let gap = (bitmap.width().max(bitmap.height()) / GAPS_PER_SIDE).max(1);
    let pad = gap + 2;
    let (width, height) = (bitmap.width(), bitmap.height());
    let mut ink = GrayImage::new(width + 2 * pad, height + 2 * pad);
    let positions = || (0..height).flat_map(|y| (0..width).map(move |x| (x + pad, y + pad)));
    for (pixel, (x, y)) in bitmap.data().chunks(4).zip(positions()) {
        ink.put_pixel(x, y, Luma([u8::from(darkest_channel(pixel) < INK_THRESHOLD)]));
    }
    let drawing = without_specks(&enclosed(&ink, gap as u8));
    let to_drawing = distance_transform(&drawing, Norm::LInf);
    for (pixel, (x, y)) in bitmap.data_mut().chunks_mut(4).zip(positions()) {
        // On the rim, the paper's white is taken out of the line's soft edge.
        let white = match to_drawing.get_pixel(x, y)[0] {
            0 => continue,
            1 | 2 => darkest_channel(pixel),
            _ => 255,
        };
        pixel.iter_mut().for_each(|value| *value = value.saturating_sub(white));
    }
    bitmap
}

/// Returns the ink with everything it encloses, once gaps of up to twice `gap` are closed.
fn enclosed(ink: &GrayImage, gap: u8) -> GrayImage {
    let mask = |test: &dyn Fn(u32, u32) -> bool| {
        GrayImage::from_fn(ink.width(), ink.height(), |x, y| Luma([u8::from(test(x, y))]))
    };
    let to_ink = distance_transform(ink, Norm::LInf);
    let regions = connected_components(&mask(&|x, y| to_ink.get_pixel(x, y)[0] > gap), Connectivity::Four, Luma([0]));
    let to_outside = distance_transform(&mask(&|x, y| regions.get_pixel(x, y) == regions.get_pixel(0, 0)), Norm::LInf);
    // One pixel more leaves the line's soft edge to the rim.
    mask(&|x, y| to_outside.get_pixel(x, y)[0] > gap + 1)
}

/// Drops dust and smudges: patches that are tiny beside the largest.
fn without_specks(mask: &GrayImage) -> GrayImage {
    // imageproc cannot label a single pixel.
    if mask.len() == 1 {
        return mask.clone();
    }
    let regions = connected_components(mask, Connectivity::Eight, Luma([0]));
    let mut areas = vec![0usize; regions.iter().max().map_or(1, |&last| last as usize + 1)];
    for &region in regions.iter().filter(|&&region| region > 0) {
        areas[region as usize] += 1;
    }
    let largest = areas.iter().copied().max().unwrap_or(0);
    GrayImage::from_fn(mask.width(), mask.height(), |x, y| {
        Luma([u8::from(areas[regions.get_pixel(x, y)[0] as usize] * SPECKS_PER_DRAWING > largest)])
    })
}

/// Leaves a silhouette in the alpha channel. Paper, and white painted on a mostly dark
/// shape, become holes.
pub fn keep_ink(bitmap: &mut Pixmap) {
    let count = |test: fn(&[u8]) -> bool| bitmap.data().chunks(4).filter(|pixel| pixel[3] > 127 && test(pixel)).count();
    let is_mostly_dark = count(|pixel| darkest_channel(pixel) < INK_THRESHOLD) * 2 > count(|_| true);
    if has_background(bitmap) && is_on_paper(bitmap) {
        whiten(bitmap);
    } else if has_background(bitmap) && is_light_on_dark(bitmap) {
        for pixel in bitmap.data_mut().chunks_mut(4) {
            pixel.fill(darkest_channel(pixel));
        }
        return;
    } else if !is_mostly_dark {
        return;
    }
    let is_ink = |pixel: &[u8]| pixel[3] - darkest_channel(pixel).min(pixel[3]) > 255 - INK_THRESHOLD;
    let ink = bitmap.data().chunks(4).map(|pixel| u8::from(is_ink(pixel))).collect();
    let Some(ink) = GrayImage::from_raw(bitmap.width(), bitmap.height(), ink) else { return };
    for (pixel, kept) in bitmap.data_mut().chunks_mut(4).zip(without_specks(&ink).iter()) {
        pixel.fill(kept * 255);
    }
}

/// Whether a cutout lies along one edge of its picture, and keeps clear of the opposite one.
/// A table or a shadow does that, and a drawing that was cropped closely does not.
pub fn runs_off_the_paper(cutout: &Pixmap) -> bool {
    let (width, height) = (cutout.width(), cutout.height());
    let is_drawn = |x, y| cutout.pixel(x, y).is_some_and(|pixel| pixel.alpha() > u8::MAX / 2);
    let in_row = |y| (0..width).filter(|&x| is_drawn(x, y)).count() as f32 / width as f32;
    let in_column = |x| (0..height).filter(|&y| is_drawn(x, y)).count() as f32 / height as f32;
    let runs_off = |covered: &dyn Fn(u32) -> f32, length: u32| {
        let rim = SOFT_RIM.min(length - 1);
        let room = (length as f32 * ROOM_BEYOND) as u32;
        [(rim, length - 1 - room), (length - 1 - rim, room)]
            .into_iter()
            .any(|(edge, beyond)| covered(edge) > LONG_TOUCH && covered(beyond) == 0.0)
    };
    runs_off(&in_row, height) || runs_off(&in_column, width)
}
