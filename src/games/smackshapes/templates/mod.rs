//! The game's own files in `templates/`, read and validated.

mod actions;
mod deck_file;
mod game;
mod slots;
mod symbol;

pub use actions::{ACTION_PLACEHOLDERS, ActionTemplate, Aspect, Effect};
pub use deck_file::GAME_KEYS;
pub use game::Game;
pub use symbol::Symbol;
