//! Sets an element's keys, and colors cards by a column.

use indexmap::IndexSet;
use serde_json::Value;

use super::draft::Draft;
use super::side::{ElementPath, OpenSide, as_parts, written};
use super::toml::TomlText;
use super::values::{InkChoice, hidden_when, is_formula, parse_visibility, shown, toml_value};
use crate::base::hints::excerpt;
use crate::base::input::folded;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::base::toml_text::toml_key;
use crate::deck::facts::LOOKUP;
use crate::deck::field::field_name;
use crate::deck::lookup::{ANY_OTHER, derived_field};
use crate::layout::named_color;
use crate::print::Printable;
use crate::project::starter::{Style, quoted, reference};

pub const BACKGROUND: &str = "background";
/// The key of the lookup that colors by a column.
const COLOR: &str = "color";
/// The gray for a blank cell, and for a value that has no entry.
const OTHER_COLOR: &str = "#6b7280";
/// Colors cannot tell more values than this apart.
const MAX_COLORS: usize = 40;

/// Returns the problem that refuses to overwrite a formula.
pub fn formula_refusal(key: &str, formula: &Value) -> Problem {
    let formula = excerpt(&formula.as_str().map_or_else(|| formula.to_string(), String::from));
    let message = message!("value-is-computed", "`{key}` is worked out for each piece: {formula}", key, formula);
    Problem::new(message, "change its formula, or replace that first")
}

/// Returns the written value of an element's key, or of the layout's own background.
pub fn property(side: &OpenSide, path: &ElementPath, key: &str) -> Result<Option<Value>, Problem> {
    Ok(written(side.element(path)?, if path.is_empty() && key == BACKGROUND { "image" } else { key }))
}

/// Sets a key of an element, or removes it for `null`. An inherited key is overridden, and its base stays as it is.
pub fn set_property(
    side: &OpenSide,
    draft: &mut Draft,
    path: &ElementPath,
    key: &str,
    value: &Value,
    replaces_formula: bool,
) -> Result<(), Problem> {
    let old = property(side, path, key)?;
    if let Some(old) = old.as_ref().map(shown)
        && is_formula(&old)
        && !replaces_formula
    {
        return Err(formula_refusal(key, &old));
    }
    let kept_choice = old.as_ref().and_then(InkChoice::parse).and_then(|choice| choice.with_usual(value));
    let key_path = [as_parts(path), vec![key]].concat();
    side.edit(draft, |toml| match (kept_choice.as_ref().unwrap_or(value), toml.get(&key_path)) {
        (Value::Null, Some(_)) => toml.remove(&key_path),
        (Value::Null, None) if old.is_none() => Ok(()),
        (value, _) => write_value(toml, &key_path, value),
    })
}

/// Sets a key. A string in single quotes keeps them, if the new text allows it.
fn write_value(toml: &mut TomlText, path: &[&str], value: &Value) -> Result<(), Problem> {
    let has_single_quotes = toml.get(path).is_some_and(|old| old.starts_with('\''));
    let needs_escapes = |text: &str| text.contains(|c: char| c == '\'' || c.is_control());
    match value.as_str() {
        Some(text) if has_single_quotes && !needs_escapes(text) => toml.set(path, &format!("'{text}'")),
        _ => toml.set(path, &toml_value(value)),
    }
}

/// Sets on which pieces an element is drawn. A hidden element keeps its condition.
pub fn set_visibility(
    side: &OpenSide,
    draft: &mut Draft,
    path: &ElementPath,
    is_hidden: bool,
    condition: Option<&str>,
) -> Result<(), Problem> {
    let element = side.element(path)?;
    let key_path = [as_parts(path), vec!["when"]].concat();
    let old = written(element, "when");
    // Without a key of its own, an element might take its base's `when` again. `like` passes on no `false`.
    let had_condition = old.as_ref().is_some_and(|old| parse_visibility(old).1.is_some());
    let may_inherit = side.layout.base.is_some() || had_condition && element.written.contains_key("like");
    side.edit(draft, |toml| match condition {
        _ if is_hidden => write_value(toml, &key_path, &hidden_when(condition)),
        Some(condition) => write_value(toml, &key_path, &condition.into()),
        None if old.is_none() => Ok(()),
        None if toml.get(&key_path).is_some() && !may_inherit => toml.remove(&key_path),
        None => toml.set(&key_path, "true"),
    })
}

/// Gives a key one color for each value of a column. A column that holds colors is used as it is.
pub fn color_by(side: &OpenSide, draft: &mut Draft, path: &ElementPath, key: &str, field: &str) -> Result<(), Problem> {
    let dealt = &side.deal.dealt;
    let rows = &dealt.rows[dealt.components[side.component()].rows.clone()];
    let mut seen = IndexSet::new();
    let mut values = Vec::new();
    for cell in rows.iter().map(|row| row.get(field)).filter(|cell| !cell.is_blank()) {
        let value = cell.to_string();
        if seen.insert(folded(&value)) {
            values.push(value);
        }
    }
    let holds_colors =
        !values.is_empty() && values.iter().all(|value| value.starts_with('#') && named_color(value).is_some());
    let mut expression = if holds_colors {
        reference(field)
    } else {
        let color_key = add_lookup_colors(side, draft, path, key, field, values)?;
        reference(&derived_field(field, &color_key))
    };
    if rows.iter().any(|row| row.get(field).is_blank()) {
        expression += &format!(" or {}", quoted(OTHER_COLOR));
    }
    set_property(side, draft, path, key, &format!("{{{{ {expression} }}}}").into(), true)
}

/// Gives each of a column's distinct `values` a color in that column's lookup. Returns the lookup's key for the colors.
fn add_lookup_colors(
    side: &OpenSide,
    draft: &mut Draft,
    path: &ElementPath,
    key: &str,
    field: &str,
    values: Vec<String>,
) -> Result<String, Problem> {
    if values.len() > MAX_COLORS {
        let message =
            message!("too-many-colors", "`{field}` has more than {limit} different values", field, limit = MAX_COLORS);
        return Err(Problem::new(message, "choose a column that sorts the pieces into a few groups"));
    }
    let lookups = &side.deal.designed.project.lookups;
    let existing = lookups.values(field);
    let is_new = |value: &String| existing.iter().all(|known| folded(known) != folded(value));
    let mut entries: Vec<String> = existing.iter().copied().cloned().collect();
    entries.extend(values.into_iter().filter(is_new));
    // Where the column colors something already, this element gets colors of its own.
    let is_in_use = side.deal.design().reads(&derived_field(field, COLOR));
    let (color_key, first_color) = if is_in_use {
        let element_name = path.last().map_or("", String::as_str);
        (field_name(&format!("{element_name} {key}")), entries.len())
    } else {
        (COLOR.into(), 0)
    };
    for (index, value) in entries.iter().map(String::as_str).chain([ANY_OTHER]).enumerate() {
        let color = match named_color(value) {
            _ if value == ANY_OTHER => OTHER_COLOR.into(),
            Some(named) if !value.contains(char::is_numeric) => named.to_string(),
            _ => Style::default().color(first_color + index).to_string(),
        };
        if !lookups.gives(field, value, &color_key) {
            set_lookup(draft, field, value, &color_key, &color.into())?;
        }
    }
    Ok(color_key)
}

/// Sets `key` in the entry for `value` in the lookup of `field`.
pub fn set_lookup(draft: &mut Draft, field: &str, value: &str, key: &str, new: &Value) -> Result<(), Problem> {
    draft.edit_deck_file(|toml| {
        // A lookup may be named as its column's header is, such as `[lookup."Card Type"]`.
        let table = toml.children(&[LOOKUP]).into_iter().find(|name| field_name(name) == field).unwrap_or(field.into());
        let entry = [LOOKUP, &table, value];
        let key = toml.children(&entry).into_iter().find(|name| field_name(name) == key).unwrap_or(key.into());
        match toml.has(&entry) {
            true => write_value(toml, &[&entry[..], &[&key]].concat(), new),
            false => toml.set(&entry, &format!("{{ {} = {} }}", toml_key(&key), toml_value(new))),
        }
    })
}
