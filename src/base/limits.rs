//! What the tool refuses outright, before it takes the memory.

use std::ops::RangeInclusive;

pub const MB: u64 = 1_000_000;
pub const TEXT_FILE_MB: u64 = 4;
pub const WORKBOOK_FILE_MB: u64 = 50;
pub const UNPACKED_MB: u64 = 64;
/// Of a sheet, and of all the rows of a deck together.
pub const TABLE_CELLS: usize = 1_000_000;
const CELL_BYTES: usize = 64;
/// Of all lookups together.
pub const LOOKUP_ENTRIES: usize = 5000;
pub const LOOKUP_FIELDS: usize = 200;
pub const REPLACEMENTS: usize = 500;
pub const ART_FILE_MB: u64 = 256;
/// An earlier PDF to compare with.
#[cfg(feature = "cli")]
pub const PDF_FILE_MB: u64 = 2000;
pub const ICON_PACK_MB: u64 = 64;
#[cfg(feature = "cli")]
pub const PROFILE_FILE_MB: u64 = 16;
/// Of a project that is held in memory.
pub const PROJECT_MB: u64 = 256;
pub const PROJECT_FILES: usize = 5000;
pub const PATH_BYTES: usize = 1000;
pub const MEGAPIXELS: u64 = 64;
/// Of a picture that is drawn and written strip by strip. The largest board at 300 dpi is within it.
pub const STRIPED_MEGAPIXELS: u64 = 256;
/// In an SVG, with every copy.
pub const SVG_ELEMENTS: usize = 50_000;
pub const SVG_DEPTH: usize = 200;
/// How often an SVG may paint its whole area over, and how many layers of that area it may hold at once.
pub const SVG_COATS: f32 = 1000.0;
pub const SVG_LAYERS: f32 = 60.0;
/// What all threads together may hold of pictures being decoded, and of cards being drawn.
/// One that needs more by itself is worked on alone.
pub const DECODING_MB: u64 = 120;
pub const DRAWING_MB: u64 = 400;
/// What is kept of each kind of scaled picture and pencil mark, for later cards.
pub const KEPT_MB: u64 = 48;
/// Further cutouts are made again from their files whenever they are needed.
pub const KEPT_CUTOUTS_MB: u64 = 100;
/// Of all the frames and SVG elements that are taken from pictures.
pub const PICTURE_PARTS_MB: u64 = 400;
pub const GRADIENT_STOPS: usize = 32;
/// That the `where` of a component's deals is tried on.
pub const COMBINATIONS: usize = 100_000;
pub const PHRASE_CHARACTERS: usize = 2000;
pub const DPI: RangeInclusive<u32> = 72..=1200;
pub const CARDS_PER_RUN: usize = 10_000;
pub const COMPONENTS: usize = 100;
/// In the path that a piece is cut along.
pub const CUT_POINTS: usize = 200;
/// Elements inside one another, and layouts that extend one another.
pub const NESTING: usize = 8;
/// In one layout, with those that `like` copies.
pub const ELEMENTS: usize = 1000;
/// Of one `each`.
pub const ITEMS: usize = 1000;
/// Each of these is kept clear of all the others, which takes longer.
pub const SCATTERED: usize = 100;
/// On one card, with every repeat.
pub const DRAWN_ELEMENTS: usize = 5000;
pub const CARD_CHARACTERS: usize = 20_000;
/// On all the cards of a run, which are laid out before any is drawn.
pub const ELEMENTS_PER_RUN: usize = 500_000;
pub const CHARACTERS_PER_RUN: usize = 4_000_000;
pub const RULEBOOK_CHARACTERS: usize = 500_000;
/// Lists, quotes and marks inside one another.
pub const RULEBOOK_NESTING: usize = 10;
pub const EXPRESSION_CHARACTERS: usize = 1000;
/// MiniJinja's measure of work: about one for each step, or for 64 bytes made.
pub const EXPRESSION_FUEL: u64 = 5000;
/// Of a word that a message quotes.
pub const QUOTED_CHARACTERS: usize = 40;
#[cfg(feature = "cli")]
pub const INPUT_LINE_BYTES: usize = 4096;

/// How many cells a text counts as: one, and more if it is long.
pub fn cells(text: &str) -> usize {
    1 + text.len() / CELL_BYTES
}

pub fn too_many_pixels(width: u32, height: u32) -> bool {
    u64::from(width) * u64::from(height) > MEGAPIXELS * 1_000_000
}
