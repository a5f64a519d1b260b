//! A table's headers and values, as a layout must write them.

use crate::base::toml_text::toml_string;
use crate::layout::Expression;

/// How an expression names a field. A header such as `1st action` or `not` is no name.
pub fn reference(field: &str) -> String {
    if Expression::is_name(field) {
        field.into()
    } else {
        format!("row['{}']", field.replace('\\', "\\\\").replace('\'', "\\'"))
    }
}

/// `{{ field }}` after a text, as a TOML string.
pub fn filled(before: &str, field: &str) -> String {
    toml_string(&format!("{before}{{{{ {} }}}}", reference(field)))
}

/// The designer's own words, which must not be taken for an expression.
pub fn literal(text: &str) -> String {
    text.replace('{', "(").replace('}', ")")
}
