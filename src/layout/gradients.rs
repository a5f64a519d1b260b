//! Fits a written gradient to a box, by the rules of CSS.

use std::f32::consts::SQRT_2;

use tiny_skia::Transform;

use super::read::coloring::{Course, RadialSize, WrittenGradient};
use super::read::parse::Length;
use crate::draw::gradient::{Gradient, GradientKind, Stop};
use crate::draw::transform::turned_at;
use crate::draw::units::{Mm, Point, Rect, Size};

/// A gradient needs some length to have a direction.
const SHORTEST: Mm = Mm(0.01);

/// `scale` is that of the layout's lengths.
pub fn gradient_in(written: &WrittenGradient, rect: Rect, scale: f32) -> Gradient {
    let (kind, (transform, length)) = match written.course {
        Course::Angle(degrees) => (GradientKind::Linear, along(degrees, rect)),
        Course::Toward([across, down]) => {
            // Toward a corner, the middle color runs through the two corners beside it.
            let (x, y) = (rect.height().max(SHORTEST) * across, rect.width().max(SHORTEST) * down);
            (GradientKind::Linear, along(x.0.atan2(-y.0).to_degrees(), rect))
        }
        Course::Radial { is_circle, size, center: [x, y] } => {
            let center =
                rect.at(0.0, 0.0) + Point::new(x.resolve(rect.width(), scale), y.resolve(rect.height(), scale));
            let Size { width, height } = radii(size, is_circle, center, rect, scale);
            let (width, height) = (width.max(SHORTEST), height.max(SHORTEST));
            (GradientKind::Radial, (turned_at(center, 0.0).pre_scale(width.0, height.0), width))
        }
    };
    let positions: Vec<Option<Length>> = written.stops.iter().map(|(_, position)| *position).collect();
    let stops = written.stops.iter().zip(offsets(&positions, length, scale));
    let stops: Vec<Stop> =
        stops.map(|((color, _), offset)| Stop { offset, color: color.rgb, opacity: color.opacity }).collect();
    Gradient::new(kind, transform, &stops)
}

/// The transform and the length of a line through the middle, whose ends are level with the box's corners.
fn along(degrees: f32, rect: Rect) -> (Transform, Mm) {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let length = (rect.width() * sin.abs() + rect.height() * cos.abs()).max(SHORTEST);
    // CSS counts its angles from straight up.
    (turned_at(rect.center(), degrees - 90.0).pre_scale(length.0, length.0).pre_translate(-0.5, 0.0), length)
}

fn radii(size: RadialSize, is_circle: bool, center: Point, rect: Rect, scale: f32) -> Size {
    let (is_farthest, is_corner) = match size {
        RadialSize::Radii([across, down]) => {
            let width = across.resolve(rect.width(), scale);
            return Size::new(width, if is_circle { width } else { down.resolve(rect.height(), scale) });
        }
        RadialSize::Reaching { is_farthest, is_corner } => (is_farthest, is_corner),
    };
    let pick = |a: Mm, b: Mm| Mm(if is_farthest { a.0.abs().max(b.0.abs()) } else { a.0.abs().min(b.0.abs()) });
    let across = pick(center.x - rect.left, center.x - rect.right);
    let down = pick(center.y - rect.top, center.y - rect.bottom);
    if !is_circle {
        return Size::new(across, down) * if is_corner { SQRT_2 } else { 1.0 };
    }
    let radius = if is_corner { Point::new(across, down).length() } else { pick(across, down) };
    Size::new(radius, radius)
}

/// Each stop's share of `length`. None lies before an earlier one, and those without a position are spread evenly.
fn offsets(positions: &[Option<Length>], length: Mm, scale: f32) -> Vec<f32> {
    let mut offsets: Vec<f32> = Vec::new();
    for (index, position) in positions.iter().enumerate() {
        let offset = match position {
            Some(position) => position.resolve(length, scale) / length,
            None if index == 0 => 0.0,
            None if index == positions.len() - 1 => 1.0,
            None => continue,
        };
        let before = offsets.last().copied().unwrap_or(0.0);
        let (offset, steps) = (offset.max(before), index + 1 - offsets.len());
        offsets.extend((1..steps).map(|step| before + (offset - before) * step as f32 / steps as f32));
        offsets.push(offset);
    }
    offsets
}
