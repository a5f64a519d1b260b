//! A game as a folder of files: for print shops, virtual tabletops and download pages.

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
mod virtual_tabletop;

pub use folder::{FileSink, FileStore};
pub use kind::ExportKind;
pub use names::deck_stem;
pub use run::{ExportSettings, export};
