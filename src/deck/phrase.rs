//! Parses text with `%placeholders%`, and fills them in.

use std::fmt;

use unicode_normalization::char::is_combining_mark;

use crate::base::hints::typo_of;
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

/// A problem in a phrase. `culprit` is the part of the text to underline.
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

    /// Parses a phrase in which the `inflected` placeholders may ask for a grammatical form, as in `%color:plural%`.
    pub fn parse_inflected(text: &str, known: &[&str], inflected: &[&str]) -> Result<Phrase, Vec<PhraseFault>> {
        if text.chars().count() > limits::PHRASE_CHARACTERS {
            let message = message!(
                "text-too-long",
                "this text is over the limit of {limit} characters",
                limit = limits::PHRASE_CHARACTERS
            );
            return Err(vec![PhraseFault { culprit: text.into(), problem: Problem::new(message, "shorten it") }]);
        }
        let mut segments = Vec::new();
        let mut faults = Vec::new();
        let mut rest = text;
        while let Some((before, after)) = rest.split_once('%') {
            segments.push(Segment::Text(before.into()));
            if !after.starts_with(char::is_alphabetic) {
                segments.push(Segment::Text("%".into()));
                rest = after.strip_prefix('%').unwrap_or(after);
                continue;
            }
            let name_end = after.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(after.len());
            let (name, tail) = after.split_at(name_end);
            let (form, tail) = split_form(tail);
            rest = tail.strip_prefix('%').unwrap_or(tail);
            match known.iter().find(|known| known.eq_ignore_ascii_case(name)) {
                _ if !tail.starts_with('%') => faults.push(unclosed_placeholder(name)),
                Some(known) if form.is_some() && !inflected.contains(known) => faults.push(form_not_allowed(name)),
                Some(name) => segments.push(Segment::Placeholder(name.to_string(), form.map(str::to_lowercase))),
                None => faults.push(unknown_placeholder(name, known)),
            }
        }
        segments.push(Segment::Text(rest.into()));
        if faults.is_empty() { Ok(Phrase(segments)) } else { Err(faults) }
    }

    /// Returns each placeholder's name, with the form that it asks for.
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

    /// Fills each placeholder with what `value` returns for its name and form. If a value is a word with an icon, a
    /// suffix such as the `e` in `%color%e` goes between the two.
    pub fn fill_with(&self, value: impl Fn(&str, Option<&str>) -> Option<RichText>) -> RichText {
        let mut wording = RichText::default();
        let mut ends_in_word_and_icon = false;
        for segment in &self.0 {
            match segment {
                Segment::Text(text) if ends_in_word_and_icon => {
                    let (suffix, rest) = text.split_at(text.find(|c| !is_suffix_letter(c)).unwrap_or(text.len()));
                    wording.push_before_icon(suffix);
                    wording.push_text(rest);
                    ends_in_word_and_icon = false;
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

/// Formats the phrase in the syntax that it is parsed from.
impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|segment| match segment {
            Segment::Text(text) => f.write_str(&text.replace('%', "%%")),
            Segment::Placeholder(name, None) => write!(f, "%{name}%"),
            Segment::Placeholder(name, Some(form)) => write!(f, "%{name}:{form}%"),
        })
    }
}

/// Whether a letter can continue the word before it. The scripts from Thai on may have no spaces, so their letters
/// may start another word.
fn is_suffix_letter(letter: char) -> bool {
    const THAI: char = '\u{e00}';
    letter.is_lowercase() || letter < THAI && (letter.is_alphabetic() || is_combining_mark(letter))
}

/// Whether a character may be part of a form's name.
pub fn is_form_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '-' || letter == '_'
}

/// Splits a text like `:plural% and so on` into the form's name, if there is one, and the rest.
fn split_form(tail: &str) -> (Option<&str>, &str) {
    let Some(after) = tail.strip_prefix(':') else { return (None, tail) };
    let (form, rest) = after.split_at(after.find(|c| !is_form_letter(c)).unwrap_or(after.len()));
    if form.is_empty() { (None, tail) } else { (Some(form), rest) }
}

fn form_not_allowed(name: &str) -> PhraseFault {
    let problem = Problem::new(
        message!("placeholder-without-forms", "`%{name}%` has no forms here", name),
        "remove the colon and the form",
    );
    PhraseFault { culprit: format!("%{name}:"), problem }
}

fn unclosed_placeholder(name: &str) -> PhraseFault {
    let hint = format!("close it as `%{name}%`, or write `%%` for a percent sign");
    PhraseFault {
        culprit: format!("%{name}"),
        problem: Problem::new(message!("unclosed-placeholder", "the placeholder `%{name}` is not closed", name), hint),
    }
}

fn unknown_placeholder(name: &str, known: &[&str]) -> PhraseFault {
    let hint = match typo_of(name, known) {
        Some(meant) => format!("did you mean `%{meant}%`?"),
        None if known.is_empty() => "this text takes no placeholders".into(),
        None => format!("this text may use %{}%", known.join("%, %")),
    };
    PhraseFault {
        culprit: format!("%{name}%"),
        problem: Problem::new(message!("unknown-placeholder", "unknown placeholder `%{name}%`", name), hint),
    }
}

/// Reads a phrase from TOML, and reports each problem at its own part of the text.
pub fn read_phrase(value: &Value, known: &[&str]) -> Option<Located<Phrase>> {
    read_inflected(value, known, &[])
}

/// Reads a phrase as [`read_phrase`] does, and lets the `inflected` placeholders ask for a form.
pub fn read_inflected(value: &Value, known: &[&str], inflected: &[&str]) -> Option<Located<Phrase>> {
    match Phrase::parse_inflected(&value.text()?, known, inflected) {
        Ok(phrase) => Some(Located { value: phrase, place: value.place.clone() }),
        Err(faults) => {
            for fault in faults {
                value.report().add(fault.problem.at(&value.place.narrowed(&fault.culprit)));
            }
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
