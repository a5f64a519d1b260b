//! Fits a written gradient to a box, by the rules of CSS.

use std::f32::consts::SQRT_2;

use tiny_skia::Transform;

use super::read::coloring::{GradientGeometry, RadialSize, WrittenGradient};
use super::read::parse::Length;
use crate::draw::gradient::{Gradient, GradientKind, Stop};
use crate::draw::transform::turned_at;
use crate::draw::units::{Mm, Point, Rect, Size};

/// A gradient needs some length to have a direction.
const MIN_LENGTH: Mm = Mm(0.01);

/// Returns the gradient that fills `rect`. `scale` multiplies the layout's fixed lengths.
pub fn gradient_in(written: &WrittenGradient, rect: Rect, scale: f32) -> Gradient {
    let (kind, (transform, length)) = match written.geometry {
        GradientGeometry::Angle(degrees) => (GradientKind::Linear, gradient_line(degrees, rect)),
        GradientGeometry::Toward([across, down]) => {
            // Toward a corner, the middle color runs through the two corners beside it.
            let x = rect.height().max(MIN_LENGTH) * across;
            let y = rect.width().max(MIN_LENGTH) * down;
            (GradientKind::Linear, gradient_line(x.0.atan2(-y.0).to_degrees(), rect))
        }
        GradientGeometry::Radial { is_circle, size, center: [x, y] } => {
            let center =
                rect.at(0.0, 0.0) + Point::new(x.resolve(rect.width(), scale), y.resolve(rect.height(), scale));
            let Size { width, height } = radii(size, is_circle, center, rect, scale);
            let (width, height) = (width.max(MIN_LENGTH), height.max(MIN_LENGTH));
            (GradientKind::Radial, (turned_at(center, 0.0).pre_scale(width.0, height.0), width))
        }
    };
    let positions: Vec<Option<Length>> = written.stops.iter().map(|(_, position)| *position).collect();
    let stops = written.stops.iter().zip(stop_offsets(&positions, length, scale));
    let stops: Vec<Stop> =
        stops.map(|((color, _), offset)| Stop { offset, color: color.rgb, opacity: color.opacity }).collect();
    Gradient::new(kind, transform, &stops)
}

/// Returns the transform and the length of a linear gradient's line. The line runs through the middle of the box, and
/// its ends are level with the box's corners.
fn gradient_line(degrees: f32, rect: Rect) -> (Transform, Mm) {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let length = (rect.width() * sin.abs() + rect.height() * cos.abs()).max(MIN_LENGTH);
    // CSS counts its angles from straight up.
    (turned_at(rect.center(), degrees - 90.0).pre_scale(length.0, length.0).pre_translate(-0.5, 0.0), length)
}

/// Returns the horizontal and the vertical radius of a radial gradient.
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

/// Returns each stop's offset as a share of `length`. No stop lies before an earlier one, and stops without a position
/// are spread evenly.
fn stop_offsets(positions: &[Option<Length>], length: Mm, scale: f32) -> Vec<f32> {
    let mut stop_offsets: Vec<f32> = Vec::new();
    for (index, position) in positions.iter().enumerate() {
        let offset = match position {
            Some(position) => position.resolve(length, scale) / length,
            None if index == 0 => 0.0,
            None if index == positions.len() - 1 => 1.0,
            None => continue,
        };
        let before = stop_offsets.last().copied().unwrap_or(0.0);
        let offset = offset.max(before);
        // The stops that were skipped above divide the way from `before` to `offset` into equal steps.
        let steps = index + 1 - stop_offsets.len();
        stop_offsets.extend((1..steps).map(|step| before + (offset - before) * step as f32 / steps as f32));
        stop_offsets.push(offset);
    }
    stop_offsets
}
