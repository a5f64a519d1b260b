//! The public API: a thin layer over `project/`. It hides the engine's types, except for a few plain enums.

mod analysis;
mod changes;
mod cmyk;
mod deck;
mod drawing;
mod earlier_print;
mod export;
mod files;
mod list;
mod options;
mod problem;
mod project;
mod setup;
mod smackshapes;

pub use self::smackshapes::Verdict;
pub use analysis::{Analysis, AnalyzeOptions};
pub use changes::{Change, Changes};
pub use cmyk::Cmyk;
pub use deck::{Card, Component, CutFile, Deck, Drawings, Pdf};
pub use drawing::{Drawing, Element, Rect, Side};
pub use earlier_print::EarlierPrint;
pub use export::{ExportOptions, Exported};
pub use files::{Files, NewProject};
pub use list::ListFormat;
pub use options::{DealOptions, OpenOptions, Paper, PrintOptions, Sets};
pub use problem::{Error, Location, Problem};
pub use project::{FairSeed, Project};
#[cfg(feature = "page")]
pub use setup::Presets;
