//! The paper, and how cards are to lie on it.

use crate::base::choice::Choice;
use crate::draw::units::{Mm, Point, Rect, Size};

/// How a sheet shows where to cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Marks {
    /// Short lines beside the cards.
    Crop,
    /// A small cross on each corner.
    Cross,
    /// A thin line around each card.
    Outline,
    /// No marks.
    None,
}

impl Choice for Marks {
    const ALL: &[(Marks, &str, &str)] = &[
        (Marks::Crop, "crop", "Short lines around the cards, never on them"),
        (Marks::Cross, "cross", "A small cross on each corner, which survives the first cut"),
        (Marks::Outline, "outline", "A thin line around each card, for scissors"),
        (Marks::None, "none", "No marks"),
    ];
}

/// How the cards' backs are printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backs {
    /// Fronts only.
    None,
    /// On the other side of each sheet.
    Duplex,
    /// Beside the fronts, to fold and glue.
    Fold,
}

impl Choice for Backs {
    const ALL: &[(Backs, &str, &str)] = &[
        (Backs::None, "none", "Fronts only"),
        (Backs::Duplex, "duplex", "Backs on the other side of each sheet"),
        (Backs::Fold, "fold", "Backs beside the fronts, to fold and glue"),
    ];
}

/// The edge that two-sided printing turns a sheet over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flip {
    /// The long edge.
    Long,
    /// The short edge.
    Short,
}

impl Choice for Flip {
    const ALL: &[(Flip, &str, &str)] =
        &[(Flip::Long, "long", "Over the long edge"), (Flip::Short, "short", "Over the short edge")];
}

impl Flip {
    /// Whether the sheet turns over top to bottom, rather than like a book's page.
    pub(crate) fn is_upside_down(self, paper: Size) -> bool {
        (self == Flip::Long) == (paper.width > paper.height)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct SheetSetup {
    pub paper: Size,
    pub card: Size,
    pub margin: Mm,
    pub gap: Mm,
    pub bleed: Mm,
    pub marks: Marks,
    pub backs: Backs,
    pub flip: Flip,
    /// Moves duplex backs right and down on their own page.
    pub back_offset: Point,
}

impl SheetSetup {
    pub fn printable(&self) -> Rect {
        self.paper.rect().inset(self.margin)
    }

    /// A card with its bleed.
    pub fn cell(&self) -> Size {
        self.card.rect().inset(-self.bleed).size()
    }
}
