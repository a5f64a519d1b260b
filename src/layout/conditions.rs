//! Decides whether a condition holds: an element's `when`, or a deal's `where`.

use super::expression::{Input, Scope, Template};
use crate::base::hints::{listed, slip_or};
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::field::{Field, Record};
use crate::deck::row::Row;

pub fn is_true(value: &Field) -> bool {
    match value {
        Field::Flag(flag) | Field::Truth { value: flag, .. } => *flag,
        Field::Number { value, .. } => *value != 0.0,
        other => !other.is_blank(),
    }
}

/// The places of those rows for which an expression holds. It may read their fields, and `facts`.
pub fn rows_that_meet(
    expression: &str,
    rows: impl Iterator<Item = Row>,
    facts: &Record,
) -> Result<Vec<usize>, Problem> {
    let (condition, mut kept) = (Template::parse_expression(expression.trim())?, Vec::new());
    for (index, row) in rows.enumerate() {
        let is_known = |input: &&Input| {
            input.is_chance() || row.fields.contains_key(input.name()) || facts.contains_key(input.name())
        };
        if let Some(unknown) = condition.inputs().find(|input| !is_known(input)) {
            let (name, known) = (unknown.name(), row.fields.keys().map(String::as_str).collect::<Vec<_>>());
            let message = message!("unknown-combined-field", "this deal does not combine `{name}`", name);
            let others = format!("put text in quotes; `where` knows only the fields of `combine`: {}", listed(&known));
            return Err(Problem::new(message, slip_or(name, &known, others)));
        }
        if is_true(&condition.evaluate(&Scope { row: Some((&row, index)), facts, loop_names: Vec::new() })?) {
            kept.push(index);
        }
    }
    Ok(kept)
}
