//! A rulebook's text as it was parsed, before anything is typeset.

use crate::base::problem::{Located, Place};
use crate::draw::text::{Align, Emphasis};
use crate::draw::units::Mm;
use crate::layout::Template;

pub enum Block {
    /// Level 1 is the largest.
    Heading {
        level: usize,
        passage: Passage,
    },
    Paragraph(Passage),
    /// Code and HTML, whose lines print as they are typed.
    Verbatim(Passage),
    List(List),
    Quote(Vec<Block>),
    Table(Table),
    Divider,
}

pub struct List {
    /// The number of the first item, or `None` for bullets.
    pub first_number: Option<u64>,
    pub items: Vec<Vec<Block>>,
}

pub struct Table {
    /// The alignment of each column.
    pub aligns: Vec<Align>,
    /// The first row is the header.
    pub rows: Vec<Vec<Passage>>,
    pub place: Place,
}

/// The words and pictures of one paragraph, heading, cell or caption.
pub struct Passage {
    pub parts: Vec<Part>,
    pub place: Place,
}

pub enum Part {
    /// Text that may hold icons and the game's shorthand.
    Words(String, Emphasis),
    /// Text that prints as it is typed.
    Literal(String, Emphasis),
    Expression(Located<Template>, Emphasis),
    Image(Image),
}

pub struct Image {
    /// A path, or `piece:` and a piece's name.
    pub target: String,
    pub caption: Passage,
    pub width: Option<ImageWidth>,
}

#[derive(Clone, Copy)]
pub enum ImageWidth {
    Length(Mm),
    /// A share of the width that text has there.
    Share(f32),
}

impl Part {
    pub fn is_space(&self) -> bool {
        matches!(self, Part::Words(text, _) if text.trim().is_empty())
    }
}

impl Passage {
    /// Returns the pictures that the passage starts with, and the parts that follow them.
    pub fn split_images(&self) -> (Vec<&Image>, &[Part]) {
        let is_text = |part: &Part| !matches!(part, Part::Image(_)) && !part.is_space();
        let (start, rest) = self.parts.split_at(self.parts.iter().position(is_text).unwrap_or(self.parts.len()));
        let images = start.iter().filter_map(|part| if let Part::Image(image) = part { Some(image) } else { None });
        (images.collect(), rest)
    }
}
