//! A rulebook in Markdown becomes pages.
//!
//! `markdown` reads the text into a `document`. `setter` sets that as a `galley`, one long column of
//! slices, with `wording`, `figures`, `tables` and `title` for their parts. `flow` breaks the galley into
//! columns, and `pages` puts those on paper.

mod document;
mod figures;
mod flow;
mod galley;
mod game;
mod markdown;
mod masks;
mod pages;
mod reading;
mod setter;
mod settings;
mod tables;
mod theme;
mod title;
mod wording;

pub use game::Game;
pub use pages::{PageFormat, Rulebook, SetRulebook};
pub use reading::{TextBlock, TextSpan};
pub use settings::{RULEBOOK, RulebookSettings};

#[cfg(test)]
mod tests;
