//! What is wrong, for programs and for people.

use std::fmt;

use crate::base::message::Message;
use crate::base::problem as engine;

/// A line of a project's file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The file's name, as messages give it.
    pub file: String,
    /// The line's number, counted from 1.
    pub line: usize,
}

impl Location {
    pub(crate) fn of(place: &engine::Place) -> Location {
        Location { file: place.position().0, line: place.line() }
    }
}

/// One thing that is wrong. It displays with its line of the file, and its hint.
#[derive(Clone, Debug)]
pub struct Problem(pub(crate) engine::Problem);

impl Problem {
    pub(crate) fn all(problems: impl IntoIterator<Item = engine::Problem>) -> Vec<Problem> {
        problems.into_iter().map(Problem).collect()
    }

    /// Returns what is wrong, in one sentence. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Returns the kind of problem, such as `unknown-key`, which does not depend on the wording.
    pub fn code(&self) -> &str {
        self.0.code
    }

    /// Returns the values that were put into the message, each after its name, such as `("key", "widht")`.
    ///
    /// Each `within` names a file, cell or line that stands ahead of the message, from the innermost outward.
    pub fn arguments(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.arguments.iter().map(|(name, value)| (*name, value.as_str()))
    }

    /// Returns what to do about the problem.
    pub fn hint(&self) -> &str {
        &self.0.hint
    }

    /// Returns whether this is only a warning, which does not prevent a result.
    pub fn is_warning(&self) -> bool {
        !self.0.is_error()
    }

    /// Returns the line that the problem points at, if there is one.
    pub fn location(&self) -> Option<Location> {
        self.0.places.first().map(Location::of)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&engine::render(std::slice::from_ref(&self.0), false, str::to_string))
    }
}

/// Why there is no result: every problem that was found, at least one of which is no warning.
#[derive(Clone, Debug)]
pub struct Error {
    problems: Vec<Problem>,
    /// Whether the settings conflict. The command line has an exit code of its own for that.
    is_usage: bool,
}

impl Error {
    /// Returns the problems, in reading order.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    pub(crate) fn of(error: impl Into<engine::Error>) -> Error {
        let error = error.into();
        Error { problems: Problem::all(error.problems().to_vec()), is_usage: matches!(error, engine::Error::Usage(_)) }
    }

    pub(super) fn new(message: Message, hint: impl Into<String>) -> Error {
        Error::of(engine::Problem::new(message, hint))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let problems: Vec<engine::Problem> = self.problems.iter().map(|problem| problem.0.clone()).collect();
        f.write_str(&engine::render(&problems, false, str::to_string))
    }
}

impl std::error::Error for Error {}

impl From<Error> for engine::Error {
    fn from(error: Error) -> engine::Error {
        let mut problems: Vec<engine::Problem> = error.problems.into_iter().map(|problem| problem.0).collect();
        if error.is_usage
            && let Some(problem) = problems.pop()
        {
            return engine::Error::Usage(problem);
        }
        engine::Error::Input(problems)
    }
}
