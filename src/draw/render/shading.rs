//! Fills an outline with a gradient.

use tiny_skia::{
    Color, FillRule, GradientStop, LinearGradient, Paint, Pixmap, Point, RadialGradient, SpreadMode, Transform,
};

use crate::draw::color::Rgb;
use crate::draw::gradient::{Gradient, GradientKind, Stop};
use crate::draw::outline::Outline;

pub fn fill_gradient(pixmap: &mut Pixmap, outline: &Outline, gradient: &Gradient, to_pixels: Transform) {
    let stop = |&Stop { offset, color: Rgb([r, g, b]), opacity }: &Stop| {
        GradientStop::new(offset, Color::from_rgba8(r, g, b, (opacity * 255.0).round() as u8))
    };
    let stops = gradient.stops.iter().map(stop).collect();
    let origin = Point::zero();
    let shader = match gradient.kind {
        GradientKind::Linear => {
            LinearGradient::new(origin, Point::from_xy(1.0, 0.0), stops, SpreadMode::Pad, gradient.transform)
        }
        GradientKind::Radial => {
            RadialGradient::new(origin, 0.0, origin, 1.0, stops, SpreadMode::Pad, gradient.transform)
        }
    };
    if let (Some(path), Some(shader)) = (outline.path(), shader) {
        pixmap.fill_path(path, &Paint { shader, ..Paint::default() }, FillRule::Winding, to_pixels, None);
    }
}
