//! Stacking shapes as pictures, animations and puzzle cards.

mod animation;
mod card;
mod instructions;
mod machines;
mod parts;
mod view;

pub use animation::animation;
pub use card::{back, front};
pub use instructions::instructions;
pub use view::picture;

use crate::deck::words::Words;
use crate::draw::text::Fonts;

/// What puzzle cards are drawn with.
#[derive(Clone, Copy)]
pub struct PuzzleStyle<'a> {
    pub fonts: &'a Fonts,
    pub words: &'a Words,
    pub ink_friendly: bool,
}
