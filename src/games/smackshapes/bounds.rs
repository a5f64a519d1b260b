//! How large a game may be.

use std::ops::RangeInclusive;

pub const SHAPES: RangeInclusive<usize> = 2..=8;
pub const COLORS: RangeInclusive<usize> = 1..=12;
pub const NUMBERS: RangeInclusive<i64> = 1..=99;
pub const AMOUNTS: RangeInclusive<i64> = -99..=99;
pub const SLOTS: usize = 100;
pub const ACTION_TEMPLATES: usize = 500;
pub const NAME_CHARACTERS: usize = 60;
pub const PLAYERS: RangeInclusive<usize> = 2..=6;
/// The table at which a deck is judged, unless another is asked for.
pub const USUAL_PLAYERS: usize = 4;
pub const MOST_GAME_CARDS: usize = *SHAPES.end() * *NUMBERS.end() as usize;
