//! Finds what a line drawing encloses, even where its lines have gaps.

use image::{GrayImage, Luma};
use imageproc::contours::find_contours;
use imageproc::distance_transform::euclidean_squared_distance_transform;
use imageproc::region_labelling::{Connectivity, connected_components};
use tiny_skia::{FillRule, Mask, Path, Transform};

/// The drawing is worked on at this size, with clear room around it. All lengths here are pixels.
const SIDE: f32 = 200.0;
const MARGIN: f32 = 20.0;
/// A gap of up to twice this is bridged.
const BRIDGE_RADIUS: f64 = 15.0;
/// The area ends this far inside the outer edge of the lines, which hide its steps.
const INSET: f64 = 2.0;

/// Returns a mask of the pixels whose distance to the set pixels of `mask` passes a test.
fn at_distance(mask: &GrayImage, test: impl Fn(f64) -> bool) -> GrayImage {
    let squares = euclidean_squared_distance_transform(mask);
    GrayImage::from_fn(mask.width(), mask.height(), |x, y| Luma([u8::from(test(squares.get_pixel(x, y)[0].sqrt()))]))
}

/// Returns the enclosed area as an SVG path. `lines` lie in the square with this top left corner and this `side`.
pub fn enclosed(lines: &Path, [left, top]: [f32; 2], side: f32) -> String {
    let pixels = (SIDE + 2.0 * MARGIN) as u32;
    let scale = SIDE / side;
    let mut mask = Mask::new(pixels, pixels).expect("its size is not zero");
    let to_pixels = Transform::from_translate(-left, -top).post_scale(scale, scale).post_translate(MARGIN, MARGIN);
    mask.fill_path(lines, FillRule::Winding, false, to_pixels);
    let drawn = GrayImage::from_raw(pixels, pixels, mask.take()).expect("a mask has a byte for each pixel");

    // The outside is wherever a ball can roll from the picture's corner.
    let regions =
        connected_components(&at_distance(&drawn, |distance| distance > BRIDGE_RADIUS), Connectivity::Four, Luma([0]));
    let is_outside = |x, y| regions.get_pixel(x, y) == regions.get_pixel(0, 0);
    let centers = GrayImage::from_fn(pixels, pixels, |x, y| Luma([u8::from(is_outside(x, y))]));
    let inside = at_distance(&centers, |distance| distance > BRIDGE_RADIUS + INSET);

    let mut path = String::new();
    for contour in find_contours::<u16>(&inside) {
        let from_pixels = |pixel: u16, start: f32| (f32::from(pixel) + 0.5 - MARGIN) / scale + start;
        let points = contour
            .points
            .iter()
            .map(|point| format!("{:.0} {:.0} ", from_pixels(point.x, left), from_pixels(point.y, top)));
        path += &format!("M{}Z", points.collect::<String>());
    }
    path
}
