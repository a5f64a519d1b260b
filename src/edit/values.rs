//! Converts values between the form that the editor shows and the form that a layout writes.

use serde_json::Value;

use crate::base::toml_text::toml_string;
use crate::project::starter::quoted;

const MAX_DECIMALS: i32 = 4;

/// Formats a value as TOML. A whole number has no decimals.
pub fn toml_value(value: &Value) -> String {
    match value {
        Value::String(text) => toml_string(text),
        Value::Number(number) => match number.as_f64() {
            Some(float) if number.is_f64() => decimal(float, MAX_DECIMALS),
            _ => number.to_string(),
        },
        Value::Array(items) => format!("[{}]", items.iter().map(toml_value).collect::<Vec<_>>().join(", ")),
        Value::Bool(flag) => flag.to_string(),
        Value::Null | Value::Object(_) => toml_string(""),
    }
}

/// Formats a number with at most `decimals` decimals, and without a sign if it is 0.
pub fn decimal(number: f64, decimals: i32) -> String {
    let scale = 10f64.powi(decimals);
    // Adding zero turns -0 into 0.
    ((number * scale).round() / scale + 0.0).to_string()
}

pub fn is_formula(value: &Value) -> bool {
    match value {
        Value::String(text) => text.contains("{{"),
        Value::Array(items) => items.iter().any(is_formula),
        _ => false,
    }
}

/// Returns the expression inside `{{ }}`, if the text holds nothing else.
pub fn sole_expression(text: &str) -> Option<&str> {
    Some(text.trim().strip_prefix("{{")?.strip_suffix("}}")?.trim()).filter(|inside| !inside.contains("}}"))
}

/// Returns the text between the quotes, if the expression is only a simple string literal.
fn quoted_text(expression: &str) -> Option<&str> {
    expression.strip_prefix('\'')?.strip_suffix('\'').filter(|inside| !inside.contains(['\'', '\\']))
}

const WHEN_SAVING_INK: &str = " if ink_friendly else ";

/// A value such as `{{ 'white' if ink_friendly else 'navy' }}`. The editor shows and changes only its `else` branch.
pub struct InkChoice<'a> {
    /// The string literal for ink-friendly printing.
    saving: &'a str,
    /// The expression after `else`.
    usual: &'a str,
}

impl<'a> InkChoice<'a> {
    pub fn parse(value: &'a Value) -> Option<InkChoice<'a>> {
        let (saving, usual) = sole_expression(value.as_str()?)?.split_once(WHEN_SAVING_INK)?;
        quoted_text(saving).map(|_| InkChoice { saving, usual })
    }

    pub fn usual(&self) -> Value {
        match quoted_text(self.usual) {
            Some(text) => text.into(),
            None => format!("{{{{ {} }}}}", self.usual).into(),
        }
    }

    /// Returns the choice with `value` in its `else` branch, or `None` if that value cannot stand in an expression.
    pub fn with_usual(&self, value: &Value) -> Option<Value> {
        let text = value.as_str().filter(|text| !text.is_empty())?;
        let usual = if is_formula(value) { sole_expression(text)?.into() } else { quoted(text) };
        Some(format!("{{{{ {}{WHEN_SAVING_INK}{usual} }}}}", self.saving).into())
    }
}

/// Returns a written value as the editor shows it: without an ink choice, and without `{{ }}` around a plain string.
pub fn shown(value: &Value) -> Value {
    match (InkChoice::parse(value), value.as_str().and_then(sole_expression).and_then(quoted_text)) {
        (Some(choice), _) => choice.usual(),
        (None, Some(text)) => text.into(),
        (None, None) => value.clone(),
    }
}

const HIDDEN_START: &str = "false and (";

/// Returns the `when` value that hides an element. The element's own condition stays inside it, to be restored later.
pub fn hidden_when(condition: Option<&str>) -> Value {
    condition.map_or(false.into(), |condition| format!("{HIDDEN_START}{condition})").into())
}

/// Returns the condition inside a text that `hidden_when` wrote. In `false and (a) or (b)`, the first parenthesis
/// closes early, so that is a designer's own formula.
fn hidden_condition(text: &str) -> Option<&str> {
    let condition = text.strip_prefix(HIDDEN_START)?.strip_suffix(')')?;
    let mut depth: usize = 0;
    let mut quote = None;
    for character in condition.chars() {
        match (quote, character) {
            (None, '(') => depth += 1,
            (None, ')') => depth = depth.checked_sub(1)?,
            (None, '\'' | '"') => quote = Some(character),
            (Some(open), _) if open == character => quote = None,
            _ => {}
        }
    }
    Some(condition)
}

/// Parses a `when` value. Returns whether it hides its element on every card, and the element's own condition.
pub fn parse_visibility(when: &Value) -> (bool, Option<&str>) {
    match when {
        Value::String(text) if text.trim() == "false" => (true, None),
        Value::String(text) => match hidden_condition(text) {
            Some(condition) => (true, Some(condition)),
            None => (false, Some(sole_expression(text).unwrap_or(text)).filter(|text| !text.trim().is_empty())),
        },
        other => (*other == false || *other == 0, None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_condition_counts_as_hidden() {
        for condition in ["a", "(a) or (b)", "name == ':)'"] {
            assert_eq!(parse_visibility(&hidden_when(Some(condition))), (true, Some(condition)));
        }
        assert_eq!(parse_visibility(&"false and (a) or (b)".into()), (false, Some("false and (a) or (b)")));
    }
}
