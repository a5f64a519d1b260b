//! The game Smackshapes: its templates, dealer, card table, referee, balance, rules page and chart. The layouts in
//! `templates/layouts/` draw its cards, like those of any deck.

pub mod analysis;
pub mod bounds;
pub mod check;
pub mod dealer;
pub mod dealt;
mod entry;
mod list;
pub mod pages;
pub mod play;
pub mod rows;
pub mod table;
pub mod templates;
pub mod words;

pub use entry::ENTRY;

#[cfg(test)]
pub mod sample;
