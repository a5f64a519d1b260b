//! The fonts, words and ink setting that puzzle cards are drawn with.

use crate::deck::words::Words;
use crate::draw::text::Fonts;

#[derive(Clone, Copy)]
pub struct PuzzleStyle<'a> {
    pub fonts: &'a Fonts,
    pub words: &'a Words,
    pub ink_friendly: bool,
}
