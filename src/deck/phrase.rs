//! Text with `%placeholders%`, and the wording that filling them in gives.

use std::fmt;

use unicode_normalization::char::is_combining_mark;

use crate::base::hints::slip_for;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::{Located, Problem};
use crate::base::toml_file::Value;
use crate::draw::text::{RichText, Span};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Phrase(Vec<Segment>);

#[derive(Clone, Debug, PartialEq)]
enum Segment {
    Text(String),
    /// A name, and the form that is asked for, as in `%color:plural%`.
    Placeholder(String, Option<String>),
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
    pub fn parse(text: &str, known: &[&str]) -> Result<Phrase, Vec<PhraseFault>> {
        Phrase::parse_inflected(text, known, &[])
    }

    /// The same, where the `inflected` placeholders may ask for a form.
    pub fn parse_inflected(text: &str, known: &[&str], inflected: &[&str]) -> Result<Phrase, Vec<PhraseFault>> {
        if text.chars().count() > limits::PHRASE_CHARACTERS {
            let message = message!(
                "text-too-long",
                "this text is over the limit of {limit} characters",
                limit = limits::PHRASE_CHARACTERS
            );
            return Err(vec![PhraseFault { culprit: text.into(), problem: Problem::new(message, "shorten it") }]);
        }
        let (mut segments, mut faults) = (Vec::new(), Vec::new());
        let mut rest = text;
        while let Some((before, after)) = rest.split_once('%') {
            segments.push(Segment::Text(before.into()));
            if !after.starts_with(char::is_alphabetic) {
                segments.push(Segment::Text("%".into()));
                rest = after.strip_prefix('%').unwrap_or(after);
                continue;
            }
            let (name, tail) =
                after.split_at(after.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(after.len()));
            let (form, tail) = split_form(tail);
            rest = tail.strip_prefix('%').unwrap_or(tail);
            match known.iter().find(|known| known.eq_ignore_ascii_case(name)) {
                _ if !tail.starts_with('%') => faults.push(unclosed(name)),
                Some(known) if form.is_some() && !inflected.contains(known) => faults.push(formless(name)),
                Some(name) => segments.push(Segment::Placeholder(name.to_string(), form.map(str::to_lowercase))),
                None => faults.push(unknown(name, known)),
            }
        }
        segments.push(Segment::Text(rest.into()));
        if faults.is_empty() { Ok(Phrase(segments)) } else { Err(faults) }
    }

    /// Each placeholder's name, with the form that it asks for.
    pub fn inflections(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.0.iter().filter_map(|segment| match segment {
            Segment::Placeholder(name, form) => Some((name.as_str(), form.as_deref())),
            Segment::Text(_) => None,
        })
    }

    pub fn placeholders(&self) -> impl Iterator<Item = &str> {
        self.inflections().map(|(name, _)| name)
    }

    pub fn uses(&self, placeholder: &str) -> bool {
        self.placeholders().any(|name| name == placeholder)
    }

    pub fn fill(&self, values: &[(&str, RichText)]) -> RichText {
        self.fill_with(|name, _| values.iter().find(|(key, _)| *key == name).map(|(_, value)| value.clone()))
    }

    /// `value` words a placeholder in a form. An ending, as in `%color%e`, goes before the word's icon.
    pub fn fill_with(&self, value: impl Fn(&str, Option<&str>) -> Option<RichText>) -> RichText {
        let (mut wording, mut ends_in_word_and_icon) = (RichText::default(), false);
        for segment in &self.0 {
            match segment {
                Segment::Text(text) if std::mem::take(&mut ends_in_word_and_icon) => {
                    let (ending, rest) = text.split_at(text.find(|c| !is_ending(c)).unwrap_or(text.len()));
                    wording.push_before_icon(ending);
                    wording.push_text(rest);
                }
                Segment::Text(text) => wording.push_text(text),
                Segment::Placeholder(name, form) => {
                    let value = value(name, form.as_deref()).unwrap_or_default();
                    ends_in_word_and_icon = matches!(value.spans(), [.., Span::Text(..), Span::Icon(_)]);
                    wording.append(&value);
                }
            }
        }
        wording
    }
}

/// As it is written.
impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|segment| match segment {
            Segment::Text(text) => f.write_str(&text.replace('%', "%%")),
            Segment::Placeholder(name, None) => write!(f, "%{name}%"),
            Segment::Placeholder(name, Some(form)) => write!(f, "%{name}:{form}%"),
        })
    }
}

/// From Thai on come the scripts that have no spaces, where the next letter may start another word.
fn is_ending(letter: char) -> bool {
    const THAI: char = '\u{e00}';
    letter.is_lowercase() || letter < THAI && (letter.is_alphabetic() || is_combining_mark(letter))
}

/// What a form's name is made of.
pub fn is_form_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '-' || letter == '_'
}

/// The form in `:plural% and so on`, and what follows it.
fn split_form(tail: &str) -> (Option<&str>, &str) {
    let Some(after) = tail.strip_prefix(':') else { return (None, tail) };
    let (form, rest) = after.split_at(after.find(|c| !is_form_letter(c)).unwrap_or(after.len()));
    if form.is_empty() { (None, tail) } else { (Some(form), rest) }
}

fn formless(name: &str) -> PhraseFault {
    let problem = Problem::new(
        message!("placeholder-without-forms", "`%{name}%` has no forms here", name),
        "remove the colon and the form",
    );
    PhraseFault { culprit: format!("%{name}:"), problem }
}

fn unclosed(name: &str) -> PhraseFault {
    let hint = format!("close it as `%{name}%`, or write `%%` for a percent sign");
    PhraseFault {
        culprit: format!("%{name}"),
        problem: Problem::new(message!("unclosed-placeholder", "the placeholder `%{name}` is not closed", name), hint),
    }
}

fn unknown(name: &str, known: &[&str]) -> PhraseFault {
    let hint = match slip_for(name, known) {
        Some(meant) => format!("did you mean `%{meant}%`?"),
        None if known.is_empty() => "this text takes no placeholders".into(),
        None => format!("this text may use %{}%", known.join("%, %")),
    };
    PhraseFault {
        culprit: format!("%{name}%"),
        problem: Problem::new(message!("unknown-placeholder", "unknown placeholder `%{name}%`", name), hint),
    }
}

/// Reads a phrase, noting each fault at its own stretch of the text.
pub fn read_phrase(value: &Value, known: &[&str]) -> Option<Located<Phrase>> {
    read_inflected(value, known, &[])
}

/// The same, where the `inflected` placeholders may ask for a form.
pub fn read_inflected(value: &Value, known: &[&str], inflected: &[&str]) -> Option<Located<Phrase>> {
    match Phrase::parse_inflected(&value.text()?, known, inflected) {
        Ok(phrase) => Some(Located { value: phrase, place: value.place.clone() }),
        Err(faults) => {
            faults
                .into_iter()
                .for_each(|fault| value.report().add(fault.problem.at(&value.place.narrowed(&fault.culprit))));
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::dice::Dice;

    fn filled(text: &str) -> String {
        Phrase::parse(text, &["color"]).unwrap().fill(&[("color", RichText::of("%red%"))]).to_string()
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
