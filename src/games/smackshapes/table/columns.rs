//! The columns of the game's table.

use crate::games::smackshapes::templates::Aspect;

/// The newest table format that this release reads.
pub const FORMAT: i64 = 2;
/// Format 2 added the columns after these. In format 1, a column of such a name is the designer's own.
pub const FORMAT_1_COLUMNS: usize = 14;

#[derive(Clone, Copy, PartialEq)]
pub enum GameColumn {
    Id,
    Set,
    Shape,
    Number,
    Color,
    Ranking,
    Slots,
    Action,
    Effect,
    ActionColor,
    ActionShape,
    ActionNumber,
    Amount,
    Format,
    ActionCards,
    ActionIcon,
}

/// The columns' names, in the order of `GameColumn`.
pub const HEADER: [&str; 16] = [
    "id",
    "set",
    "shape",
    "number",
    "color",
    "ranking",
    "slots",
    "action",
    "effect",
    "action color",
    "action shape",
    "action number",
    "amount",
    "format",
    "action cards",
    "action icon",
];

impl GameColumn {
    pub fn name(self) -> &'static str {
        HEADER[self as usize]
    }

    /// Returns the column that holds the color, shape or number that an action names.
    pub fn of_aspect(aspect: Aspect) -> GameColumn {
        [GameColumn::ActionColor, GameColumn::ActionShape, GameColumn::ActionNumber][aspect as usize]
    }
}
