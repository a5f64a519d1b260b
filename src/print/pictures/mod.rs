//! Scenes become picture files: PNG and GIF, for the web, print shops and Tabletop Simulator.

mod drawn_deck;
mod export;
pub mod gif;
mod names;
pub mod png;
mod shops;
mod showcase;
mod tabletop;

pub use export::{ExportKind, ExportSettings, export};
