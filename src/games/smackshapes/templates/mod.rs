//! The game's own files in `templates/`, read and validated.

mod actions;
mod agreement;
mod aspect;
mod card_rule;
mod deck_file;
mod effect;
mod formula;
mod game;
mod noun;
mod slots;
mod symbol;
mod translation;

pub use actions::{ActionTemplate, icon_path, no_text};
pub use agreement::{check_agreement, missing_form};
pub use aspect::{ACTION_PLACEHOLDERS, Aspect, Named};
pub use card_rule::{CardRule, disagreement};
pub use deck_file::{GAME_KEYS, ShapeEntry};
pub use effect::Effect;
pub use formula::{CardFormula, Traits};
pub use game::Game;
pub use noun::{Noun, PICTURE_FORM};
pub use symbol::Symbol;
pub use translation::LANGUAGE_SECTIONS;
