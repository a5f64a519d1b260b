//! Keeps cells that have their own bold and italic out of the markup around them.

use crate::deck::field::Field;
use crate::draw::text::{Emphasis, RichText, Span};

/// Stands for such a cell while the markup is read. Unicode reserves it for a program's own use.
const STAND_IN: char = '\u{fdd0}';

/// A text's parts, joined, with a stand-in for each emphasized cell; and those cells.
pub fn set_aside(parts: &[Field]) -> (RichText, Vec<RichText>) {
    let (mut text, mut cells) = (RichText::default(), Vec::new());
    for part in parts {
        match part {
            Field::Emphasized(cell) => {
                text.push_text(&STAND_IN.to_string());
                cells.push(cell.clone());
            }
            other => text.append(&other.rich_text()),
        }
    }
    (text, cells)
}

/// Reads the markup of `text`, and puts the cells back. A cell gets its icons, and its stars stay as they are.
pub fn put_back(text: &RichText, cells: &[RichText], read_markup: &dyn Fn(&RichText) -> RichText) -> RichText {
    let text = read_markup(text);
    if cells.is_empty() {
        return text;
    }
    let mut cells = cells.iter().map(|cell| {
        let between_stars =
            |text: &str| RichText::joined(text.split('*').map(|part| read_markup(&RichText::of(part))), "*");
        rewritten(cell, between_stars)
    });
    rewritten(&text, |text| {
        let mut out = RichText::default();
        for (index, part) in text.split(STAND_IN).enumerate() {
            if index > 0
                && let Some(cell) = cells.next()
            {
                out.append(&cell);
            }
            out.push_text(part);
        }
        out
    })
}

/// Replaces each stretch of text, and gives what replaces it that stretch's emphasis too.
fn rewritten(text: &RichText, mut rewrite: impl FnMut(&str) -> RichText) -> RichText {
    let mut out = RichText::default();
    let mut add = |span: &Span, outer: Emphasis| match span {
        Span::Text(text, own) => out.push_emphasized(text, own.with(outer)),
        Span::Icon(icon) => out.push_icon(icon.clone()),
    };
    for span in text.spans() {
        match span {
            Span::Text(text, emphasis) => rewrite(text).spans().iter().for_each(|span| add(span, *emphasis)),
            Span::Icon(_) => add(span, Emphasis::default()),
        }
    }
    out
}
