//! Puts any deck on paper or into pictures: sheets, backs, the box, the PDF and shop files.

pub mod calibration;
pub mod column;
mod compression;
pub mod export;
mod legibility;
pub mod pdf;
pub mod pictures;
mod printable;
mod printout;
pub mod settings;
pub mod sheet;
mod sheets;
mod shifts;
mod tuck_box;
pub mod words;

pub use printable::{Listing, Printable, backs, evenly_picked};
pub use printout::print;
pub use shifts::color_shifts;
pub use tuck_box::box_front;

#[cfg(test)]
mod tests;
