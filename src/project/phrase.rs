//! Text with `%placeholders%`, and the wording that filling them in gives.

use std::fmt;

use crate::limits;
use crate::problem::{Problem, slip_for};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Phrase(Vec<Piece>);

#[derive(Clone, Debug, PartialEq)]
enum Piece {
    Text(String),
    Placeholder(&'static str),
}

/// A fault in a phrase, with the stretch of text to underline.
#[derive(Debug)]
pub struct PhraseFault {
    pub culprit: String,
    pub problem: Problem,
}

impl Phrase {
    /// Reads a phrase that may use the `known` placeholders. Only a `%` before a
    /// letter opens one, and `%%` is a percent sign anywhere.
    pub fn parse(text: &str, known: &[&'static str]) -> Result<Phrase, Vec<PhraseFault>> {
        if text.chars().count() > limits::PHRASE_CHARACTERS {
            let message = format!("this text is over the limit of {} characters", limits::PHRASE_CHARACTERS);
            return Err(vec![PhraseFault { culprit: text.into(), problem: Problem::new(message, "shorten it") }]);
        }
        let (mut pieces, mut faults) = (Vec::new(), Vec::new());
        let mut rest = text;
        while let Some((before, after)) = rest.split_once('%') {
            pieces.push(Piece::Text(before.into()));
            if !after.starts_with(char::is_alphabetic) {
                pieces.push(Piece::Text("%".into()));
                rest = after.strip_prefix('%').unwrap_or(after);
                continue;
            }
            let (name, tail) = after.split_at(after.find(|c: char| !c.is_alphanumeric()).unwrap_or(after.len()));
            rest = tail.strip_prefix('%').unwrap_or(tail);
            match known.iter().find(|known| known.eq_ignore_ascii_case(name)) {
                _ if !tail.starts_with('%') => faults.push(unclosed(name)),
                Some(name) => pieces.push(Piece::Placeholder(name)),
                None => faults.push(unknown(name, known)),
            }
        }
        pieces.push(Piece::Text(rest.into()));
        if faults.is_empty() { Ok(Phrase(pieces)) } else { Err(faults) }
    }

    pub fn uses(&self, placeholder: &str) -> bool {
        self.0.iter().any(|piece| matches!(piece, Piece::Placeholder(name) if *name == placeholder))
    }

    pub fn fill(&self, values: &[(&str, Wording)]) -> Wording {
        let mut wording = Wording::default();
        for piece in &self.0 {
            match piece {
                Piece::Text(text) => wording.push_text(text),
                Piece::Placeholder(name) => {
                    values.iter().filter(|(key, _)| key == name).for_each(|(_, value)| wording.append(value));
                }
            }
        }
        wording
    }
}

fn unclosed(name: &str) -> PhraseFault {
    let hint = format!("close it as `%{name}%`, or write `%%` for a percent sign");
    PhraseFault {
        culprit: format!("%{name}"),
        problem: Problem::new(format!("the placeholder `%{name}` is not closed"), hint),
    }
}

fn unknown(name: &str, known: &[&str]) -> PhraseFault {
    let hint = match slip_for(name, known) {
        Some(meant) => format!("did you mean `%{meant}%`?"),
        None if known.is_empty() => "this text takes no placeholders".into(),
        None => format!("this text may use %{}%", known.join("%, %")),
    };
    PhraseFault { culprit: format!("%{name}%"), problem: Problem::new(format!("unknown placeholder `%{name}%`"), hint) }
}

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
pub struct Wording(Vec<Span>);

impl Wording {
    pub fn of(value: impl fmt::Display) -> Wording {
        let mut wording = Wording::default();
        wording.push_text(&value.to_string());
        wording
    }

    pub fn spans(&self) -> &[Span] {
        &self.0
    }

    pub fn with_icon(mut self, icon: Icon) -> Wording {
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

    pub fn append(&mut self, other: &Wording) {
        for span in &other.0 {
            match span {
                Span::Text(text) => self.push_text(text),
                icon => self.0.push(icon.clone()),
            }
        }
    }

    pub fn joined(items: impl IntoIterator<Item = Wording>, separator: &str) -> Wording {
        let mut wording = Wording::default();
        for (i, item) in items.into_iter().enumerate() {
            wording.push_text(if i == 0 { "" } else { separator });
            wording.append(&item);
        }
        wording
    }
}

impl fmt::Display for Wording {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|span| match span {
            Span::Text(text) => f.write_str(text),
            Span::Icon(_) => Ok(()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;

    fn filled(text: &str) -> String {
        Phrase::parse(text, &["color"]).unwrap().fill(&[("color", Wording::of("%red%"))]).to_string()
    }

    #[test]
    fn percent_signs_and_values_stay_text() {
        assert_eq!(filled("100% %Color%, 5%%off"), "100% %red%, 5%off");
        assert_eq!(filled("%color%%color%%"), "%red%%red%%");
    }

    #[test]
    fn every_fault_is_found() {
        let faults = Phrase::parse("%colr% and %color or", &["color"]).unwrap_err();
        assert_eq!(faults[0].problem.hint, "did you mean `%color%`?");
        assert_eq!(faults[1].problem.message, "the placeholder `%color` is not closed");
    }

    #[test]
    fn any_text_survives_with_its_percent_signs_doubled() {
        let mut dice = Dice::new(1, "test", 0);
        for _ in 0..20_000 {
            let text: String =
                (0..dice.below(9)).map(|_| *dice.pick(&["%", "color", "é", " ", "火", "1", "\n"])).collect();
            if let Err(faults) = Phrase::parse(&text, &["color"]) {
                assert!(faults.iter().all(|fault| text.contains(&fault.culprit)));
            }
            assert_eq!(filled(&text.replace('%', "%%")), text);
        }
    }
}
