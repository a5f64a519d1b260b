//! Reads the size that an SVG states for itself.

use std::str::FromStr;

use roxmltree::Node;
use svgtypes::{Length, LengthUnit, Transform, ViewBox};

use crate::draw::units::{MM_PER_INCH, POINTS_PER_MM, Size};

const PIXELS_PER_INCH: f32 = 96.0;
const POINTS_PER_PICA: f32 = 12.0;

#[derive(Clone, Copy)]
pub enum StatedSize {
    /// The size is in millimeters, centimeters or inches, which only a designer who means them would choose.
    Measured(Size),
    /// The size is in points, which some programs write for any drawing.
    Points(Size),
    Pixels([f32; 2]),
}

fn length(root: Node, name: &str) -> Option<Length> {
    Length::from_str(root.attribute(name)?.trim()).ok().filter(|length| length.number > 0.0)
}

fn millimeters(length: Length) -> Option<f32> {
    let unit = match length.unit {
        LengthUnit::Mm => 1.0,
        LengthUnit::Cm => 10.0,
        LengthUnit::In => MM_PER_INCH,
        LengthUnit::Pt => 1.0 / POINTS_PER_MM,
        LengthUnit::Pc => POINTS_PER_PICA / POINTS_PER_MM,
        _ => return None,
    };
    Some(length.number as f32 * unit)
}

/// Returns `None` if the size is in pixels, or is not stated.
pub fn size_on_paper(root: Node) -> Option<StatedSize> {
    let (width, height) = (length(root, "width")?, length(root, "height")?);
    let size = Size::mm(millimeters(width)?, millimeters(height)?);
    Some(if width.unit == LengthUnit::Pt { StatedSize::Points(size) } else { StatedSize::Measured(size) })
}

/// Returns how many pixels of the page one of an element's own units takes, or 1 if that cannot be computed.
pub fn pixels_per_unit(node: Node) -> f32 {
    let root = node.document().root_element();
    let page_scale = length(root, "width").filter(|width| width.unit != LengthUnit::Percent).and_then(|width| {
        let pixels = millimeters(width).map_or(width.number as f32, |width| width / MM_PER_INCH * PIXELS_PER_INCH);
        Some(pixels / ViewBox::from_str(root.attribute("viewBox")?).ok()?.w as f32)
    });
    let transforms = node.ancestors().filter_map(|node| Transform::from_str(node.attribute("transform")?).ok());
    // The root of a transform's determinant is its average scale.
    let scale: f32 = transforms.map(|Transform { a, b, c, d, .. }| (a * d - b * c).abs().sqrt() as f32).product();
    Some(scale * page_scale.unwrap_or(1.0)).filter(|scale| scale.is_normal()).unwrap_or(1.0)
}
