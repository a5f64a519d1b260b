//! Text that is set in one endless column, as slices that no page break may cut.

use std::sync::Arc;

use tiny_skia::Transform;

use crate::draw::color::Rgb;
use crate::draw::scene::{Group, Item};
use crate::draw::units::{Mm, Point, Rect};

/// The part of a column's width that something is set in.
#[derive(Clone, Copy, PartialEq)]
pub struct Measure {
    pub left: Mm,
    pub right: Mm,
    /// Lines start at the right.
    pub is_mirrored: bool,
}

impl Measure {
    pub fn width(self) -> Mm {
        self.right - self.left
    }

    pub fn rect(self, top: Mm, height: Mm) -> Rect {
        Rect { left: self.left, top, right: self.right, bottom: top + height }
    }

    /// Its first `width` in the direction of reading, and the rest.
    pub fn split(self, width: Mm) -> (Measure, Measure) {
        if self.is_mirrored {
            let cut = self.right - width;
            (Measure { left: cut, ..self }, Measure { right: cut, ..self })
        } else {
            let cut = self.left + width;
            (Measure { right: cut, ..self }, Measure { left: cut, ..self })
        }
    }

    pub fn inset(self, by: Mm) -> Measure {
        Measure { left: self.left + by, right: self.right - by, ..self }
    }
}

/// How strongly a slice holds on to the one above it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bond {
    #[default]
    None,
    /// A column ends here only if it would otherwise be left short.
    Weak,
    /// A column ends here only if it has no other place to end.
    Firm,
}

/// A tinted box behind some slices. Each column that they run through has its own share of it.
pub struct Backdrop {
    pub measure: Measure,
    pub tint: Rgb,
    /// A bar down the side where lines start, with its width.
    pub bar: Option<(Rgb, Mm)>,
    /// How far it reaches above and below its slices.
    pub padding: Mm,
}

#[derive(Clone, Default)]
pub struct Slice {
    /// They lie across the column, and from 0 down to `height`.
    pub items: Vec<Item>,
    pub height: Mm,
    /// The space above it, unless it starts a column.
    pub gap: Mm,
    pub bond: Bond,
    /// The outermost comes first.
    pub backdrops: Vec<Arc<Backdrop>>,
    /// A table's header, which is repeated above this slice if it starts a column.
    pub header: Option<Arc<Slice>>,
    /// The rank and the words of the heading that starts here.
    pub heading: Option<(usize, String)>,
}

impl Slice {
    pub fn new(items: Vec<Item>, height: Mm) -> Slice {
        Slice { items, height, ..Slice::default() }
    }

    /// The room that it needs above it at the top of a column.
    pub fn lead(&self) -> Mm {
        let header = self.header.as_ref().map_or(Mm::ZERO, |header| header.height + self.gap);
        self.backdrops.iter().fold(header, |lead, backdrop| lead + backdrop.padding)
    }
}

pub fn moved(items: Vec<Item>, by: Point) -> Item {
    Item::Group(Group { transform: Transform::from_translate(by.x.0, by.y.0), ..Group::of(items) })
}

#[derive(Default)]
pub struct Galley {
    pub slices: Vec<Slice>,
    /// The least gap and bond that the next slice gets.
    gap: Mm,
    bond: Bond,
}

impl Galley {
    pub fn of(slice: Slice) -> Galley {
        Galley { slices: vec![slice], ..Galley::default() }
    }

    /// Of two gaps that meet, the larger one is left.
    pub fn space(&mut self, gap: Mm) {
        self.gap = self.gap.max(gap);
    }

    pub fn hold(&mut self, bond: Bond) {
        self.bond = self.bond.max(bond);
    }

    pub fn push(&mut self, slice: Slice) {
        let (gap, bond) = (std::mem::take(&mut self.gap), std::mem::take(&mut self.bond));
        self.slices.push(Slice { gap: slice.gap.max(gap), bond: slice.bond.max(bond), ..slice });
    }

    pub fn append(&mut self, other: Galley) {
        other.slices.into_iter().for_each(|slice| self.push(slice));
        self.space(other.gap);
        self.hold(other.bond);
    }

    pub fn ends_with_heading(&self) -> bool {
        self.slices.last().is_some_and(|last| last.heading.is_some())
    }

    /// Binds all of its slices to one another at least so strongly.
    pub fn bound(mut self, bond: Bond) -> Galley {
        self.slices.iter_mut().skip(1).for_each(|slice| slice.bond = slice.bond.max(bond));
        self
    }

    /// Each slice's top, from that of the first.
    fn tops(&self) -> Vec<Mm> {
        let mut bottom = self.slices.first().map_or(Mm::ZERO, |first| -first.gap);
        let top = |slice: &Slice| {
            let top = bottom + slice.gap;
            bottom = top + slice.height;
            top
        };
        self.slices.iter().map(top).collect()
    }

    pub fn height(&self) -> Mm {
        self.tops().last().zip(self.slices.last()).map_or(Mm::ZERO, |(top, last)| *top + last.height)
    }

    /// All of it as one slice.
    pub fn into_slice(self) -> Slice {
        let (tops, height) = (self.tops(), self.height());
        let place = |(slice, top): (Slice, Mm)| moved(slice.items, Point::new(Mm::ZERO, top));
        Slice::new(self.slices.into_iter().zip(tops).map(place).collect(), height)
    }

    /// Puts galleys beside one another, each with the share of its spare height that lies above it.
    /// A column can end wherever that cuts through no slice of any of them.
    pub fn side_by_side(galleys: Vec<Galley>, valign: f32) -> Galley {
        let height = galleys.iter().map(Galley::height).fold(Mm::ZERO, Mm::max);
        let mut placed: Vec<(Mm, Slice)> = Vec::new();
        for galley in galleys {
            let above = (height - galley.height()) * valign;
            placed.extend(galley.tops().into_iter().map(|top| top + above).zip(galley.slices));
        }
        placed.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));
        let (mut joined, mut band_top, mut band_bottom) = (Galley::default(), Mm::ZERO, Mm::ZERO);
        for (top, slice) in placed {
            let bottom = top + slice.height;
            match joined.slices.last_mut().filter(|_| top + Rect::ROUNDING < band_bottom) {
                Some(band) => {
                    band.items.push(moved(slice.items, Point::new(Mm::ZERO, top - band_top)));
                    band.height = band.height.max(bottom - band_top);
                    band.bond = band.bond.max(slice.bond);
                }
                None => {
                    joined.slices.push(Slice { gap: top - band_bottom, ..slice });
                    band_top = top;
                }
            }
            band_bottom = band_bottom.max(bottom);
        }
        joined
    }
}
