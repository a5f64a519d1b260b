//! Smackshapes: its templates, dealer, card table, referee and balance, its rules page and its chart.
//! Its cards are drawn by `templates/layouts/`, like those of any deck.

pub mod bounds;
pub mod check;
pub mod dealer;
pub mod dealt;
pub mod list;
pub mod pages;
pub mod play;
pub mod rows;
pub mod table;
pub mod templates;
pub mod words;

#[cfg(test)]
pub mod sample;
