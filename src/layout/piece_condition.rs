//! A condition on a game's pieces, such as the one that chooses which are printed.

use indexmap::IndexSet;

use super::conditions::is_true;
use super::expression::{Input, ROW_NAMES, Scope, Template};
use super::side::Piece;
use crate::base::hints::{excerpt, listed, slip_or};
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::facts::{DECK, LOOKUP};
use crate::deck::row::Row;

/// A game's components may have different fields, and a field that one lacks is blank there.
pub struct PieceCondition(Template);

impl PieceCondition {
    pub fn parse(expression: &str) -> Result<PieceCondition, Problem> {
        Template::parse_expression(expression.trim()).map(PieceCondition)
    }

    /// The fields that it reads.
    pub fn fields(&self) -> impl Iterator<Item = &str> {
        let is_built_in = |name: &str| [DECK, LOOKUP].contains(&name) || ROW_NAMES.contains(&name);
        self.0.inputs().filter(move |input| !input.is_chance() && !is_built_in(input.name())).map(Input::name)
    }

    /// Refuses a name that is a field of none of these rows.
    pub fn check_fields(&self, rows: &[Row]) -> Result<(), Problem> {
        let Some(name) = self.fields().find(|name| !rows.iter().any(|row| row.fields.contains_key(*name))) else {
            return Ok(());
        };
        let problem = unknown_field(name, rows);
        let hint = format!("{}. Text goes in quotes, as in `type == '{name}'`", problem.hint);
        Err(problem.with_hint(hint))
    }

    /// It does not hold for a piece that lacks a field which it cannot do without.
    pub fn holds(&self, piece: Piece) -> Result<bool, Problem> {
        let scope = Scope { row: Some((piece.row, piece.position)), facts: piece.facts, loop_names: Vec::new() };
        match self.0.evaluate(&scope) {
            Ok(value) => Ok(is_true(&value)),
            Err(_) if self.fields().any(|name| !piece.row.fields.contains_key(name)) => Ok(false),
            Err(problem) => Err(problem),
        }
    }
}

pub fn unknown_field(name: &str, rows: &[Row]) -> Problem {
    let known: IndexSet<&str> = rows.iter().flat_map(|row| row.fields.keys().map(String::as_str)).collect();
    let known = Vec::from_iter(known);
    let message = message!("unknown-piece-field", "no piece has a field `{name}`", name = excerpt(name));
    Problem::new(message, slip_or(name, &known, format!("use one of {}", listed(&known))))
}
