//! Updates the layouts and `deck.toml` when a column or a cell that they refer to is renamed.

use std::collections::{BTreeSet, HashMap};

use super::draft::Draft;
use super::side::OpenSide;
use crate::base::input::folded;
use crate::base::problem::Problem;
use crate::base::toml_text::toml_string;
use crate::deck::facts::LOOKUP;
use crate::deck::field::field_name;
use crate::deck::lookup::derived_field;
use crate::layout::Face;
use crate::print::Printable;
use crate::project::starter::reference;

/// The keys whose whole value is an expression.
const EXPRESSION_KEYS: [&str; 2] = ["when", "each"];

/// Replaces the variables in an expression by their entries in `names`. Strings, attributes and filters stay.
fn renamed_expression(expression: &str, names: &HashMap<String, String>) -> String {
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut result = String::new();
    let mut rest = expression;
    let mut open_quote = None;
    while let Some(first) = rest.chars().next() {
        // A token is a whole word, or any other single character.
        let token_length = if is_letter(first) {
            rest.find(|letter| !is_letter(letter)).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        let (token, after) = rest.split_at(token_length);
        // The attributes of `lookup` are named for columns, so they are renamed too.
        let is_renamable = open_quote.is_none()
            && (!result.trim_end().ends_with(['.', '|']) || result.ends_with(&format!("{LOOKUP}.")));
        match names.get(token) {
            Some(new_name) if is_renamable => result += new_name,
            _ => result += token,
        }
        if open_quote == Some(first) {
            open_quote = None;
        } else if open_quote.is_none() && matches!(first, '\'' | '"') {
            open_quote = Some(first);
        }
        rest = after;
    }
    result
}

/// Renames the variables in the formulas of a value, which is given as TOML text.
fn renamed_value(key: &str, written: &str, names: &HashMap<String, String>) -> String {
    if EXPRESSION_KEYS.contains(&key) && !written.contains("{{") && written.starts_with(['"', '\'']) {
        let (open, close) = (&written[..1], &written[written.len() - 1..]);
        return format!("{open}{}{close}", renamed_expression(&written[1..written.len() - 1], names));
    }
    let renamed_part = |(index, part): (usize, &str)| match part.split_once("}}") {
        Some((expression, after)) if index > 0 => format!("{}}}}}{after}", renamed_expression(expression, names)),
        _ => part.into(),
    };
    Vec::from_iter(written.split("{{").enumerate().map(renamed_part)).join("{{")
}

/// Returns the files of the layouts that the open component's pieces use, and of those layouts' bases.
fn layout_files<'a>(side: &OpenSide<'a>) -> BTreeSet<&'a String> {
    let dealt = &side.deal.dealt;
    let design = side.deal.design();
    let pieces = dealt.components[side.component()].rows.clone().map(|piece| dealt.piece(piece));
    let used = pieces.flat_map(|piece| {
        [Face::Front, Face::Back].map(|face| design.layout_name(piece.component, face, &piece.scope()).ok())
    });
    let with_bases = |name: &'a str| std::iter::successors(Some(name), |name| design.layout(name)?.base.as_deref());
    BTreeSet::from_iter(used.flatten())
        .into_iter()
        .flat_map(with_bases)
        .filter_map(|name| design.layout_files().get(name))
        .collect()
}

/// Updates the layouts, the lookup and `copies` for a column that gets a new header. `old` is its field name.
pub fn update_column_references(side: &OpenSide, draft: &mut Draft, old: &str, header: &str) -> Result<(), Problem> {
    let project = &side.deal.designed.project;
    let new = field_name(header);
    // The fields that a lookup gives are named for the column, as `type_color` is for `type`.
    let looked_up = side.deal.dealt.rows[side.target.piece].fields.keys().filter_map(|field| {
        let (_, key) = project.lookups.source_of(field).filter(|(source, _)| *source == old)?;
        Some((field.clone(), reference(&derived_field(&new, key))))
    });
    let names: HashMap<String, String> = looked_up.chain([(old.into(), reference(&new))]).collect();
    for file in layout_files(side) {
        draft.edit_toml(file, |toml| toml.change_values(|key, written| renamed_value(key, written, &names)))?;
    }
    let component = project.components[side.component()].name().map_or(Vec::new(), |name| vec!["component", name]);
    let copies = [&component[..], &["copies"]].concat();
    draft.edit_deck_file(|toml| {
        if toml.get(&copies).is_some_and(|written| field_name(written) == old) {
            toml.set(&copies, &toml_string(header))?;
        }
        match toml.children(&[LOOKUP]).into_iter().find(|name| field_name(name) == old) {
            Some(lookup) if new != old => toml.rename(&[LOOKUP, &lookup], &new),
            _ => Ok(()),
        }
    })
}

/// Renames a lookup's entry along with a cell, if no other piece has that value. So a renamed card keeps its pictogram.
pub fn update_cell_references(
    side: &OpenSide,
    draft: &mut Draft,
    field: &str,
    old: &str,
    new: &str,
) -> Result<(), Problem> {
    let lookups = &side.deal.designed.project.lookups;
    let new = new.trim();
    let entry_for = |value: &str| lookups.values(field).into_iter().find(|known| folded(known) == folded(value));
    let Some(old_entry) = entry_for(old) else { return Ok(()) };
    if new.is_empty() || entry_for(new).is_some() {
        return Ok(());
    }
    let rows_with_old = side.deal.dealt.rows.iter().filter(|row| folded(&row.get(field).to_string()) == folded(old));
    if rows_with_old.count() > 1 {
        return Ok(());
    }
    draft.edit_deck_file(|toml| match toml.children(&[LOOKUP]).into_iter().find(|name| field_name(name) == field) {
        Some(lookup) => toml.rename(&[LOOKUP, &lookup, old_entry], new),
        None => Ok(()),
    })
}
