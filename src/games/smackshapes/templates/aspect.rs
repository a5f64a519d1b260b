//! The ways in which an action names cards.

pub const ACTION_PLACEHOLDERS: [&str; 4] = ["color", "shape", "number", "amount"];

/// A way to name cards.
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

/// A color, shape or number that an action speaks of.
pub type Named = (Aspect, usize);
