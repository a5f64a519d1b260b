//! Pages become a PDF.

mod content;
mod distinct;
mod document;
mod fonts;
mod images;
mod pdf_x;
mod stamps;

pub use document::{PdfFile, PdfOptions};
pub use pdf_x::PdfX;
