//! A game as a folder of files: for print shops, Tabletop Simulator and download pages.

mod folder;
mod kind;
mod kit;
mod names;
mod pictures;
mod rulebook_files;
mod rules_cards;
mod run;
mod shop_pdf;
mod shops;
mod showcase;
mod tabletop;

pub use folder::{FileSink, FileStore};
pub use kind::ExportKind;
pub use names::deck_stem;
pub use run::{ExportSettings, export};
