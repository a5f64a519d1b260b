//! Icons by name: those of a project's packs, and the built-in pictograms.

mod enclosed;
mod packs;
mod pictograms;
mod search;

pub use packs::Packs;
pub use pictograms::{PICTOGRAM_FONT, Pictogram, SYMBOL_FONT};
pub use search::{Vocabulary, plain_words};

pub const ICONS_FOLDER: &str = "art/icons";
/// An `image` with this prefix is an icon's name, and not a path.
pub const ICON_PREFIX: &str = "icon:";

/// Normalizes an icon's name: `Crossed Swords` becomes `crossed-swords`.
fn icon_name(written: &str) -> String {
    plain_words(written).join("-")
}
