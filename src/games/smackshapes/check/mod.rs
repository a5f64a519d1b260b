//! Faults that only show once a project meets the card's design, its fonts and its art.

mod looks;
mod slots;
mod text;

pub use looks::{art, colors};
pub use slots::slots;
pub use text::{actions, table_text, words};
