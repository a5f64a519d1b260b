//! The bit layout of a cell, which is one quadrant of one layer.
//!
//! A cell is one byte. An empty cell is 0. Any other has these flags, a color in bits 0 to 3 and, for a solid, a form
//! in bits 4 and 5. Two bits hold only the four plain forms, so the 20 refined solids are numbered through the six
//! spare color values of those four forms.

/// Set for every part. A pin has no other bit.
pub(super) const FILLED: u8 = 0x80;
pub(super) const SOLID: u8 = 0x40;
/// Marks a crystal if `SOLID` is not set. In a solid, this bit belongs to the form.
pub(super) const CRYSTAL: u8 = 0x10;
/// The mask of the color bits.
pub(super) const COLOR: u8 = 0x0f;
/// The first value of the color bits that stands for no color.
pub(super) const FIRST_SPARE_COLOR: u8 = 10;
/// How many values of the color bits stand for no color.
pub(super) const SPARE_COLORS: u8 = COLOR + 1 - FIRST_SPARE_COLOR;
