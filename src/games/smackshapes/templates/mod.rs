//! Reads and validates the game's own files in `templates/`.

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

pub use actions::{ActionTemplate, icon_path, missing_text_problem};
pub use agreement::{check_consistency, missing_form};
pub use aspect::{ACTION_PLACEHOLDERS, Aspect, AspectValue};
pub use card_rule::{CardRule, placeholder_mismatch};
pub use deck_file::{ColorEntry, GAME_KEYS, ShapeEntry};
pub use effect::Effect;
pub use formula::{CardFormula, Traits};
pub use game::GameDefinition;
pub use noun::{Noun, PICTURE_FORM};
pub use symbol::Symbol;
pub use translation::LANGUAGE_SECTIONS;
