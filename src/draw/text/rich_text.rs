//! Finished text, with its bold and italic stretches and the small pictures that stand in it.

use std::fmt;

use crate::draw::color::Rgb;
use crate::draw::pencil::Hatch;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Emphasis {
    pub bold: bool,
    pub italic: bool,
}

impl Emphasis {
    /// Combines two emphases. The result is bold if either is, and italic if either is.
    pub fn with(self, other: Emphasis) -> Emphasis {
        Emphasis { bold: self.bold || other.bold, italic: self.italic || other.italic }
    }
}

/// A small picture in a line of text.
#[derive(Clone, Debug, PartialEq)]
pub struct Icon {
    /// The picture's path in the project. The extension may be left out.
    pub path: String,
    pub form: IconForm,
    /// The word that plain text has in the icon's place. It is empty if a word beside the icon says that already.
    pub word: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum IconForm {
    /// The icon is drawn as it is.
    Plain,
    /// The icon is cut out, has no color, and is about as large as a capital letter.
    Cutout,
    /// The icon is cut out and tinted, or else hatched in this pattern to save ink.
    Swatch(Rgb, Hatch),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Span {
    Text(String, Emphasis),
    Icon(Icon),
}

/// Text with emphasis and icons. It displays as plain text, with each icon's `word` in its place.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RichText(Vec<Span>);

impl RichText {
    pub fn of(value: impl fmt::Display) -> RichText {
        let mut text = RichText::default();
        text.push_text(&value.to_string());
        text
    }

    pub fn spans(&self) -> &[Span] {
        &self.0
    }

    pub fn with_icon(mut self, icon: Icon) -> RichText {
        self.push_icon(icon);
        self
    }

    pub fn push_icon(&mut self, icon: Icon) {
        self.0.push(Span::Icon(icon));
    }

    pub fn push_text(&mut self, text: &str) {
        self.push_emphasized(text, Emphasis::default());
    }

    /// Appends text, but keeps an icon at the very end after it.
    pub fn push_before_icon(&mut self, text: &str) {
        let icon = self.0.pop_if(|span| matches!(span, Span::Icon(_)));
        self.push_text(text);
        self.0.extend(icon);
    }

    pub fn push_emphasized(&mut self, text: &str, emphasis: Emphasis) {
        match self.0.last_mut() {
            Some(Span::Text(last, same)) if *same == emphasis => last.push_str(text),
            _ if text.is_empty() => {}
            _ => self.0.push(Span::Text(text.into(), emphasis)),
        }
    }

    pub fn append(&mut self, other: &RichText) {
        for span in &other.0 {
            match span {
                Span::Text(text, emphasis) => self.push_emphasized(text, *emphasis),
                Span::Icon(icon) => self.push_icon(icon.clone()),
            }
        }
    }

    pub fn joined(items: impl IntoIterator<Item = RichText>, separator: &str) -> RichText {
        let mut text = RichText::default();
        for (i, item) in items.into_iter().enumerate() {
            if i > 0 {
                text.push_text(separator);
            }
            text.append(&item);
        }
        text
    }

    /// Joins the items that are not blank, with `separator` between them.
    pub fn listed(items: impl IntoIterator<Item = RichText>, separator: &str) -> RichText {
        RichText::joined(items.into_iter().filter(|item| !item.to_string().is_empty()), separator)
    }
}

impl fmt::Display for RichText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|span| match span {
            Span::Text(text, _) => f.write_str(text),
            Span::Icon(icon) => f.write_str(&icon.word),
        })
    }
}
