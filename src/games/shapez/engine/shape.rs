//! Shapes and their parts.

use super::cell::{COLOR, CRYSTAL, FILLED, FIRST_SPARE_COLOR, SOLID, SPARE_COLORS};
use super::pile;
use super::pile::CellPile;

/// The outline of a solid part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// `C`
    Circle,
    /// `R`
    Square,
    /// `S`
    Star,
    /// `W`, the windmill of shapez 1
    Diamond,
    /// `X`, a refined solid of Shapez 2, which paint leaves as it is
    RefinedX,
    /// `Y`, the other refined solid
    RefinedY,
}

impl Form {
    pub(crate) fn is_refined(self) -> bool {
        self as usize >= PLAIN_FORMS
    }
}

/// The color of a solid or a crystal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Color {
    /// `u`
    Uncolored,
    /// `r`
    Red,
    /// `g`
    Green,
    /// `b`
    Blue,
    /// `c`
    Cyan,
    /// `m`, in Shapez 2 only
    Magenta,
    /// `y`
    Yellow,
    /// `w`
    White,
    /// `p`, in shapez 1 only
    Purple,
    /// `k`, in Shapez 2 only
    Black,
}

/// How many forms are not refined. They come first in `Form`.
const PLAIN_FORMS: usize = 4;
pub(super) const FORMS: [Form; 6] =
    [Form::Circle, Form::Square, Form::Star, Form::Diamond, Form::RefinedX, Form::RefinedY];
pub(super) const COLORS: [Color; FIRST_SPARE_COLOR as usize] = {
    use Color::*;
    [Uncolored, Red, Green, Blue, Cyan, Magenta, Yellow, White, Purple, Black]
};

/// What fills one quadrant of one layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// An ordinary part, which sticks to the parts beside it.
    Solid(Form, Color),
    /// A crystal sticks like a solid, can hang from another crystal, and shatters rather than falls.
    Crystal(Color),
    /// A pin holds up what is on it, and sticks to nothing.
    Pin,
}

impl Part {
    /// Encodes the part as a byte, in the layout that `cell.rs` describes.
    pub(super) fn cell(self) -> u8 {
        match self {
            Part::Solid(form, color) if form.is_refined() => {
                let refined_index = (form as u8 - PLAIN_FORMS as u8) * FIRST_SPARE_COLOR + color as u8;
                FILLED
                    | SOLID
                    | (refined_index / SPARE_COLORS) << 4
                    | (FIRST_SPARE_COLOR + refined_index % SPARE_COLORS)
            }
            Part::Solid(form, color) => FILLED | SOLID | (form as u8) << 4 | color as u8,
            Part::Crystal(color) => FILLED | CRYSTAL | color as u8,
            Part::Pin => FILLED,
        }
    }

    /// Decodes a byte. Returns `None` for an empty cell.
    pub(super) fn from_cell(cell: u8) -> Option<Part> {
        let form = usize::from(cell >> 4 & 3);
        let color = usize::from(cell & COLOR);
        match (cell, COLORS.get(color)) {
            (0, _) => None,
            (FILLED, _) => Some(Part::Pin),
            (_, Some(&color)) if cell & SOLID == 0 => Some(Part::Crystal(color)),
            (_, Some(&color)) => Some(Part::Solid(FORMS[form], color)),
            (_, None) => {
                let refined_index = form * usize::from(SPARE_COLORS) + color - COLORS.len();
                Some(Part::Solid(
                    FORMS[PLAIN_FORMS + refined_index / COLORS.len()],
                    COLORS[refined_index % COLORS.len()],
                ))
            }
        }
    }
}

/// A quarter of a shape. Quadrants are numbered 0 to 3, clockwise from the top right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quadrant {
    /// 0, top right
    NorthEast,
    /// 1, bottom right
    SouthEast,
    /// 2, bottom left
    SouthWest,
    /// 3, top left
    NorthWest,
}

impl Quadrant {
    /// All four quadrants, in the order of a short code.
    pub const ALL: [Quadrant; 4] = [Quadrant::NorthEast, Quadrant::SouthEast, Quadrant::SouthWest, Quadrant::NorthWest];

    /// Returns the quadrants whose bits are set in `mask`.
    pub(crate) fn in_mask(mask: u8) -> impl Iterator<Item = Quadrant> {
        Quadrant::ALL.into_iter().filter(move |&quadrant| mask >> quadrant as u8 & 1 == 1)
    }
}

/// Parts of one layer that stick together, and so fall as one. A pin is a group by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Group {
    pub(crate) layer: usize,
    /// One bit for each quadrant that the group fills.
    pub(crate) mask: u8,
}

impl Group {
    /// Returns the group's layer; 0 is the bottom.
    pub fn layer(self) -> usize {
        self.layer
    }

    /// Returns the quadrants that the group fills.
    pub fn quadrants(self) -> impl Iterator<Item = Quadrant> {
        Quadrant::in_mask(self.mask)
    }
}

pub(super) const MAX_LAYERS: usize = 5;

/// Up to five layers of four quadrants. It displays as its short code, such as `CuCuRuRu:P-------`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Shape(
    /// The layers from the bottom up, with one byte for each quadrant.
    pub(super) [u32; MAX_LAYERS],
);

impl Shape {
    /// The shape with no parts, `--------`.
    pub const EMPTY: Shape = Shape([0; MAX_LAYERS]);

    /// Returns the number of layers, up to the highest part.
    pub fn layers(self) -> usize {
        self.0.iter().rposition(|&layer| layer != 0).map_or(0, |top| top + 1)
    }

    /// Returns the part in a quadrant of a layer, or `None` if there is none. Layer 0 is the bottom.
    pub fn part(self, layer: usize, quadrant: Quadrant) -> Option<Part> {
        Part::from_cell(self.0.get(layer)?.to_le_bytes()[quadrant as usize])
    }

    /// Returns every part with its layer and quadrant, from the bottom up.
    pub fn parts(self) -> impl Iterator<Item = (usize, Quadrant, Part)> {
        let of_layer = move |layer| {
            Quadrant::ALL.into_iter().filter_map(move |quadrant| Some((layer, quadrant, self.part(layer, quadrant)?)))
        };
        (0..MAX_LAYERS).flat_map(of_layer)
    }

    /// Returns the shape's groups, from the bottom up.
    pub fn groups(self) -> impl Iterator<Item = Group> {
        (0..MAX_LAYERS).flat_map(move |layer| pile::groups(self.0[layer]).map(move |mask| Group { layer, mask }))
    }

    /// Whether every part is supported, by the rules of Shapez 2.
    pub fn is_stable(self) -> bool {
        CellPile(self.0).unsupported() == 0
    }

    /// Returns the shape after a quarter turn clockwise.
    #[must_use]
    pub fn rotate_cw(self) -> Shape {
        self.turned(1)
    }

    /// Returns the shape after a quarter turn counterclockwise.
    #[must_use]
    pub fn rotate_ccw(self) -> Shape {
        self.turned(3)
    }

    /// Returns the shape after a half turn.
    #[must_use]
    pub fn rotate_180(self) -> Shape {
        self.turned(2)
    }

    /// Returns the shape after this many quarter turns clockwise.
    pub(super) fn turned(self, quarter_turns: u32) -> Shape {
        Shape(self.0.map(|layer| layer.rotate_left(8 * quarter_turns)))
    }
}
