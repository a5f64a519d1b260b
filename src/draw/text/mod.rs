//! The one text engine: fonts, shaping, line breaking and paragraphs.

mod chunks;
mod direction;
mod emoji;
mod font;
mod fonts;
mod free_fonts;
mod hyphenation;
mod paragraph;
mod rich_text;
mod run;
mod tracking;

pub use chunks::Typesetting;
pub use direction::{is_right_to_left, reads_from_the_right};
pub use emoji::Emoji;
pub use font::Font;
pub use fonts::Fonts;
pub use free_fonts::free_font_for;
pub use hyphenation::Hyphenation;
pub use paragraph::{Align, Paragraph, SetLine};
pub use rich_text::{Emphasis, Icon, IconForm, RichText, Span};
pub use run::{Glyph, Run};
