//! A print-and-play card generator for any deck, with the reaction game Smackshapes built in.
//!
//! Open a [`Project`], deal a [`Deck`] from it, and draw its cards or make its PDF:
//!
//! ```
//! use smackshapes::{Backs, DealOptions, OpenOptions, Paper, PrintOptions, Project, Sets, Side};
//!
//! let project = Project::built_in(&OpenOptions::new().language("de"))?;
//! let deck = project.deal(&DealOptions::new().sets(Sets::Both).seed(7))?;
//! assert_eq!(deck.cards().len(), 36);
//!
//! let options = PrintOptions::new().paper(Paper::Letter).backs(Backs::Duplex).compact(true);
//! assert!(deck.draw(Side::Front(0), &options)?.png(150.0)?.starts_with(b"\x89PNG"));
//! assert_eq!(deck.pdf(&options)?.pages, 10);
//! # Ok::<(), smackshapes::Error>(())
//! ```
//!
//! A project of your own comes from a folder, or from [`Files`] in memory. All lengths are millimeters.
//! The stacking engine is the module [`shapez`]. Without the default feature `cli`, the crate
//! builds for `wasm32-unknown-unknown` too.

// A `Problem` is large, but it is made only when something is wrong.
#![allow(clippy::result_large_err)]

// Only the page's engine in `web/` uses this module. It is not part of the API.
#[cfg(feature = "page")]
#[doc(hidden)]
pub mod answers;
mod api;
mod base;
#[cfg(feature = "cli")]
mod cli;
mod deck;
mod disk;
mod draw;
#[cfg(feature = "editor")]
mod edit;
mod games;
mod layout;
mod print;
mod project;
mod rulebook;

pub use api::{
    Analysis, AnalyzeOptions, Card, Change, Changes, Cmyk, Component, CutFile, DealOptions, Deck, Drawing, Drawings,
    EarlierPrint, Element, Error, ExportOptions, Exported, FairSeed, Files, ListFormat, Location, NewProject,
    OpenOptions, Paper, Pdf, PrintOptions, Problem, Project, Rect, Sets, Side, Verdict,
};
pub use deck::component::ComponentKind;
#[doc(inline)]
pub use games::shapez::engine as shapez;
pub use print::changes::ChangeReason;
pub use print::cut_file::CutFormat;
pub use print::export::ExportKind;
pub use print::sheet::{Backs, Flip, Marks, Pack, PrintedSides};

// Only `main.rs` uses this function. It is not part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run;
