//! Typesets a rulebook in Markdown as pages.
//!
//! `markdown` parses the text into a `document`. `setter` typesets that as a `galley`, one long column of slices, with
//! the help of `context` for text, and of `figures`, `tables` and `title`. `flow` breaks the galley into columns, and
//! `pages` puts those on paper.

mod context;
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

pub use game::Game;
pub use pages::{PageFormat, Rulebook, SetRulebook};
pub use reading::{TextBlock, TextSpan};
pub use settings::{RULEBOOK, RulebookSettings};

#[cfg(test)]
mod tests;
