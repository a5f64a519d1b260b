//! Quotes a table's headers and values for use in a layout.

use crate::base::toml_text::toml_string;
use crate::layout::Expression;

/// Returns the expression for a field. A field such as `1st_action` or `not` is no identifier, and becomes
/// `row['not']`.
pub fn reference(field: &str) -> String {
    if Expression::is_name(field) { field.into() } else { format!("row[{}]", quoted(field)) }
}

/// Returns a text as a string literal for an expression.
pub fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\\', "\\\\").replace('\'', "\\'"))
}

/// Escapes a text to stand between the quotes of a TOML string.
pub fn escaped(text: &str) -> String {
    let string = toml_string(text);
    string[1..string.len() - 1].into()
}

/// Returns `{{ field }}`, escaped for a TOML string.
pub fn placeholder(field: &str) -> String {
    escaped(&format!("{{{{ {} }}}}", reference(field)))
}

/// Replaces the braces in the designer's own words, so that those are not taken for an expression.
pub fn literal(text: &str) -> String {
    text.replace('{', "(").replace('}', ")")
}
