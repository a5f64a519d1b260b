//! Applies a project's icons, `[replace]` and hyphenation to text outside any layout, such as the rulebook's.

use super::design::Design;
use super::surface::text_too_long;
use crate::base::limits;
use crate::base::problem::Problem;
use crate::draw::color::Rgb;
use crate::draw::lettering::IconColor;
use crate::draw::text::{Hyphenation, RichText, Span};

impl Design {
    /// Returns `text` with its `[icons]` found and `[replace]` applied. The text's own stars have been read as Markdown
    /// already, so only what `[replace]` puts in is parsed as markup. Fails if `[replace]` puts in more bytes than a
    /// card may have characters.
    pub fn prose(&self, text: &str) -> Result<RichText, Problem> {
        let parse_markup = |text: &str| self.text_settings.marked_up(&RichText::of(text), &self.assets.pictures);
        let mut prose = RichText::default();
        let mut added_bytes = 0;
        for (kept, replacement) in self.text_settings.replacements.split(text) {
            for stretch in kept.split_inclusive(']') {
                let (before, bracket) = stretch.split_at(stretch.rfind('[').unwrap_or(stretch.len()));
                prose.push_text(before);
                match parse_markup(bracket).spans() {
                    [Span::Icon(icon)] => prose.push_icon(icon.clone()),
                    _ => prose.push_text(bracket),
                }
            }
            added_bytes += replacement.len();
            prose.append(&parse_markup(replacement));
            // A shorthand that is long and frequent must not fill the memory.
            if added_bytes > limits::CARD_CHARACTERS {
                return Err(text_too_long());
            }
        }
        Ok(prose)
    }

    /// Returns how to color the icons in a text of this color.
    pub fn icon_color(&self, text: Rgb) -> IconColor {
        if self.text_settings.colors_icons { IconColor::OfText(text) } else { IconColor::Own }
    }

    /// Returns the hyphenation patterns of the project's language, or a warning if there are none.
    pub fn hyphenation(&self) -> Result<Hyphenation, Problem> {
        self.text_settings.hyphenation()
    }
}
