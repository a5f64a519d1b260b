//! A tuck box, flat: a glue flap, the back, a side, the front and the other side, with a
//! lid above and below the back.

use crate::draw::strokes::{arc, closed};
use crate::draw::units::{Mm, Point, Rect, Size};

/// The box is this much larger than the stack of cards, in each dimension.
const CLEARANCE: Mm = Mm(2.0);
const MIN_DEPTH: Mm = Mm(8.0);
/// Glue and dust flaps are this share of the depth, within these limits.
const FLAP_SHARE: f32 = 0.6;
const FLAP_LIMITS: [Mm; 2] = [Mm(7.0), Mm(15.0)];
/// The tuck is its shortest length plus this share of the depth, up to its longest.
const TUCK_SHARE: f32 = 0.3;
const TUCK_LIMITS: [Mm; 2] = [Mm(8.0), Mm(18.0)];
/// The radius of the tuck's corners, as a share of the tuck's length.
const TUCK_RADIUS: f32 = 0.8;
/// A dust flap narrows by this many millimeters on each side.
const TAPER: f32 = 1.5;
/// The radius of the thumb notch, as a share of the front's width.
const NOTCH_RADIUS: f32 = 0.11;

/// The geometry of an unfolded box.
pub struct Net {
    /// The size of the front and of the back.
    pub panel: Size,
    pub back: Rect,
    pub front: Rect,
    pub sides: [Rect; 2],
    depth: Mm,
    flap: Mm,
    tuck: Mm,
}

impl Net {
    /// Returns the size of the front of a box for such cards.
    pub fn panel(card: Size) -> Size {
        Size::new(card.width + CLEARANCE, card.height + CLEARANCE)
    }

    /// Returns the net of a box for cards of this size, in a stack of this height.
    pub fn new(card: Size, stack: Mm) -> Net {
        let panel = Net::panel(card);
        let depth = (stack + CLEARANCE).max(MIN_DEPTH);
        let flap = (depth * FLAP_SHARE).max(FLAP_LIMITS[0]).min(FLAP_LIMITS[1]);
        let tuck = (TUCK_LIMITS[0] + depth * TUCK_SHARE).min(TUCK_LIMITS[1]);
        let next = |after: Rect, width: Mm| Rect { left: after.right, right: after.right + width, ..after };
        let back = Rect::new(Point::new(flap, tuck + depth), panel);
        let side = next(back, depth);
        let front = next(side, panel.width);
        Net { panel, back, front, sides: [side, next(front, depth)], depth, flap, tuck }
    }

    /// Returns the cut along the top, from left to right. The bottom is its mirror image, without the notch.
    fn top_edge(&self, has_notch: bool) -> Vec<Point> {
        let top = self.back.top;
        let radius = self.tuck * TUCK_RADIUS;
        let mut edge = vec![Point::new(Mm::ZERO, top + self.flap * 0.5), self.back.at(0.0, 0.0)];
        edge.extend(arc(Point::new(self.back.left + radius, radius), radius, 180.0, 270.0));
        edge.extend(arc(Point::new(self.back.right - radius, radius), radius, 270.0, 360.0));
        for (index, side) in self.sides.iter().enumerate() {
            let (left, right) = (side.at(0.0, 0.0), side.at(1.0, 0.0));
            edge.extend([left, left.shifted(TAPER, -self.flap.0), right.shifted(-TAPER, -self.flap.0), right]);
            if index == 0 && has_notch {
                edge.extend(arc(self.front.at(0.5, 0.0), self.front.width() * NOTCH_RADIUS, 180.0, 0.0));
            }
        }
        edge
    }

    fn mirrored(&self, point: Point) -> Point {
        Point::new(point.x, self.back.top + self.back.bottom - point.y)
    }

    pub fn outline(&self) -> Vec<Point> {
        let bottom = self.top_edge(false).into_iter().rev().map(|point| self.mirrored(point));
        closed(self.top_edge(true).into_iter().chain(bottom).collect::<Vec<_>>())
    }

    pub fn folds(&self) -> Vec<[Point; 2]> {
        let verticals =
            [self.back, self.sides[0], self.front, self.sides[1]].map(|panel| [panel.at(0.0, 0.0), panel.at(0.0, 1.0)]);
        let tops =
            [self.lid(), self.back, self.sides[0], self.sides[1]].map(|panel| [panel.at(0.0, 0.0), panel.at(1.0, 0.0)]);
        [verticals, tops, tops.map(|fold| fold.map(|point| self.mirrored(point)))].concat()
    }

    pub fn size(&self) -> Size {
        Size::new(self.sides[1].right, self.back.top + self.back.bottom)
    }

    pub fn floor(&self) -> Rect {
        Rect::around(self.mirrored(self.lid().center()), self.lid().size())
    }

    pub fn lid(&self) -> Rect {
        Rect { top: self.back.top - self.depth, bottom: self.back.top, ..self.back }
    }
}
