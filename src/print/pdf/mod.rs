//! Pages become a PDF.

mod content;
mod document;
mod fonts;
mod images;
mod stamps;

pub use document::{Pdf, PdfOptions};
