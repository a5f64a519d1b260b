//! Helpers for the affine transforms that move, turn and mirror items.

use tiny_skia::Transform;

use super::units::{Point, Rect, Size};

/// Turns clockwise about the origin, then moves the origin to `center`.
pub fn turned_at(center: Point, degrees: f32) -> Transform {
    // Quarter turns are exact, so that the turned back of a card keeps its exact size.
    let exact = |value: f32| if degrees % 90.0 == 0.0 { value.round() } else { value };
    let (sin, cos) = degrees.to_radians().sin_cos();
    Transform::from_row(exact(cos), exact(sin), -exact(sin), exact(cos), center.x.0, center.y.0)
}

/// Turns clockwise about a point that stays where it is.
pub fn turned_about(center: Point, degrees: f32) -> Transform {
    turned_at(center, degrees).pre_translate(-center.x.0, -center.y.0)
}

/// Turns something of this size about its middle, and moves the middle to `center`.
pub fn centered_at(size: Size, center: Point, degrees: f32) -> Transform {
    let middle = size.rect().center();
    turned_at(center, degrees).pre_translate(-middle.x.0, -middle.y.0)
}

/// Applies a transform to a point.
pub fn mapped(transform: Transform, point: Point) -> Point {
    let mut point = tiny_skia::Point::from_xy(point.x.0, point.y.0);
    transform.map_point(&mut point);
    Point::mm(point.x, point.y)
}

/// Returns the upright bounding box of a transformed rectangle.
pub fn mapped_bounds(transform: Transform, rect: Rect) -> Rect {
    Rect::enclosing(rect.corners().map(|corner| mapped(transform, corner)))
}

/// Returns the factor by which a transform scales a horizontal length.
pub fn magnification(transform: Transform) -> f32 {
    transform.get_scale().0
}
