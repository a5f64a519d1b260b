//! What went wrong, where, and what to do about it.

use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::message::{Message, message};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A text that the user wrote, under the name they know it by.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Source> {
        Arc::new(Source { name: name.into(), text: text.into() })
    }

    /// Returns the place of a byte range, widened to whole characters.
    pub fn place(self: &Arc<Self>, span: Range<usize>) -> Place {
        let start = self.text.floor_char_boundary(span.start);
        Place { source: self.clone(), span: start..self.text.ceil_char_boundary(span.end.max(start)) }
    }
}

/// A range of bytes in a [`Source`].
#[derive(Clone, Debug)]
pub struct Place {
    source: Arc<Source>,
    span: Range<usize>,
}

impl PartialEq for Place {
    fn eq(&self, other: &Place) -> bool {
        self.span == other.span && self.source.name == other.source.name
    }
}

impl Place {
    /// Returns the number of the line that the place starts on, counted from 1.
    pub fn line(&self) -> usize {
        self.source.text[..self.span.start].matches('\n').count() + 1
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.span.clone()]
    }

    /// Returns the whole text of the source.
    #[cfg(feature = "editor")]
    pub fn source_text(&self) -> &str {
        &self.source.text
    }

    /// Returns the source's name, and the byte offset at which the place starts.
    pub fn position(&self) -> (String, usize) {
        (self.source.name.clone(), self.span.start)
    }

    /// Returns the place of the first `needle` inside this place, or else the whole place.
    pub fn narrowed(&self, needle: &str) -> Place {
        match self.text().find(needle) {
            Some(offset) => {
                let start = self.span.start + offset;
                self.source.place(start..start + needle.len())
            }
            None => self.clone(),
        }
    }

    /// Returns the place's first line, with the place underlined.
    fn snippet(&self) -> Snippet<'_, annotate_snippets::Annotation<'_>> {
        let text = &self.source.text;
        let start = text[..self.span.start].rfind('\n').map_or(0, |at| at + 1);
        let end = text[start..].find('\n').map_or(text.len(), |at| start + at);
        let marked = self.span.start - start..self.span.end.min(end) - start;
        Snippet::source(&text[start..end])
            .path(self.source.name.as_str())
            .line_start(self.line())
            .annotation(AnnotationKind::Primary.span(marked))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Severity {
    Error,
    /// An error that a draft marks on the card instead.
    UnlessDraft,
    Warning,
}

#[derive(Clone, Debug)]
pub struct Problem {
    /// Names the kind of problem, whatever its wording.
    pub code: &'static str,
    /// The values that were put into the message, by their names.
    pub arguments: Vec<(&'static str, String)>,
    /// What is wrong, in English.
    pub message: String,
    pub hint: String,
    /// An extra line, such as the list of the cards that have the problem. It may be empty.
    pub note: String,
    /// The settings that the hint refers to. Each front end has its own way to name them.
    pub settings: &'static [&'static str],
    pub severity: Severity,
    /// The problem's own place first, and then any related places.
    pub places: Vec<Place>,
}

/// A key that is equal for two reports of the same problem.
#[derive(PartialEq, Eq, Hash)]
pub struct Identity {
    positions: Vec<(String, usize)>,
    code: &'static str,
    arguments: Vec<(&'static str, String)>,
}

impl Problem {
    /// The name of the argument that [`Problem::within`] adds.
    pub const WITHIN: &str = "within";

    pub fn new(message: Message, hint: impl Into<String>) -> Problem {
        let Message { code, arguments, text: message } = message;
        Problem {
            code,
            arguments,
            message,
            hint: hint.into(),
            note: String::new(),
            settings: &[],
            severity: Severity::Error,
            places: Vec::new(),
        }
    }

    pub fn warning(message: Message, hint: impl Into<String>) -> Problem {
        Problem::new(message, hint).with_severity(Severity::Warning)
    }

    pub fn bug(text: impl Into<String>) -> Problem {
        Problem::new(message!("bug", "{text}", text = text.into()), "this is a bug in smackshapes; please report it")
    }

    pub fn with_severity(self, severity: Severity) -> Problem {
        Problem { severity, ..self }
    }

    /// Replaces the hint, and drops the settings that the old hint referred to.
    pub fn with_hint(self, hint: impl Into<String>) -> Problem {
        Problem { hint: hint.into(), settings: &[], ..self }
    }

    pub fn into_message(self) -> Message {
        Message { code: self.code, arguments: self.arguments, text: self.message }
    }

    pub fn is_error(&self) -> bool {
        self.severity != Severity::Warning
    }

    /// Names the settings that the hint refers to.
    pub fn about(self, settings: &'static [&'static str]) -> Problem {
        Problem { settings, ..self }
    }

    /// Sets the problem's main place. Any places that it had are shown after that one.
    pub fn at<'a>(mut self, place: impl Into<Option<&'a Place>>) -> Problem {
        self.places.splice(0..0, place.into().cloned());
        self
    }

    /// Prefixes the message with a location, such as a file or a cell.
    pub fn within(mut self, location: impl std::fmt::Display) -> Problem {
        self.arguments.push((Problem::WITHIN, location.to_string()));
        Problem { message: format!("{location}: {}", self.message), ..self }
    }

    /// Returns the key that tells this problem from others, whatever its wording.
    pub fn identity(&self) -> Identity {
        Identity { positions: self.positions(), code: self.code, arguments: self.arguments.clone() }
    }

    /// Returns the key that sorts problems by their places, and then by their text.
    pub fn reading_order(&self) -> (Vec<(String, usize)>, String) {
        (self.positions(), self.message.clone())
    }

    fn positions(&self) -> Vec<(String, usize)> {
        self.places.iter().map(Place::position).collect()
    }

    fn render(&self, renderer: &Renderer, name_setting: fn(&str) -> String) -> String {
        let level = if self.severity == Severity::Warning { Level::WARNING } else { Level::ERROR };
        let printable = |text: &str| text.replace(char::is_control, "");
        let mut hint = printable(&self.hint);
        if !self.settings.is_empty() {
            let names: Vec<String> = self.settings.iter().map(|name| name_setting(name)).collect();
            hint += &format!(" ({})", names.join(", "));
        }
        let group = Group::with_title(level.primary_title(&self.message))
            .elements(self.places.iter().map(Place::snippet))
            .elements((!self.note.is_empty()).then(|| Level::NOTE.message(printable(&self.note))))
            .element(Level::HELP.with_name("hint").message(hint));
        renderer.render(&[group])
    }
}

/// Renders problems as text, each with its source line and its hint. `name_setting` turns a setting into the name
/// that the user knows, such as a flag.
pub fn render(problems: &[Problem], in_color: bool, name_setting: fn(&str) -> String) -> String {
    // A file of the wrong kind can have a fault on each of its lines.
    const MAX_PROBLEMS: usize = 200;
    let renderer = if in_color { Renderer::styled() } else { Renderer::plain() };
    let mut parts: Vec<String> =
        problems.iter().take(MAX_PROBLEMS).map(|problem| problem.render(&renderer, name_setting)).collect();
    if problems.len() > MAX_PROBLEMS {
        parts.push(format!("... and {} more", problems.len() - MAX_PROBLEMS));
    }
    parts.join("\n\n")
}

#[derive(Debug)]
pub enum Error {
    /// Bad input or a failed write. Exits with 1.
    Input(Vec<Problem>),
    /// Settings that make no sense together. Exits with 2.
    Usage(Problem),
    /// Whoever read our output has stopped, as `head` does. Not a failure.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    ClosedPipe,
}

impl Error {
    pub fn problems(&self) -> &[Problem] {
        match self {
            Error::Input(problems) => problems,
            Error::Usage(problem) => std::slice::from_ref(problem),
            Error::ClosedPipe => &[],
        }
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Error {
        Error::Input(vec![problem])
    }
}

/// A value with the place where the designer wrote it.
#[derive(Clone, Debug)]
pub struct Located<T> {
    pub value: T,
    pub place: Place,
}
