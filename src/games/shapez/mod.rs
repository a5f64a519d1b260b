//! The shape stacking of Shapez 2: its engine, its pictures and a deck of puzzles.

pub mod engine;
#[cfg(feature = "cli")]
pub mod pictures;
#[cfg(feature = "cli")]
pub mod puzzle_deck;
pub mod words;
