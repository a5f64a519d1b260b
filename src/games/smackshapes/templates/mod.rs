//! The game's own files in `templates/`, read and validated.

mod actions;
mod agreement;
mod card_rule;
mod deck_file;
mod formula;
mod game;
mod noun;
mod slots;
mod symbol;
mod translation;

pub use actions::{ACTION_PLACEHOLDERS, ActionTemplate, Aspect, Effect, Named, icon_path, names_no_cards};
pub use agreement::{check_agreement, missing_form};
pub use card_rule::{CardRule, disagreement};
pub use deck_file::{GAME_KEYS, ShapeEntry};
pub use formula::{Formula, Traits};
pub use game::Game;
pub use noun::{Noun, PICTURE_FORM};
pub use symbol::Symbol;
pub use translation::LANGUAGE_SECTIONS;
