//! A condition on a game's pieces, such as the one that chooses which are printed.

use indexmap::IndexSet;

use super::conditions::is_true;
use super::expression::{Input, ROW_NAMES, Template};
use super::side::Piece;
use crate::base::hints::{excerpt, listed, suggest_or};
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::facts::{DECK, LOOKUP};
use crate::deck::row::Row;

/// An expression that is true or false for each piece. A game's components may have different fields, and a field that
/// a component lacks is blank for its pieces.
pub struct PieceCondition(Template);

impl PieceCondition {
    pub fn parse(expression: &str) -> Result<PieceCondition, Problem> {
        Template::parse_expression(expression.trim()).map(PieceCondition)
    }

    /// Returns the names of the fields that the condition reads.
    pub fn fields(&self) -> impl Iterator<Item = &str> {
        let is_built_in = |name: &str| [DECK, LOOKUP].contains(&name) || ROW_NAMES.contains(&name);
        self.0.inputs().filter(move |input| !input.is_random() && !is_built_in(input.name())).map(Input::name)
    }

    /// Fails if the condition reads a field that none of these rows has.
    pub fn check_fields(&self, rows: &[Row]) -> Result<(), Problem> {
        let Some(name) = self.fields().find(|name| !rows.iter().any(|row| row.fields.contains_key(*name))) else {
            return Ok(());
        };
        let problem = unknown_field(name, rows);
        let hint = format!("{}. Text goes in quotes, as in `type == '{name}'`", problem.hint);
        Err(problem.with_hint(hint))
    }

    /// Returns whether the condition is true for a piece. If evaluating fails and the piece lacks a field that the
    /// condition reads, the answer is `false` and not an error.
    pub fn holds(&self, piece: Piece) -> Result<bool, Problem> {
        match self.0.evaluate(&piece.scope()) {
            Ok(value) => Ok(is_true(&value)),
            Err(_) if self.fields().any(|name| !piece.row.fields.contains_key(name)) => Ok(false),
            Err(problem) => Err(problem),
        }
    }
}

/// Returns the error for a field that none of these rows has, with a hint at the fields that they do have.
pub fn unknown_field(name: &str, rows: &[Row]) -> Problem {
    let known: IndexSet<&str> = rows.iter().flat_map(|row| row.fields.keys().map(String::as_str)).collect();
    let known = Vec::from_iter(known);
    let message = message!("unknown-piece-field", "no piece has a field `{name}`", name = excerpt(name));
    Problem::new(message, suggest_or(name, &known, format!("use one of {}", listed(&known))))
}
