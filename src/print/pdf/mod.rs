//! Pages become a PDF.

mod attachment;
mod bookmarks;
mod content;
mod distinct;
mod document;
mod fonts;
mod images;
mod pdf_x;
mod photographs;
mod reencode;
mod shadings;
mod stamps;

pub use attachment::{AttachmentError, read_attachment};
pub use document::{PdfFile, PdfOptions};
pub use pdf_x::PdfX;
pub use photographs::{PhotoStorage, Quality, for_each_picture, has_photograph};
