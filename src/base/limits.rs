//! Upper limits on input, which are checked before the memory is allocated.

use std::ops::RangeInclusive;

pub const MB: u64 = 1_000_000;
pub const TEXT_FILE_MB: u64 = 4;
pub const WORKBOOK_FILE_MB: u64 = 50;
/// The unpacked size of a workbook, or of the list of pieces in a PDF.
pub const UNPACKED_MB: u64 = 64;
/// The cells of one sheet, and also those of all the rows of a project together.
pub const TABLE_CELLS: usize = 1_000_000;
/// A text counts as one more cell for each this many bytes.
const CELL_BYTES: usize = 64;
/// The entries of all lookups together.
pub const LOOKUP_ENTRIES: usize = 5000;
/// The fields that all lookups together add to a row.
pub const LOOKUP_FIELDS: usize = 200;
pub const REPLACEMENTS: usize = 500;
pub const ART_FILE_MB: u64 = 256;
/// The size of an earlier PDF to compare with.
#[cfg(feature = "cli")]
pub const PDF_FILE_MB: u64 = 2000;
pub const ICON_PACK_MB: u64 = 64;
#[cfg(feature = "cli")]
pub const PROFILE_FILE_MB: u64 = 16;
/// The size of a project that is held in memory.
pub const PROJECT_MB: u64 = 256;
pub const PROJECT_FILES: usize = 5000;
pub const PATH_BYTES: usize = 1000;
pub const MEGAPIXELS: u64 = 64;
/// The size of a picture that is drawn and written strip by strip. The largest board at 300 dpi fits.
pub const STRIPED_MEGAPIXELS: u64 = 256;
/// The elements in an SVG, counting every copy.
pub const SVG_ELEMENTS: usize = 50_000;
pub const SVG_DEPTH: usize = 200;
/// How many times an SVG may paint over its whole area.
pub const SVG_OVERDRAW: f32 = 1000.0;
/// How many layers of its whole area an SVG may hold at once.
pub const SVG_LAYERS: f32 = 60.0;
/// How many times an SVG's width or height its shapes may reach. This can still be drawn on a card at 1,200 dpi.
pub const SVG_REACH: f32 = 1e5;
/// The memory that all threads together may use to decode pictures. A picture that needs more is decoded alone.
pub const DECODING_MB: u64 = 120;
/// The memory that all threads together may use to draw cards. A card that needs more is drawn alone.
pub const DRAWING_MB: u64 = 400;
/// The size of each cache of scaled pictures or pencil marks, which later cards reuse.
pub const RENDER_CACHE_MB: u64 = 48;
/// The size of the cache of cutouts. Further cutouts are made again from their files whenever they are needed.
pub const CUTOUT_CACHE_MB: u64 = 100;
/// The total size of the frames and SVG elements that are extracted from pictures.
pub const PICTURE_PARTS_MB: u64 = 400;
pub const GRADIENT_STOPS: usize = 32;
/// The combinations that `where` is tested on, in all deals of one component together.
pub const COMBINATIONS: usize = 100_000;
pub const PHRASE_CHARACTERS: usize = 2000;
pub const DPI: RangeInclusive<u32> = 72..=1200;
pub const CARDS_PER_RUN: usize = 10_000;
pub const COMPONENTS: usize = 100;
/// The points in the path that a piece is cut along.
pub const CUT_POINTS: usize = 200;
/// The depth of elements inside one another, and of layouts that extend one another.
pub const NESTING: usize = 8;
/// The elements in one layout, including those that `like` copies.
pub const ELEMENTS: usize = 1000;
/// The items that one `each` repeats over.
pub const ITEMS: usize = 1000;
/// The items in one scatter. The limit is low because each item is kept clear of all the others, which is slow.
pub const SCATTERED: usize = 100;
/// The elements on one card, counting every repeat.
pub const DRAWN_ELEMENTS: usize = 5000;
pub const CARD_CHARACTERS: usize = 20_000;
/// The elements on all cards of a run, which are all laid out before any is drawn.
pub const ELEMENTS_PER_RUN: usize = 500_000;
pub const CHARACTERS_PER_RUN: usize = 4_000_000;
pub const RULEBOOK_CHARACTERS: usize = 500_000;
/// The depth of lists, quotes and inline markup inside one another.
pub const RULEBOOK_NESTING: usize = 10;
pub const EXPRESSION_CHARACTERS: usize = 1000;
/// MiniJinja's measure of work: about one for each step, or for 64 bytes made.
pub const EXPRESSION_FUEL: u64 = 5000;
/// The length of the user's text that a message quotes.
pub const QUOTED_CHARACTERS: usize = 40;
#[cfg(feature = "cli")]
pub const INPUT_LINE_BYTES: usize = 4096;

/// Returns how many cells a text counts as: one, and more if it is long.
pub fn cells(text: &str) -> usize {
    1 + text.len() / CELL_BYTES
}

pub fn too_many_pixels(width: u32, height: u32) -> bool {
    u64::from(width) * u64::from(height) > MEGAPIXELS * 1_000_000
}
