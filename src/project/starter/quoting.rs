//! A table's headers and values, as a layout must write them.

use crate::base::toml_text::toml_string;
use crate::layout::Expression;

/// How an expression names a field. A header such as `1st action` or `not` is no name.
pub fn reference(field: &str) -> String {
    if Expression::is_name(field) { field.into() } else { format!("row[{}]", quoted(field)) }
}

/// A text in an expression.
pub fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\\', "\\\\").replace('\'', "\\'"))
}

/// A text as it stands between the quotes of a TOML string.
pub fn escaped(text: &str) -> String {
    let string = toml_string(text);
    string[1..string.len() - 1].into()
}

/// `{{ field }}`, for a TOML string.
pub fn filled(field: &str) -> String {
    escaped(&format!("{{{{ {} }}}}", reference(field)))
}

/// The designer's own words, which must not be taken for an expression.
pub fn literal(text: &str) -> String {
    text.replace('{', "(").replace('}', ")")
}
