//! Icons by name: those of a project's packs, and the built-in pictograms.

mod enclosed;
mod packs;
mod pictograms;
mod search;

pub use packs::Packs;
pub use pictograms::{PICTOGRAM_FONT, Pictogram, SYMBOL_FONT};
pub use search::{Vocabulary, plain_words};

pub const ICONS_FOLDER: &str = "art/icons";
/// An `image` that starts so is an icon's name, and not a path.
pub const ICON_PREFIX: &str = "icon:";

/// A name as icons have it: `Crossed Swords` is `crossed-swords`.
fn icon_name(written: &str) -> String {
    plain_words(written).join("-")
}
