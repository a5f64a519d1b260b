//! Lengths and places on paper. The origin is the top left corner, and y points down.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

pub const MM_PER_INCH: f32 = 25.4;
pub const POINTS_PER_MM: f32 = 72.0 / MM_PER_INCH;

pub const POKER: Size = Size::mm(63.5, 88.9);

/// A length in millimeters.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Mm(pub f32);

impl Mm {
    pub const ZERO: Mm = Mm(0.0);

    pub fn min(self, other: Mm) -> Mm {
        Mm(self.0.min(other.0))
    }

    pub fn max(self, other: Mm) -> Mm {
        Mm(self.0.max(other.0))
    }
}

impl std::iter::Sum for Mm {
    fn sum<I: Iterator<Item = Mm>>(lengths: I) -> Mm {
        lengths.fold(Mm::ZERO, |sum, length| sum + length)
    }
}

impl fmt::Display for Mm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} mm", (self.0 * 100.0).round() / 100.0)
    }
}

impl Add for Mm {
    type Output = Mm;
    fn add(self, other: Mm) -> Mm {
        Mm(self.0 + other.0)
    }
}

impl AddAssign for Mm {
    fn add_assign(&mut self, other: Mm) {
        self.0 += other.0;
    }
}

impl Sub for Mm {
    type Output = Mm;
    fn sub(self, other: Mm) -> Mm {
        Mm(self.0 - other.0)
    }
}

impl Neg for Mm {
    type Output = Mm;
    fn neg(self) -> Mm {
        Mm(-self.0)
    }
}

impl Mul<f32> for Mm {
    type Output = Mm;
    fn mul(self, factor: f32) -> Mm {
        Mm(self.0 * factor)
    }
}

impl Div<f32> for Mm {
    type Output = Mm;
    fn div(self, divisor: f32) -> Mm {
        Mm(self.0 / divisor)
    }
}

impl Div for Mm {
    type Output = f32;
    fn div(self, other: Mm) -> f32 {
        self.0 / other.0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: Mm,
    pub y: Mm,
}

impl Point {
    pub const fn new(x: Mm, y: Mm) -> Point {
        Point { x, y }
    }

    pub const fn mm(x: f32, y: f32) -> Point {
        Point::new(Mm(x), Mm(y))
    }

    /// Moves the point right and down, by millimeters.
    pub fn shifted(self, right: f32, down: f32) -> Point {
        self + Point::mm(right, down)
    }

    pub fn length(self) -> Mm {
        Mm(self.x.0.hypot(self.y.0))
    }

    /// Turns the point clockwise about the origin.
    pub fn turned(self, degrees: f32) -> Point {
        let (sin, cos) = degrees.to_radians().sin_cos();
        Point::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }

    /// Returns the point that lies `share` of the way to `other`.
    pub fn toward(self, other: Point, share: f32) -> Point {
        self + (other - self) * share
    }
}

impl Add for Point {
    type Output = Point;
    fn add(self, other: Point) -> Point {
        Point::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;
    fn sub(self, other: Point) -> Point {
        Point::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Point;
    fn mul(self, factor: f32) -> Point {
        Point::new(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    pub width: Mm,
    pub height: Mm,
}

impl Size {
    pub const fn new(width: Mm, height: Mm) -> Size {
        Size { width, height }
    }

    pub const fn mm(width: f32, height: f32) -> Size {
        Size::new(Mm(width), Mm(height))
    }

    /// Returns a rectangle of this size at the origin.
    pub fn rect(self) -> Rect {
        Rect::new(Point::default(), self)
    }

    /// Returns the highest density, in pixels per millimeter, at which this size has at most `pixels` pixels.
    pub fn density_within(self, pixels: f32) -> f32 {
        (pixels / (self.width.0 * self.height.0)).sqrt()
    }

    pub fn is_near(self, other: Size, tolerance: Mm) -> bool {
        (self.width - other.width).0.abs().max((self.height - other.height).0.abs()) <= tolerance.0
    }

    /// Swaps the width and the height.
    pub fn sideways(self) -> Size {
        Size::new(self.height, self.width)
    }

    /// Returns the largest scale at which this size fits in `room`.
    pub fn scale_to_fit(self, room: Size) -> f32 {
        (room.width / self.width).min(room.height / self.height)
    }
}

impl Mul<f32> for Size {
    type Output = Size;
    fn mul(self, factor: f32) -> Size {
        Size::new(self.width * factor, self.height * factor)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let width = (self.width.0 * 100.0).round() / 100.0;
        write!(f, "{width} × {}", self.height)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub left: Mm,
    pub top: Mm,
    pub right: Mm,
    pub bottom: Mm,
}

impl Rect {
    /// Edges that differ by less than this are equal but for rounding.
    pub const ROUNDING: Mm = Mm(0.002);

    pub fn new(corner: Point, size: Size) -> Rect {
        Rect { left: corner.x, top: corner.y, right: corner.x + size.width, bottom: corner.y + size.height }
    }

    pub const fn mm(left: f32, top: f32, width: f32, height: f32) -> Rect {
        Rect { left: Mm(left), top: Mm(top), right: Mm(left + width), bottom: Mm(top + height) }
    }

    pub fn around(center: Point, size: Size) -> Rect {
        Rect::new(center - size.rect().center(), size)
    }

    /// Returns the smallest rectangle that holds the points, or an empty one at the origin if there are none.
    pub fn enclosing(points: impl IntoIterator<Item = Point>) -> Rect {
        points.into_iter().map(|point| Rect::new(point, Size::default())).reduce(Rect::union).unwrap_or_default()
    }

    pub fn moved(self, by: Point) -> Rect {
        Rect::new(self.at(0.0, 0.0) + by, self.size())
    }

    pub fn width(self) -> Mm {
        self.right - self.left
    }

    pub fn height(self) -> Mm {
        self.bottom - self.top
    }

    pub fn size(self) -> Size {
        Size::new(self.width(), self.height())
    }

    pub fn center(self) -> Point {
        self.at(0.5, 0.5)
    }

    /// Returns the point at these fractions of the width and the height.
    pub fn at(self, across: f32, down: f32) -> Point {
        Point::new(self.left + self.width() * across, self.top + self.height() * down)
    }

    /// Returns the corners, clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        [self.at(0.0, 0.0), self.at(1.0, 0.0), self.at(1.0, 1.0), self.at(0.0, 1.0)]
    }

    /// Shrinks the rectangle on every side. A negative length grows it.
    pub fn inset(self, by: Mm) -> Rect {
        Rect { left: self.left + by, top: self.top + by, right: self.right - by, bottom: self.bottom - by }
    }

    pub fn union(self, other: Rect) -> Rect {
        Rect {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Returns the overlap. Where there is none, the width or the height is negative.
    pub fn intersection(self, other: Rect) -> Rect {
        Rect {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// Whether `other` lies inside, give or take rounding.
    pub fn contains(self, other: Rect) -> bool {
        let room = self.inset(-Rect::ROUNDING);
        room.left <= other.left && room.top <= other.top && room.right >= other.right && room.bottom >= other.bottom
    }
}

/// Print shops may cut this far off, so text and other content should keep this distance from the edge.
pub const SAFE_INSET: Mm = Mm(3.175);

/// Returns the area where a card's content is safe from the cut.
pub fn safe_zone(card: Size) -> Rect {
    /// On cards far smaller than any shop's, the full zone would leave no room, so it shrinks.
    const SMALLEST_FULL_SCALE: f32 = 0.6;
    let scale = POKER.scale_to_fit(card).max(POKER.sideways().scale_to_fit(card));
    card.rect().inset(SAFE_INSET * (scale / SMALLEST_FULL_SCALE).min(1.0).powi(2))
}
