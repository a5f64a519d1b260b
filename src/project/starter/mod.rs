//! Writes a new project around a table, or around a folder of finished pictures.

mod art_finder;
mod card_size;
mod colors;
mod deck_keys;
mod from_pictures;
mod from_table;
mod front;
mod game;
mod new_project;
mod notes;
mod quoting;
mod roles;
mod sides;

pub use from_pictures::from_pictures;
pub use from_table::{from_table, is_markdown};
pub use game::game_files;
pub use new_project::title_of;
