//! The one text engine: fonts, shaping, line breaking and paragraphs.

mod chunks;
mod font;
mod fonts;
mod paragraph;
mod rich_text;

pub use font::{Font, Glyph, Run};
pub use fonts::Fonts;
pub use paragraph::{Align, Paragraph};
pub use rich_text::{Emphasis, Icon, IconForm, RichText, Span};
