//! The ways to read a table that depend on the project's format.

use crate::base::problem::Problem;

/// Whether a project has a default that format 3 changed.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Adoption {
    #[default]
    New,
    /// The project has an older format, so it gets the old default and a warning where that matters.
    Old,
    /// The project lists the old default in `keep`.
    Kept,
}

impl Adoption {
    /// Returns the warning, with a hint on how to silence it, if the project has an older format. `name` is the old
    /// default's name in `keep`.
    pub fn note(self, problem: Problem, name: &str) -> Option<Problem> {
        let hint = format!("{}; to keep this and say no more, write in deck.toml: keep = [\"{name}\"]", problem.hint);
        (self == Adoption::Old).then(|| problem.with_hint(hint))
    }
}

/// The names that `keep` has for the old defaults of tables.
pub const HIDDEN_ROWS: &str = "hidden-rows";
pub const PLAIN_CELLS: &str = "plain-cells";
pub const TRUE_AS_TEXT: &str = "true-as-text";

#[derive(Clone, Copy, Default)]
pub struct TableDefaults {
    /// Format 3 leaves hidden rows out.
    pub hidden_rows: Adoption,
    /// Format 3 keeps a cell's bold and italic.
    pub emphasis: Adoption,
    /// Format 3 reads a column of words like `True` and `False` as true and false.
    pub truth_words: Adoption,
    /// Formats 1 and 2 have their own guess of a text's encoding.
    pub has_old_decoder: bool,
}
