//! Finished text, with the small pictures that stand in it.

use std::fmt;

/// A small picture in a line of text, for those who cannot read it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Icon {
    Shape(usize),
    Swatch(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Span {
    Text(String),
    Icon(Icon),
}

/// Finished text with icons in it. It displays as the text alone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RichText(Vec<Span>);

impl RichText {
    pub fn of(value: impl fmt::Display) -> RichText {
        let mut wording = RichText::default();
        wording.push_text(&value.to_string());
        wording
    }

    pub fn spans(&self) -> &[Span] {
        &self.0
    }

    pub fn with_icon(mut self, icon: Icon) -> RichText {
        self.0.push(Span::Icon(icon));
        self
    }

    pub fn push_text(&mut self, text: &str) {
        match self.0.last_mut() {
            Some(Span::Text(last)) => last.push_str(text),
            _ if text.is_empty() => {}
            _ => self.0.push(Span::Text(text.into())),
        }
    }

    pub fn append(&mut self, other: &RichText) {
        for span in &other.0 {
            match span {
                Span::Text(text) => self.push_text(text),
                icon => self.0.push(icon.clone()),
            }
        }
    }

    pub fn joined(items: impl IntoIterator<Item = RichText>, separator: &str) -> RichText {
        let mut wording = RichText::default();
        for (i, item) in items.into_iter().enumerate() {
            wording.push_text(if i == 0 { "" } else { separator });
            wording.append(&item);
        }
        wording
    }
}

impl fmt::Display for RichText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|span| match span {
            Span::Text(text) => f.write_str(text),
            Span::Icon(_) => Ok(()),
        })
    }
}
