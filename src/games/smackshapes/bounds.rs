//! The limits on the size of a game.

use std::ops::RangeInclusive;

pub const SHAPES: RangeInclusive<usize> = 2..=8;
pub const COLORS: RangeInclusive<usize> = 1..=12;
/// The numbers that a card may have.
pub const NUMBERS: RangeInclusive<i64> = 1..=99;
/// What an action with the effect `add` may add.
pub const AMOUNTS: RangeInclusive<i64> = -99..=99;
pub const MAX_SLOTS: usize = 100;
pub const MAX_ACTION_TEMPLATES: usize = 500;
pub const MAX_NAME_CHARACTERS: usize = 60;
pub const PLAYERS: RangeInclusive<usize> = 2..=6;
/// The player count at which a deck's balance is judged, unless another is asked for.
pub const USUAL_PLAYERS: usize = 4;
pub const MAX_GAME_CARDS: usize = *SHAPES.end() * *NUMBERS.end() as usize;
