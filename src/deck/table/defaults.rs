//! The ways to read a table that depend on the project's format.

use crate::base::problem::Problem;

/// Whether a project has a default that format 3 changed.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Adoption {
    #[default]
    New,
    /// The project has an older format, and is told what it misses.
    Old,
    /// The project lists the old default in `keep`.
    Kept,
}

impl Adoption {
    /// The note for an older project whose table the new default would change. `name` is the old default's.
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
    /// Hidden rows are left out.
    pub hidden_rows: Adoption,
    /// A cell keeps its bold and italic.
    pub emphasis: Adoption,
    /// A column of words like `True` and `False` holds true and false.
    pub truth_words: Adoption,
    /// Formats 1 and 2 have their own guess of a text's encoding.
    pub has_old_decoder: bool,
}
