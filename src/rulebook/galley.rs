//! A galley is typeset text in one endless column. It is made of slices, such as lines, and a column can end only
//! between two of them.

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

    /// Returns the first `width` of the measure in the direction of reading, and the rest.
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
    /// How far the box reaches above and below its slices.
    pub padding: Mm,
}

/// A horizontal strip of a galley that cannot be split, such as a line or a picture.
#[derive(Clone, Default)]
pub struct Slice {
    /// What the slice draws, with `x` measured from the column's left and `y` from the slice's top.
    pub items: Vec<Item>,
    pub height: Mm,
    /// The space above the slice, unless it starts a column.
    pub gap: Mm,
    pub bond: Bond,
    /// The boxes behind the slice, with the outermost first.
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

    /// Returns the room that the slice needs above it at the top of a column, for a repeated header and for padding.
    pub fn room_above(&self) -> Mm {
        let header = self.header.as_ref().map_or(Mm::ZERO, |header| header.height + self.gap);
        self.backdrops.iter().fold(header, |room_above, backdrop| room_above + backdrop.padding)
    }
}

/// Returns the items as one group, moved by an offset.
pub fn moved(items: Vec<Item>, by: Point) -> Item {
    Item::Group(Group { transform: Transform::from_translate(by.x.0, by.y.0), ..Group::of(items) })
}

/// Slices from top to bottom.
#[derive(Default)]
pub struct Galley {
    pub slices: Vec<Slice>,
    /// The next slice gets at least this gap.
    next_gap: Mm,
    /// The next slice gets at least this bond.
    next_bond: Bond,
}

impl Galley {
    pub fn of(slice: Slice) -> Galley {
        Galley { slices: vec![slice], ..Galley::default() }
    }

    /// Asks for a gap before the next slice. Where two gaps meet, only the larger one counts.
    pub fn add_gap(&mut self, gap: Mm) {
        self.next_gap = self.next_gap.max(gap);
    }

    /// Bonds the next slice to the last one at least this strongly.
    pub fn bond_next(&mut self, bond: Bond) {
        self.next_bond = self.next_bond.max(bond);
    }

    pub fn push(&mut self, slice: Slice) {
        let gap = std::mem::take(&mut self.next_gap);
        let bond = std::mem::take(&mut self.next_bond);
        self.slices.push(Slice { gap: slice.gap.max(gap), bond: slice.bond.max(bond), ..slice });
    }

    pub fn append(&mut self, other: Galley) {
        for slice in other.slices {
            self.push(slice);
        }
        self.add_gap(other.next_gap);
        self.bond_next(other.next_bond);
    }

    pub fn ends_with_heading(&self) -> bool {
        self.slices.last().is_some_and(|last| last.heading.is_some())
    }

    /// Bonds all the slices to one another at least this strongly.
    pub fn bonded(mut self, bond: Bond) -> Galley {
        for slice in self.slices.iter_mut().skip(1) {
            slice.bond = slice.bond.max(bond);
        }
        self
    }

    /// Returns the top of each slice, measured from the top of the first.
    fn tops(&self) -> Vec<Mm> {
        let mut bottom = self.slices.first().map_or(Mm::ZERO, |first| -first.gap);
        let mut tops = Vec::new();
        for slice in &self.slices {
            let top = bottom + slice.gap;
            bottom = top + slice.height;
            tops.push(top);
        }
        tops
    }

    pub fn height(&self) -> Mm {
        match (self.tops().last(), self.slices.last()) {
            (Some(&top), Some(last)) => top + last.height,
            _ => Mm::ZERO,
        }
    }

    /// Merges all the slices into one.
    pub fn into_slice(self) -> Slice {
        let tops = self.tops();
        let height = self.height();
        let place = |(slice, top): (Slice, Mm)| moved(slice.items, Point::new(Mm::ZERO, top));
        Slice::new(self.slices.into_iter().zip(tops).map(place).collect(), height)
    }

    /// Puts galleys beside one another. `valign` is the share of each one's spare height that lies above it. Slices
    /// that overlap vertically merge into one band, so a column can end wherever that cuts through no slice.
    pub fn side_by_side(galleys: Vec<Galley>, valign: f32) -> Galley {
        let height = galleys.iter().map(Galley::height).fold(Mm::ZERO, Mm::max);
        let mut placed: Vec<(Mm, Slice)> = Vec::new();
        for galley in galleys {
            let above = (height - galley.height()) * valign;
            placed.extend(galley.tops().into_iter().map(|top| top + above).zip(galley.slices));
        }
        placed.sort_by(|(a, _), (b, _)| a.0.total_cmp(&b.0));
        let mut joined = Galley::default();
        let (mut band_top, mut band_bottom) = (Mm::ZERO, Mm::ZERO);
        for (top, slice) in placed {
            let bottom = top + slice.height;
            match joined.slices.last_mut() {
                Some(band) if top + Rect::ROUNDING < band_bottom => {
                    band.items.push(moved(slice.items, Point::new(Mm::ZERO, top - band_top)));
                    band.height = band.height.max(bottom - band_top);
                    band.bond = band.bond.max(slice.bond);
                }
                _ => {
                    joined.slices.push(Slice { gap: top - band_bottom, ..slice });
                    band_top = top;
                }
            }
            band_bottom = band_bottom.max(bottom);
        }
        joined
    }
}
