//! Packs pixels for PDF and PNG, which hold them alike.

mod filter;
mod huffman;
mod runs;
mod tokens;

pub use filter::{rows_as_they_are, rows_by_difference, without_alpha};
pub use runs::pack_runs;
