//! Puts any game on paper or into pictures: sheets, backs, the box, the PDF and shop files.

#[cfg(feature = "cli")]
pub mod calibration;
pub mod changes;
pub mod column;
mod compression;
mod copies;
pub mod cut_file;
pub mod export;
pub mod file_size;
mod job;
mod legibility;
pub mod pdf;
pub mod pictures;
mod printable;
mod printed_sheet;
mod printout;
mod registration;
mod rulebook_sheets;
pub mod settings;
pub mod sheet;
mod sheet_work;
mod sheets;
mod shifts;
mod split_sheets;
mod tuck_box;
pub mod words;

pub use job::PrintJob;
pub use printable::{Coverage, Listing, Printable, evenly_picked};
#[cfg(feature = "cli")]
pub use printout::would_turn;
pub use printout::{Printout, changes_since, print};
pub use rulebook_sheets::rulebook_pages;
pub use shifts::color_shifts;
pub use tuck_box::box_fronts;
#[cfg(feature = "page")]
pub use {copies::CopyCounts, printout::lay_out};

#[cfg(test)]
mod tests;
