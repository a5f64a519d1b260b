//! The paper, and how cards are to lie on it.

use tiny_skia::Transform;

use crate::base::choice::Choice;
use crate::draw::cut::Cut;
use crate::draw::trim::Trim;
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
    /// Three registration marks for a Silhouette cutting machine.
    Silhouette,
    /// Four such marks, for the machines that read four.
    Silhouette4,
}

impl Marks {
    pub(crate) fn is_for_machine(self) -> bool {
        matches!(self, Marks::Silhouette | Marks::Silhouette4)
    }
}

impl Choice for Marks {
    const ALL: &[(Marks, &str, &str)] = &[
        (Marks::Crop, "crop", "Short lines around the cards, never on them"),
        (Marks::Cross, "cross", "A small cross on each corner, which survives the first cut"),
        (Marks::Outline, "outline", "A thin line around each card, for scissors"),
        (Marks::Silhouette, "silhouette", "Three registration marks for a Silhouette cutting machine"),
        (Marks::Silhouette4, "silhouette4", "Four registration marks, for the Silhouette machines that read four"),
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

/// How discs and hexes lie on a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pack {
    /// As close as they go, for scissors or a punch.
    Nest,
    /// Along straight lines, for a ruler and a knife.
    Rows,
}

impl Choice for Pack {
    const ALL: &[(Pack, &str, &str)] = &[
        (Pack::Nest, "nest", "As close as they go, for scissors or a punch"),
        (Pack::Rows, "rows", "Along straight lines, for a ruler and a knife"),
    ];
}

/// Which sides of the pieces a file has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PrintedSides {
    /// The fronts, and the backs as [`Backs`] says.
    Both,
    /// The fronts alone.
    Fronts,
    /// The backs alone, with marks, each where it lies behind its front.
    Backs,
}

impl Choice for PrintedSides {
    const ALL: &[(PrintedSides, &str, &str)] = &[
        (PrintedSides::Both, "both", "The fronts, and the backs if they are asked for"),
        (PrintedSides::Fronts, "fronts", "The fronts alone"),
        (PrintedSides::Backs, "backs", "The backs alone, with marks"),
    ];
}

/// Where the backs lie on a sheet that is folded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fold {
    Beside,
    Below,
}

/// The settings that decide the geometry of a sheet.
#[derive(Clone, Copy, Debug)]
pub struct SheetSetup {
    pub paper: Size,
    pub margin: Mm,
    pub gap: Mm,
    pub bleed: Mm,
    pub marks: Marks,
    pub pack: Pack,
    /// Whether rectangles may lie on their side, if more then fit.
    pub may_turn: bool,
    pub backs: Backs,
    pub sides: PrintedSides,
    pub flip: Flip,
    /// Moves duplex backs right and down on their own page.
    pub back_offset: Point,
}

impl SheetSetup {
    /// Returns the area inside the margin.
    pub fn printable(&self) -> Rect {
        self.paper.rect().inset(self.margin)
    }

    pub fn prints_backs(&self) -> bool {
        self.sides == PrintedSides::Backs || (self.sides == PrintedSides::Both && self.backs != Backs::None)
    }

    /// Whether backs lie on the other side of the paper.
    pub fn has_backs_behind(&self) -> bool {
        self.backs == Backs::Duplex || self.sides == PrintedSides::Backs
    }

    /// Whether the file is for a printer that turns the paper over by itself.
    pub fn is_two_sided(&self) -> bool {
        self.backs == Backs::Duplex && self.sides == PrintedSides::Both
    }

    /// Whether straight cuts across the whole sheet separate the pieces.
    pub fn has_straight_cuts(&self, trim: &Trim) -> bool {
        self.pack == Pack::Rows || matches!(trim.cut, Cut::Rectangle | Cut::Triangle)
    }

    /// Whether backs mirror the fronts from top to bottom, and not from left to right.
    pub fn is_turned_upside_down(&self, fold: Option<Fold>) -> bool {
        match fold {
            Some(fold) => fold == Fold::Below,
            None => self.flip.is_upside_down(self.paper),
        }
    }

    /// Returns the transform from a position among the fronts to the position that ends up behind it.
    pub fn turned_over(&self, fold: Option<Fold>) -> Transform {
        let offset = if self.has_backs_behind() { self.back_offset } else { Point::default() };
        let mirror = match self.is_turned_upside_down(fold) {
            true => Transform::from_row(1.0, 0.0, 0.0, -1.0, 0.0, self.paper.height.0),
            false => Transform::from_row(-1.0, 0.0, 0.0, 1.0, self.paper.width.0, 0.0),
        };
        mirror.post_translate(offset.x.0, offset.y.0)
    }
}
