//! A cell is one byte: 0 if empty, or these flags with a form in bits 4 and 5 and a color below.
//! There are ten colors, and the refined solids take the six values past them, in all four forms.

pub(super) const FILLED: u8 = 0x80;
pub(super) const SOLID: u8 = 0x40;
/// Only meaningful without `SOLID`.
pub(super) const CRYSTAL: u8 = 0x10;
pub(super) const COLOR: u8 = 0x0f;
pub(super) const FIRST_SPARE: u8 = 10;
pub(super) const SPARES: u8 = COLOR + 1 - FIRST_SPARE;
