//! A game's icons and shorthand, for text that stands in no layout.

use super::design::Design;
use super::surface::text_too_long;
use crate::base::limits;
use crate::base::problem::Problem;
use crate::draw::color::Rgb;
use crate::draw::lettering::IconColor;
use crate::draw::text::{Hyphenation, RichText, Span};

impl Design {
    /// Text with its `[icons]` and with `[replace]` applied. Its own stars have been read as Markdown already,
    /// so only what `[replace]` changes is markup. Fails if `[replace]` adds more bytes than a card may have characters.
    pub fn prose(&self, text: &str) -> Result<RichText, Problem> {
        let marked = |text: &str| self.wording.marked_up(&RichText::of(text), &self.assets.pictures);
        let (mut prose, mut added) = (RichText::default(), 0);
        for (kept, replacement) in self.wording.replacements.split(text) {
            for stretch in kept.split_inclusive(']') {
                let (before, bracket) = stretch.split_at(stretch.rfind('[').unwrap_or(stretch.len()));
                prose.push_text(before);
                match marked(bracket).spans() {
                    [Span::Icon(icon)] => prose.push_icon(icon.clone()),
                    _ => prose.push_text(bracket),
                }
            }
            added += replacement.len();
            prose.append(&marked(replacement));
            // A shorthand that is long and frequent must not fill the memory.
            if added > limits::CARD_CHARACTERS {
                return Err(text_too_long());
            }
        }
        Ok(prose)
    }

    /// How the icons in a text of this color are colored.
    pub fn icon_color(&self, text: Rgb) -> IconColor {
        if self.wording.colors_icons { IconColor::OfText(text) } else { IconColor::Own }
    }

    pub fn hyphenation(&self) -> Result<Hyphenation, Problem> {
        self.wording.hyphenation()
    }
}
