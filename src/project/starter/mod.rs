//! Writes a new project around a table, or around a folder of finished pictures.
//!
//! `sheets` finds the tables, and `roles` guesses what their columns are for, with the words in `headers`.
//! `face` turns that into the values that a `style`'s templates are filled with, and `deck_keys` writes the rest.

mod art_finder;
mod card_size;
mod colors;
mod column;
mod deck_keys;
mod face;
mod from_pictures;
mod from_table;
mod game;
mod headers;
mod icons;
mod new_project;
mod notes;
mod pictures;
mod quoting;
mod roles;
mod sheets;
mod sides;
mod style;
mod text_size;

pub use from_pictures::from_pictures;
pub use from_table::{from_table, is_markdown};
pub use game::game_files;
pub use new_project::title_of;
pub use style::Style;
#[cfg(feature = "editor")]
pub use {
    from_table::{COMPONENTS_HINT, RULEBOOK_HINT, RULES, RULES_FILE},
    headers::name_column,
    quoting::{quoted, reference},
};
