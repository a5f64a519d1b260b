//! Smackshapes: its templates, dealer, card table, referee and balance, its rules page and its chart.
//! Its cards are drawn by `templates/layouts/`, like those of any deck.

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
