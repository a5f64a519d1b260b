//! Keeps cells that have their own bold and italic out of the markup around them.

use crate::deck::field::Field;
use crate::draw::text::{Emphasis, RichText, Span};

/// Takes the place of an emphasized cell while the markup is parsed. Unicode reserves this character for a program's
/// own use.
const PLACEHOLDER: char = '\u{fdd0}';

/// Joins a text's parts, with a placeholder for each emphasized cell. Returns the joined text and those cells.
pub fn extract_cells(parts: &[Field]) -> (RichText, Vec<RichText>) {
    let mut text = RichText::default();
    let mut cells = Vec::new();
    for part in parts {
        match part {
            Field::Emphasized(cell) => {
                text.push_text(&PLACEHOLDER.to_string());
                cells.push(cell.clone());
            }
            other => text.append(&other.rich_text()),
        }
    }
    (text, cells)
}

/// Parses the markup of `text`, and puts the cells in place of their placeholders. A cell gets its icons, but its stars
/// stay literal.
pub fn restore_cells(text: &RichText, cells: &[RichText], read_markup: &dyn Fn(&RichText) -> RichText) -> RichText {
    let text = read_markup(text);
    if cells.is_empty() {
        return text;
    }
    let mut cells = cells.iter().map(|cell| {
        let between_stars =
            |text: &str| RichText::joined(text.split('*').map(|part| read_markup(&RichText::of(part))), "*");
        map_text_spans(cell, between_stars)
    });
    map_text_spans(&text, |text| {
        let mut out = RichText::default();
        for (index, part) in text.split(PLACEHOLDER).enumerate() {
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

/// Replaces each span of text with the result of `rewrite`, which inherits that span's emphasis.
fn map_text_spans(text: &RichText, mut rewrite: impl FnMut(&str) -> RichText) -> RichText {
    let mut out = RichText::default();
    let mut add = |span: &Span, outer: Emphasis| match span {
        Span::Text(text, own) => out.push_emphasized(text, own.with(outer)),
        Span::Icon(icon) => out.push_icon(icon.clone()),
    };
    for span in text.spans() {
        match span {
            Span::Text(text, emphasis) => {
                for new_span in rewrite(text).spans() {
                    add(new_span, *emphasis);
                }
            }
            Span::Icon(_) => add(span, Emphasis::default()),
        }
    }
    out
}
