//! Values as the editor shows them, and as a layout writes them.

use serde_json::Value;

use crate::base::toml_text::toml_string;
use crate::project::starter::quoted;

/// A value as TOML. A whole number has no decimals.
pub fn toml_value(value: &Value) -> String {
    match value {
        Value::String(text) => toml_string(text),
        Value::Number(number) => {
            number.as_f64().filter(|_| number.is_f64()).map_or(number.to_string(), |number| decimal(number, 4))
        }
        Value::Array(items) => format!("[{}]", items.iter().map(toml_value).collect::<Vec<_>>().join(", ")),
        Value::Bool(flag) => flag.to_string(),
        Value::Null | Value::Object(_) => toml_string(""),
    }
}

/// A number with at most so many decimals, and without a sign if it is 0.
pub fn decimal(number: f64, decimals: i32) -> String {
    let scale = 10f64.powi(decimals);
    ((number * scale).round() / scale + 0.0).to_string()
}

pub fn is_formula(value: &Value) -> bool {
    match value {
        Value::String(text) => text.contains("{{"),
        Value::Array(items) => items.iter().any(is_formula),
        _ => false,
    }
}

/// The expression of a text that is just `{{ }}` around one.
pub fn sole_expression(text: &str) -> Option<&str> {
    Some(text.trim().strip_prefix("{{")?.strip_suffix("}}")?.trim()).filter(|inside| !inside.contains("}}"))
}

/// The text of an expression that is just a text in quotes.
fn quoted_text(expression: &str) -> Option<&str> {
    expression.strip_prefix('\'')?.strip_suffix('\'').filter(|inside| !inside.contains(['\'', '\\']))
}

const WHEN_SAVING_INK: &str = " if ink_friendly else ";

/// A value may be `{{ 'white' if ink_friendly else 'navy' }}`. The editor shows and changes its usual half alone.
pub struct InkChoice<'a> {
    saving: &'a str,
    usual: &'a str,
}

impl<'a> InkChoice<'a> {
    pub fn parse(value: &'a Value) -> Option<InkChoice<'a>> {
        let (saving, usual) = sole_expression(value.as_str()?)?.split_once(WHEN_SAVING_INK)?;
        quoted_text(saving).map(|_| InkChoice { saving, usual })
    }

    pub fn usual(&self) -> Value {
        quoted_text(self.usual).map_or_else(|| format!("{{{{ {} }}}}", self.usual), String::from).into()
    }

    /// Returns `None` for a value that cannot stand in an expression.
    pub fn with_usual(&self, value: &Value) -> Option<Value> {
        let text = value.as_str().filter(|text| !text.is_empty())?;
        let usual = if is_formula(value) { sole_expression(text)?.into() } else { quoted(text) };
        Some(format!("{{{{ {}{WHEN_SAVING_INK}{usual} }}}}", self.saving).into())
    }
}

/// What the editor shows of a written value.
pub fn shown(value: &Value) -> Value {
    match (InkChoice::parse(value), value.as_str().and_then(sole_expression).and_then(quoted_text)) {
        (Some(choice), _) => choice.usual(),
        (None, Some(text)) => text.into(),
        (None, None) => value.clone(),
    }
}

const HIDDEN_START: &str = "false and (";

/// The `when` of a hidden element. It keeps the condition that the element had.
pub fn hidden(condition: Option<&str>) -> Value {
    condition.map_or(false.into(), |condition| format!("{HIDDEN_START}{condition})").into())
}

/// Whether a `when` hides its element on every card, and the condition that it has apart from that.
pub fn visibility(when: &Value) -> (bool, Option<&str>) {
    match when {
        Value::String(text) if text.trim() == "false" => (true, None),
        Value::String(text) => match text.strip_prefix(HIDDEN_START).and_then(|rest| rest.strip_suffix(')')) {
            Some(condition) => (true, Some(condition)),
            None => (false, Some(sole_expression(text).unwrap_or(text)).filter(|text| !text.trim().is_empty())),
        },
        other => (*other == false || *other == 0, None),
    }
}
