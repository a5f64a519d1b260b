//! The built-in games, each in a folder of its own. The layers below this one know none of them, and a project knows
//! them only through `built_in.rs`.

mod built_in;
pub mod shapez;
pub mod smackshapes;

pub use built_in::{BuiltInGame, FoundSeed, GameDeal, GameEntry};

use crate::deck::words::WordKey;

/// The games that `game` in `deck.toml` can name. A project in format 1 is always the first game.
pub const GAMES: [&GameEntry; 1] = [&smackshapes::ENTRY];

/// Returns the keys of `templates/words.toml` for the games and for the puzzle deck.
pub fn word_keys() -> Vec<WordKey> {
    GAMES.iter().flat_map(|game| game.words).chain(shapez::words::PuzzleWord::KEYS).copied().collect()
}
