//! A rulebook in an export: as pictures, or as a PDF to read on a screen.

use std::sync::Arc;

use crate::base::problem::Problem;
use crate::draw::scene::Page;
use crate::draw::units::Mm;
use crate::layout::JobSettings;
use crate::print::pdf::{PdfFile, PdfOptions, PhotoStorage, Quality};
use crate::print::pictures::png::PictureSpec;
use crate::print::printable::Printable;
use crate::rulebook::RULEBOOK;

/// Returns a PDF with the rulebook's pages one by one, in reading order.
pub fn rulebook_pdf(deck: &dyn Printable, pages: &[Page]) -> Result<Vec<u8>, Problem> {
    let options = PdfOptions {
        title: deck.file_title(),
        dpi: JobSettings::DEFAULT_DPI as f32,
        compact: true,
        duplex: None,
        photos: PhotoStorage { quality: Quality::Jpeg(Quality::DEFAULT_LEVEL), is_explicit: false },
        piece_list: None,
    };
    Ok(PdfFile::new(pages, &options, &|_| ())?.into_bytes())
}

/// Returns a picture of each page, with its path without the extension.
pub fn rulebook_pictures(pages: Vec<Page>, dpi: u32) -> Vec<(String, PictureSpec)> {
    let picture = |(number, page): (usize, Page)| {
        let picture = PictureSpec { scene: Arc::new(page.scene), bleed: Mm::ZERO, dpi: dpi as f32, clip: None };
        (format!("{RULEBOOK}/page-{}", number + 1), picture)
    };
    pages.into_iter().enumerate().map(picture).collect()
}
