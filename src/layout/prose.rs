//! A game's icons and shorthand, for text that stands in no layout.

use super::design::Design;
use super::markup::marked_up;
use crate::base::limits;
use crate::draw::text::{RichText, Span};

impl Design {
    /// Text with its `[icons]` and with `[replace]` applied. Its own stars have been read as Markdown already,
    /// so only what `[replace]` changes is markup.
    pub fn prose(&self, text: &str) -> RichText {
        let marked = |text: &str| marked_up(&RichText::of(text), &|path| self.assets.pictures.has(path));
        let replaced = self.replacements.apply(text, &mut (text.len() + limits::CARD_CHARACTERS));
        if replaced != text {
            return marked(&replaced);
        }
        let mut prose = RichText::default();
        for stretch in text.split_inclusive(']') {
            let (before, bracket) = stretch.split_at(stretch.rfind('[').unwrap_or(stretch.len()));
            prose.push_text(before);
            match marked(bracket).spans() {
                [Span::Icon(icon)] => prose.push_icon(icon.clone()),
                _ => prose.push_text(bracket),
            }
        }
        prose
    }
}
