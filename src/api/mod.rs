//! The public API: a thin face on `project/`, which hides every type of the engine.

mod deck;
mod drawing;
mod files;
mod options;
mod problem;
mod project;
mod setup;

pub use deck::{Card, Deck, Drawings, Pdf, Verdict};
pub use drawing::{Drawing, Element, Rect, Side, Slot};
pub use files::{Files, NewProject};
pub use options::{DealOptions, OpenOptions, Paper, PrintOptions, Sets};
pub use problem::{Error, Location, Problem};
pub use project::{FairSeed, Project};
pub use setup::Presets;
