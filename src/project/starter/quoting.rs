//! A table's headers and values, as a layout must write them.

use crate::base::toml_text::toml_string;
use crate::deck::table::PICTURES_FOLDER;
use crate::layout::Expression;

/// How an expression names a field. A header such as `1st action` or `not` is no name.
pub fn reference(field: &str) -> String {
    if Expression::is_name(field) { field.into() } else { format!("row[{}]", quoted(field)) }
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\\', "\\\\").replace('\'', "\\'"))
}

/// The path of the picture that a field names, as a TOML string. `folders` are taken off the field's start.
pub fn picture_path(field: &str, folders: &[String]) -> String {
    let filters: String = folders.iter().map(|folder| format!(" | replace({}, '')", quoted(folder))).collect();
    toml_string(&format!("{PICTURES_FOLDER}/{{{{ {}{filters} }}}}", reference(field)))
}

/// `{{ field }}` after a text, as a TOML string.
pub fn filled(before: &str, field: &str) -> String {
    toml_string(&format!("{before}{{{{ {} }}}}", reference(field)))
}

/// The designer's own words, which must not be taken for an expression.
pub fn literal(text: &str) -> String {
    text.replace('{', "(").replace('}', ")")
}
