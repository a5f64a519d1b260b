//! The ways in which an action names cards: by color, by shape or by number.

/// The placeholders that an action's text may have. The first three are in the order of `Aspect`.
pub const ACTION_PLACEHOLDERS: [&str; 4] = ["color", "shape", "number", "amount"];

/// A property of a card by which an action can name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aspect {
    Color,
    Shape,
    Number,
}

impl Aspect {
    pub const ALL: [Aspect; 3] = [Aspect::Color, Aspect::Shape, Aspect::Number];

    pub fn name(self) -> &'static str {
        ACTION_PLACEHOLDERS[self as usize]
    }
}

/// A color, shape or number. The value is an index for a color or shape, and otherwise the number itself.
pub type AspectValue = (Aspect, usize);
