//! Decides whether a condition holds: an element's `when`, or a deal's `where`.

use super::expression::{Input, Scope, Template};
use crate::base::hints::{listed, suggest_or};
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::field::{Field, Record};
use crate::deck::row::Row;

/// Returns whether a value counts as true. Every value does but `false`, 0 and a blank.
pub fn is_true(value: &Field) -> bool {
    match value {
        Field::Flag(flag) | Field::Truth { value: flag, .. } => *flag,
        Field::Number { value, .. } => *value != 0.0,
        other => !other.is_blank(),
    }
}

/// Returns the indexes of the rows for which an expression holds. The expression may read a row's fields and `facts`.
pub fn matching_row_indexes(
    expression: &str,
    rows: impl Iterator<Item = Row>,
    facts: &Record,
) -> Result<Vec<usize>, Problem> {
    let condition = Template::parse_expression(expression.trim())?;
    let mut matching = Vec::new();
    for (index, row) in rows.enumerate() {
        let is_known = |input: &&Input| {
            input.is_random() || row.fields.contains_key(input.name()) || facts.contains_key(input.name())
        };
        if let Some(unknown) = condition.inputs().find(|input| !is_known(input)) {
            let name = unknown.name();
            let known: Vec<&str> = row.fields.keys().map(String::as_str).collect();
            let message = message!("unknown-combined-field", "this deal does not combine `{name}`", name);
            let fallback_hint =
                format!("put text in quotes; `where` knows only the fields of `combine`: {}", listed(&known));
            return Err(Problem::new(message, suggest_or(name, &known, fallback_hint)));
        }
        if is_true(&condition.evaluate(&Scope { row: Some((&row, index)), facts, loop_names: Vec::new() })?) {
            matching.push(index);
        }
    }
    Ok(matching)
}
