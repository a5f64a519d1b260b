//! Keeps a PDF small enough to mail.

use std::collections::HashSet;
use std::sync::Arc;

use super::pdf::{PdfFile, PdfOptions, PhotoStorage, Quality, each_picture, has_photograph};
use crate::base::hints::{counted, file_size};
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::base::progress::Progress;
use crate::draw::render::pixels;
use crate::draw::scene::Page;

/// A larger file does not go through most mail.
pub const MAILABLE_BYTES: u64 = 20 * limits::MB;
const SMALLEST_LIMIT: u64 = 10_000;
const UNITS: [(&str, f64); 6] = [
    ("kib", 1024.0),
    ("mib", 1024.0 * 1024.0),
    ("gib", 1024.0 * 1024.0 * 1024.0),
    ("kb", 1e3),
    ("mb", 1e6),
    ("gb", 1e9),
];
/// The qualities that are tried, and the lowest before the dpi gives way instead.
const LEVELS: [u8; 12] = [85, 80, 75, 70, 65, 60, 55, 50, 40, 30, 20, 10];
const LOWEST_GOOD_LEVEL: u8 = 50;
/// An estimate may be this far off.
const SAFETY: f64 = 0.98;
/// The dpi falls by at least this factor at each try.
const DPI_STEP: f32 = 0.92;
/// What a pixel of a photograph takes, as a JPEG and without loss.
const BYTES_PER_PIXEL: [f64; 2] = [0.3, 1.8];

/// Reads a size such as `25MB`.
pub fn parse_file_size(text: &str) -> Result<u64, String> {
    let text = text.trim().to_lowercase();
    let size =
        UNITS.iter().find_map(|(unit, bytes)| Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * bytes));
    let size = size.filter(|size| size.is_finite()).ok_or("write a size with its unit, like 25MB or 500KB")?;
    Some(size as u64)
        .filter(|size| *size >= SMALLEST_LIMIT)
        .ok_or_else(|| format!("the least is {}", file_size(SMALLEST_LIMIT)))
}

/// What was lowered to make a file fit.
#[derive(Clone, Copy)]
pub struct Lowered {
    /// `None` if it has no photographs.
    pub level: Option<u8>,
    pub dpi: u32,
}

impl std::fmt::Display for Lowered {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let quality = self.level.map(|level| format!("quality {level} and ")).unwrap_or_default();
        write!(f, "{quality}{} dpi", self.dpi)
    }
}

/// The pages in at most `limit` bytes. The photographs' quality is lowered first, and then the pictures' dpi.
pub fn fitted(
    pages: &[Page],
    options: &PdfOptions,
    limit: u64,
    progress: Progress,
) -> Result<(PdfFile, Option<Lowered>), Problem> {
    let mut pdf = PdfFile::new(pages, options, progress)?;
    if pdf.size() <= limit {
        return Ok((pdf, None));
    }
    let first_level = if let Quality::Jpeg(level) = options.photos.quality { level } else { Quality::USUAL };
    let photos = PhotoStorage { quality: Quality::Jpeg(first_level), is_asked_for: true };
    let (mut dpi, lowest_dpi) = (options.dpi, *limits::DPI.start() as f32);
    // JPEGs that were embedded as they are may be larger than the dpi needs.
    let mut must_redraw = options.photos.quality == Quality::Lossless || pdf.has_original_jpegs;
    loop {
        if must_redraw {
            drop(pdf);
            pdf = PdfFile::new(pages, &PdfOptions { dpi, photos, ..options.clone() }, progress)?;
        }
        let (other_bytes, has_photographs) = (pdf.size() - pdf.jpeg_bytes(), pdf.jpeg_bytes() > 0);
        let lowest_level = if dpi > lowest_dpi { LOWEST_GOOD_LEVEL } else { 1 };
        let (mut level, mut size) = (first_level, pdf.size());
        for lower in LEVELS.into_iter().filter(|&lower| has_photographs && (lowest_level..first_level).contains(&lower))
        {
            if pdf.size() <= limit {
                break;
            }
            size = other_bytes + pdf.jpeg_bytes_at(lower);
            if size as f64 <= limit as f64 * SAFETY {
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
        // A picture's bytes go with the square of its dpi.
        let factor = ((limit as f64 * SAFETY / size as f64).sqrt() as f32).min(DPI_STEP);
        (dpi, must_redraw) = ((dpi * factor).floor().max(lowest_dpi), true);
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

/// A warning for cards that would each store the same photographs, and so make a file too large to mail.
pub fn shared_photographs(pages: &[Page], options: &PdfOptions) -> Option<Problem> {
    let (mut seen, mut pictures, mut cards) = (HashSet::new(), HashSet::new(), Vec::new());
    for card in pages.iter().flat_map(|page| &page.cards).map(|card| &card.placed.scene) {
        if seen.insert(Arc::as_ptr(card)) {
            let mut has_bitmap = false;
            each_picture(&card.items, 1.0, &mut |art, _| {
                let is_bitmap = !art.is_cutout() && art.resolution().is_some();
                has_bitmap |= is_bitmap;
                pictures.extend(is_bitmap.then_some(art.id));
            });
            cards.extend(has_bitmap.then_some(card));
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
    let bytes = (area * BYTES_PER_PIXEL[usize::from(options.photos.quality == Quality::Lossless)]) as u64;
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
