//! Finds what a line drawing encloses, even where its lines have gaps.

use image::{GrayImage, Luma};
use imageproc::contours::find_contours;
use imageproc::distance_transform::euclidean_squared_distance_transform;
use imageproc::region_labelling::{Connectivity, connected_components};
use tiny_skia::{FillRule, Mask, Path, Transform};

/// The drawing is worked on at this size, with clear room around it. All lengths here are pixels.
const SIDE: f32 = 200.0;
const ROOM: f32 = 20.0;
/// A gap of up to twice this is bridged.
const REACH: f64 = 15.0;
/// The area ends this far inside the outer edge of the lines, which hide its steps.
const TUCK: f64 = 2.0;

/// Where the distance to the set pixels of `mask` passes a test.
fn at_distance(mask: &GrayImage, test: impl Fn(f64) -> bool) -> GrayImage {
    let squares = euclidean_squared_distance_transform(mask);
    GrayImage::from_fn(mask.width(), mask.height(), |x, y| Luma([u8::from(test(squares.get_pixel(x, y)[0].sqrt()))]))
}

/// The area as an SVG path. `lines` lie in a square that starts at `corner`.
pub fn enclosed(lines: &Path, [left, top]: [f32; 2], side: f32) -> String {
    let (pixels, scale) = ((SIDE + 2.0 * ROOM) as u32, SIDE / side);
    let mut mask = Mask::new(pixels, pixels).expect("its size is not zero");
    let placed = Transform::from_translate(-left, -top).post_scale(scale, scale).post_translate(ROOM, ROOM);
    mask.fill_path(lines, FillRule::Winding, false, placed);
    let drawn = GrayImage::from_raw(pixels, pixels, mask.take()).expect("a mask has a byte for each pixel");

    // The outside is wherever a ball can roll from the picture's corner.
    let regions =
        connected_components(&at_distance(&drawn, |distance| distance > REACH), Connectivity::Four, Luma([0]));
    let is_outside = |x, y| regions.get_pixel(x, y) == regions.get_pixel(0, 0);
    let centers = GrayImage::from_fn(pixels, pixels, |x, y| Luma([u8::from(is_outside(x, y))]));
    let inside = at_distance(&centers, |distance| distance > REACH + TUCK);

    let mut path = String::new();
    for contour in find_contours::<u16>(&inside) {
        let unplaced = |pixel: u16, start: f32| (f32::from(pixel) + 0.5 - ROOM) / scale + start;
        let points =
            contour.points.iter().map(|point| format!("{:.0} {:.0} ", unplaced(point.x, left), unplaced(point.y, top)));
        path += &format!("M{}Z", points.collect::<String>());
    }
    path
}
