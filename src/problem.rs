//! What went wrong, where, and what to do about it.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::memo::lock;

pub type Result<T> = std::result::Result<T, Error>;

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

    pub fn place(self: &Arc<Self>, span: Range<usize>) -> Place {
        let start = self.text.floor_char_boundary(span.start);
        Place { source: self.clone(), span: start..self.text.ceil_char_boundary(span.end.max(start)) }
    }
}

/// A stretch of a [`Source`].
#[derive(Clone, Debug)]
pub struct Place {
    source: Arc<Source>,
    span: Range<usize>,
}

impl Place {
    pub fn line(&self) -> usize {
        self.source.text[..self.span.start].matches('\n').count() + 1
    }

    /// The first `needle` in this place, or else the whole place.
    pub fn narrowed(&self, needle: &str) -> Place {
        match self.source.text[self.span.clone()].find(needle) {
            Some(at) => self.source.place(self.span.start + at..self.span.start + at + needle.len()),
            None => self.clone(),
        }
    }

    /// The place's first line, with the place underlined.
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

#[derive(Clone, Debug)]
pub struct Problem {
    pub message: String,
    pub hint: String,
    place: Option<Place>,
    is_warning: bool,
}

impl Problem {
    pub fn new(message: impl Into<String>, hint: impl Into<String>) -> Problem {
        Problem { message: message.into(), hint: hint.into(), place: None, is_warning: false }
    }

    pub fn warning(message: impl Into<String>, hint: impl Into<String>) -> Problem {
        Problem { is_warning: true, ..Problem::new(message, hint) }
    }

    pub fn bug(message: impl Into<String>) -> Problem {
        Problem::new(message, "this is a bug in smackshapes; please report it")
    }

    pub fn at(self, place: &Place) -> Problem {
        Problem { place: Some(place.clone()), ..self }
    }

    /// Says where the problem lies, ahead of its message.
    pub fn within(self, whereabouts: impl std::fmt::Display) -> Problem {
        Problem { message: format!("{whereabouts}: {}", self.message), ..self }
    }

    fn render(&self, renderer: &Renderer) -> String {
        let level = if self.is_warning { Level::WARNING } else { Level::ERROR };
        let hint: String = self.hint.chars().filter(|c| !c.is_control()).collect();
        let group = Group::with_title(level.primary_title(&self.message))
            .elements(self.place.as_ref().map(Place::snippet))
            .element(Level::HELP.with_name("hint").message(hint));
        renderer.render(&[group])
    }
}

/// The problems as text, each with its line and hint.
pub fn render(problems: &[Problem], in_color: bool) -> String {
    // A file of the wrong kind can have a fault on each of its lines.
    const MOST: usize = 200;
    let renderer = if in_color { Renderer::styled() } else { Renderer::plain() };
    let mut parts: Vec<String> = problems.iter().take(MOST).map(|problem| problem.render(&renderer)).collect();
    if problems.len() > MOST {
        parts.push(format!("... and {} more", problems.len() - MOST));
    }
    parts.join("\n\n")
}

#[derive(Debug)]
pub enum Error {
    /// Bad input or a failed write. Exits with 1.
    Input(Vec<Problem>),
    /// Flags that make no sense together. Exits with 2.
    Usage(Problem),
    /// Whoever read our output has stopped, as `head` does. Not a failure.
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

/// Collects problems, so that one run can show them all.
#[derive(Default)]
pub struct Report(Mutex<Vec<Problem>>);

impl Report {
    pub fn add(&self, problem: Problem) {
        lock(&self.0).push(problem);
    }

    pub fn is_empty(&self) -> bool {
        lock(&self.0).is_empty()
    }

    /// Keeps the value, or notes the problem.
    pub fn keep<T>(&self, result: std::result::Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.add(problem)).ok()
    }

    /// The warnings in reading order, or every problem if one is an error.
    pub fn finish(self) -> Result<Vec<Problem>> {
        let mut problems = std::mem::take(&mut *lock(&self.0));
        problems.sort_by_cached_key(|problem| {
            let place = problem.place.as_ref().map(|place| (place.source.name.clone(), place.span.start));
            (place, problem.message.clone())
        });
        if problems.iter().all(|problem| problem.is_warning) { Ok(problems) } else { Err(Error::Input(problems)) }
    }
}

/// The choice that takes the fewest edits to reach, with that number of edits.
pub fn nearest<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<(&'a str, usize)> {
    let word: String = word.to_lowercase().chars().take(100).collect();
    let edits = |choice: &'a str| (choice, strsim::osa_distance(&word, &choice.to_lowercase()));
    choices.into_iter().map(edits).min_by_key(|&(_, edits)| edits)
}

/// The choice that `word` is probably a slip for.
pub fn slip_for<'a>(word: &str, choices: &[&'a str]) -> Option<&'a str> {
    let (choice, edits) = nearest(word, choices.iter().copied())?;
    (edits <= choice.chars().count().div_ceil(3) && edits < choice.chars().count()).then_some(choice)
}

/// A hint for a word that is none of the choices.
pub fn suggest(word: &str, choices: &[&str]) -> String {
    match slip_for(word, choices) {
        Some(choice) => format!("did you mean `{choice}`?"),
        None if choices.is_empty() => "remove it".into(),
        None => format!("use one of: {}", choices.join(", ")),
    }
}

/// A number with its noun, such as `1 card` or `36 cards`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
