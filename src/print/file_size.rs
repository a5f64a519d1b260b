//! Keeps a PDF small enough to mail.

use std::collections::HashSet;
use std::sync::Arc;

use super::pdf::{PdfFile, PdfOptions, PhotoStorage, Quality, for_each_picture, has_photograph};
use crate::base::hints::{counted, file_size};
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::base::progress::Progress;
use crate::draw::render::pixels;
use crate::draw::scene::Page;

/// Most mail servers refuse a larger file.
pub const MAILABLE_BYTES: u64 = 20 * limits::MB;
const MIN_LIMIT_BYTES: u64 = 10_000;
const UNITS: [(&str, f64); 6] = [
    ("kib", 1024.0),
    ("mib", 1024.0 * 1024.0),
    ("gib", 1024.0 * 1024.0 * 1024.0),
    ("kb", 1e3),
    ("mb", 1e6),
    ("gb", 1e9),
];
/// The JPEG qualities that are tried, in order.
const JPEG_LEVELS: [u8; 12] = [85, 80, 75, 70, 65, 60, 55, 50, 40, 30, 20, 10];
/// The dpi is lowered before the quality goes below this level.
const LOWEST_GOOD_LEVEL: u8 = 50;
/// An estimated size must stay within this share of the limit, since it may be too low.
const SAFETY_FACTOR: f64 = 0.98;
/// The dpi falls by at least this factor at each try.
const DPI_STEP: f32 = 0.92;
/// The typical size of one pixel of a photograph.
const JPEG_BYTES_PER_PIXEL: f64 = 0.3;
const LOSSLESS_BYTES_PER_PIXEL: f64 = 1.8;

/// Reads a size such as `25MB`.
pub fn parse_file_size(text: &str) -> Result<u64, String> {
    let text = text.trim().to_lowercase();
    let size =
        UNITS.iter().find_map(|(unit, bytes)| Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * bytes));
    let size = size.filter(|size| size.is_finite()).ok_or("write a size with its unit, like 25MB or 500KB")?;
    let bytes = size as u64;
    if bytes < MIN_LIMIT_BYTES {
        return Err(format!("the least is {}", file_size(MIN_LIMIT_BYTES)));
    }
    Ok(bytes)
}

/// The quality and the dpi at which a file fits its size limit.
#[derive(Clone, Copy)]
pub struct Lowered {
    /// The JPEG quality, or `None` if the file has no photographs.
    pub level: Option<u8>,
    pub dpi: u32,
}

impl std::fmt::Display for Lowered {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let quality = self.level.map(|level| format!("quality {level} and ")).unwrap_or_default();
        write!(f, "{quality}{} dpi", self.dpi)
    }
}

/// Makes a PDF of at most `limit` bytes. The photographs' quality is lowered first, and then the pictures' dpi.
pub fn pdf_within_size(
    pages: &[Page],
    options: &PdfOptions,
    limit: u64,
    progress: Progress,
) -> Result<(PdfFile, Option<Lowered>), Problem> {
    let mut pdf = PdfFile::new(pages, options, progress)?;
    if pdf.size() <= limit {
        return Ok((pdf, None));
    }
    let first_level = if let Quality::Jpeg(level) = options.photos.quality { level } else { Quality::DEFAULT_LEVEL };
    let photos = PhotoStorage { quality: Quality::Jpeg(first_level), is_explicit: true };
    let mut dpi = options.dpi;
    let lowest_dpi = *limits::DPI.start() as f32;
    // JPEGs that were embedded as they are may be larger than the dpi needs.
    let mut must_redraw = options.photos.quality == Quality::Lossless || pdf.has_original_jpegs;
    loop {
        if must_redraw {
            drop(pdf);
            pdf = PdfFile::new(pages, &PdfOptions { dpi, photos, ..options.clone() }, progress)?;
        }
        let other_bytes = pdf.size() - pdf.jpeg_bytes();
        let has_photographs = pdf.jpeg_bytes() > 0;
        let lowest_level = if dpi > lowest_dpi { LOWEST_GOOD_LEVEL } else { 1 };
        let mut level = first_level;
        let mut size = pdf.size();
        let is_allowed = |lower: &u8| has_photographs && (lowest_level..first_level).contains(lower);
        for lower in JPEG_LEVELS.into_iter().filter(is_allowed) {
            if pdf.size() <= limit {
                break;
            }
            size = other_bytes + pdf.jpeg_bytes_at(lower);
            if size as f64 <= limit as f64 * SAFETY_FACTOR {
                pdf.lower_quality(lower);
                level = lower;
            }
        }
        if pdf.size() <= limit {
            return Ok((pdf, Some(Lowered { level: has_photographs.then_some(level), dpi: dpi as u32 })));
        }
        if dpi <= lowest_dpi {
            return Err(cannot_fit(limit, size, options.compact));
        }
        // A picture's size grows with the square of its dpi.
        let factor = ((limit as f64 * SAFETY_FACTOR / size as f64).sqrt() as f32).min(DPI_STEP);
        dpi = (dpi * factor).floor().max(lowest_dpi);
        must_redraw = true;
    }
}

fn cannot_fit(limit: u64, smallest: u64, is_compact: bool) -> Problem {
    let message = message!(
        "file-cannot-fit",
        "this PDF does not fit {limit}: at the lowest quality and dpi, it takes about {smallest}",
        limit = file_size(limit),
        smallest = file_size(smallest),
    );
    match is_compact {
        true => Problem::new(message, "allow more, or print a part at a time").about(&["max-size", "only"]),
        false => Problem::new(message, "allow more, make it compact, or print a part at a time")
            .about(&["max-size", "compact", "only"]),
    }
}

/// Returns a warning if many cards would each store the same photographs, and so make the file too large to mail.
pub fn duplicate_photos_warning(pages: &[Page], options: &PdfOptions) -> Option<Problem> {
    let mut seen = HashSet::new();
    let mut pictures = HashSet::new();
    let mut cards = Vec::new();
    for card in pages.iter().flat_map(|page| &page.cards).map(|card| &card.placed.scene) {
        if seen.insert(Arc::as_ptr(card)) {
            let mut has_bitmap = false;
            for_each_picture(&card.items, 1.0, &mut |art, _| {
                if !art.is_cutout() && art.resolution().is_some() {
                    has_bitmap = true;
                    pictures.insert(art.id);
                }
            });
            if has_bitmap {
                cards.push(card);
            }
        }
    }
    if options.compact || cards.len() < 2 * pictures.len() {
        return None;
    }
    cards.retain(|card| has_photograph(card));
    let area: f64 = cards
        .iter()
        .map(|card| pixels(card.size, options.dpi))
        .map(|(width, height)| f64::from(width) * f64::from(height))
        .sum();
    let is_lossless = options.photos.quality == Quality::Lossless;
    let bytes_per_pixel = if is_lossless { LOSSLESS_BYTES_PER_PIXEL } else { JPEG_BYTES_PER_PIXEL };
    let bytes = (area * bytes_per_pixel) as u64;
    let message = message!(
        "photographs-stored-again",
        "{cards} share {pictures}, and each stores its own copy, which may take {size}",
        cards = counted(cards.len(), "card"),
        pictures = counted(pictures.len(), "picture"),
        size = file_size(bytes),
    );
    (bytes > MAILABLE_BYTES)
        .then(|| Problem::warning(message, "a compact PDF stores each picture once").about(&["compact"]))
}
