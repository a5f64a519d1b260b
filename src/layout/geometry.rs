//! Turns the keys of a box into a rectangle.

use super::read::Values;
use super::read::parse::Length;
use crate::draw::units::{Mm, Rect, Size};

/// The keys of a box along one axis, in millimeters.
#[derive(Clone, Copy)]
pub struct Axis {
    /// The distance from the parent's left or top edge.
    pub start: Option<Mm>,
    /// The distance from the parent's right or bottom edge.
    pub end: Option<Mm>,
    /// The width or the height.
    pub extent: Option<Mm>,
}

impl Axis {
    pub fn margins(self) -> Mm {
        self.start.unwrap_or_default() + self.end.unwrap_or_default()
    }

    /// Returns the box's two edges in a parent that runs from `low` to `high`. If the box has only an extent, `share`
    /// of the spare room lies before it.
    pub fn within(self, low: Mm, high: Mm, share: f32) -> (Mm, Mm) {
        match (self.start, self.end, self.extent) {
            (start, end, None) => (low + start.unwrap_or_default(), high - end.unwrap_or_default()),
            (Some(start), _, Some(extent)) => (low + start, low + start + extent),
            (None, Some(end), Some(extent)) => (high - end - extent, high - end),
            (None, None, Some(extent)) => {
                let start = low + (high - low - extent) * share;
                (start, start + extent)
            }
        }
    }

    pub fn scaled(self, factor: f32) -> Axis {
        let [start, end, extent] =
            [self.start, self.end, self.extent].map(|length| length.map(|length| length * factor));
        Axis { start, end, extent }
    }
}

/// Returns the horizontal and the vertical axis of an element's box, in a parent of this size.
pub fn axes(values: &Values, parent: Size, scale: f32) -> [Axis; 2] {
    let axis = |lengths: [Option<Length>; 3], whole: Mm| {
        let [start, end, extent] = lengths.map(|length| length.map(|length| length.resolve(whole, scale)));
        Axis { start, end, extent }
    };
    [
        axis([values.left, values.right, values.width], parent.width),
        axis([values.top, values.bottom, values.height], parent.height),
    ]
}

pub fn rect_of((left, right): (Mm, Mm), (top, bottom): (Mm, Mm)) -> Rect {
    Rect { left, top, right, bottom }
}

/// Resolves a `gap` or a `padding` in a box of this size. An absent one is zero.
pub fn spacing(lengths: Option<[Length; 2]>, size: Size, scale: f32) -> Size {
    lengths
        .map(|[across, down]| Size::new(across.resolve(size.width, scale), down.resolve(size.height, scale)))
        .unwrap_or_default()
}

/// Returns the room inside an element's padding.
pub fn padded(rect: Rect, values: &Values, scale: f32) -> Rect {
    let padding = spacing(values.padding, rect.size(), scale);
    let inside = |whole: Mm, padding: Mm| (whole - padding * 2.0).max(Mm::ZERO);
    Rect::around(rect.center(), Size::new(inside(rect.width(), padding.width), inside(rect.height(), padding.height)))
}
