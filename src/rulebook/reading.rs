//! Turns a rulebook into text to read on a screen, without pages or pictures.

use serde::Serialize;

use super::document::{Block, Part, Passage};
use super::game::Game;
use crate::base::folder::stem_and_extension;
use crate::deck::field::Field;
use crate::draw::text::{Emphasis, RichText, Span};
use crate::layout::Scope;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TextSpan {
    pub text: String,
    pub is_bold: bool,
    pub is_italic: bool,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[serde(tag = "kind")]
pub enum TextBlock {
    /// Level 1 is the largest.
    Heading {
        level: usize,
        spans: Vec<TextSpan>,
    },
    Paragraph {
        spans: Vec<TextSpan>,
    },
    /// `first` is the number of the first item, or `None` for bullets.
    List {
        first: Option<usize>,
        items: Vec<Vec<TextBlock>>,
    },
    Quote {
        blocks: Vec<TextBlock>,
    },
    /// The first row is the header.
    Table {
        rows: Vec<Vec<Vec<TextSpan>>>,
    },
}

impl TextBlock {
    pub fn heading(text: &RichText) -> TextBlock {
        TextBlock::Heading { level: 2, spans: spans(text, Emphasis::default()) }
    }

    pub fn paragraph(text: &RichText) -> TextBlock {
        TextBlock::Paragraph { spans: spans(text, Emphasis::default()) }
    }

    pub fn list(first: Option<usize>, items: &[RichText]) -> TextBlock {
        TextBlock::List { first, items: items.iter().map(|item| vec![TextBlock::paragraph(item)]).collect() }
    }
}

/// Converts rich text, adding the emphasis `around` it. An icon becomes its name.
fn spans(text: &RichText, around: Emphasis) -> Vec<TextSpan> {
    let span = |span: &Span| {
        let (text, emphasis) = match span {
            Span::Text(text, own) => (text.clone(), own.with(around)),
            Span::Icon(icon) => {
                let without_prefix = icon.path.rsplit(':').next().unwrap_or_default();
                let (name, _) = stem_and_extension(without_prefix);
                (name.into(), around)
            }
        };
        TextSpan { text, is_bold: emphasis.bold, is_italic: emphasis.italic }
    };
    text.spans().iter().map(span).collect()
}

/// Problems are reported when the pages are set. Here a failed expression is left out, and text that `[replace]`
/// makes too long stays as typed.
fn part_spans(part: &Part, game: &dyn Game) -> Vec<TextSpan> {
    let scope = Scope { row: None, facts: game.facts(), loop_names: Vec::new() };
    let prose = |text: &str| game.design().prose(text).unwrap_or_else(|_| RichText::of(text));
    match part {
        Part::Words(words, emphasis) => spans(&prose(words), *emphasis),
        Part::Literal(words, emphasis) => spans(&RichText::of(words), *emphasis),
        Part::Expression(template, emphasis) => match template.value.evaluate(&scope).unwrap_or_default() {
            Field::Text(text) => spans(&prose(&text), *emphasis),
            other => spans(&other.rich_text(), *emphasis),
        },
        Part::Image(image) => passage_spans(&image.caption, game),
    }
}

fn passage_spans(passage: &Passage, game: &dyn Game) -> Vec<TextSpan> {
    passage.parts.iter().flat_map(|part| part_spans(part, game)).collect()
}

/// Converts a rulebook's blocks. Dividers are left out, and so are paragraphs that have only pictures.
pub(super) fn text_blocks(blocks: &[Block], game: &dyn Game) -> Vec<TextBlock> {
    let of_block = |block: &Block| {
        Some(match block {
            Block::Heading { level, passage } => {
                TextBlock::Heading { level: *level, spans: passage_spans(passage, game) }
            }
            Block::Paragraph(passage) | Block::Verbatim(passage) => {
                // Pictures that stand before the words, or alone, are not part of a sentence.
                let (_, words) = passage.split_images();
                let spans: Vec<TextSpan> = words.iter().flat_map(|part| part_spans(part, game)).collect();
                if spans.is_empty() {
                    return None;
                }
                TextBlock::Paragraph { spans }
            }
            Block::List(list) => TextBlock::List {
                first: list.first_number.map(|first| first as usize),
                items: list.items.iter().map(|item| text_blocks(item, game)).collect(),
            },
            Block::Quote(blocks) => TextBlock::Quote { blocks: text_blocks(blocks, game) },
            Block::Table(table) => {
                let row = |cells: &Vec<Passage>| cells.iter().map(|cell| passage_spans(cell, game)).collect();
                TextBlock::Table { rows: table.rows.iter().map(row).collect() }
            }
            Block::Divider => return None,
        })
    };
    blocks.iter().filter_map(of_block).collect()
}
