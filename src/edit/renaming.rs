//! A column or a cell that gets another name takes along what refers to it.

use std::collections::{BTreeSet, HashMap};

use super::draft::Draft;
use super::side::OpenSide;
use crate::base::input::folded;
use crate::base::problem::Problem;
use crate::base::toml_text::toml_string;
use crate::deck::facts::LOOKUP;
use crate::deck::field::field_name;
use crate::deck::lookup::given_field;
use crate::layout::Face;
use crate::print::Printable;
use crate::project::starter::reference;

/// The keys whose whole value is an expression.
const EXPRESSION_KEYS: [&str; 2] = ["when", "each"];

/// An expression with other names. Texts in quotes, attributes and filters stay.
fn renamed_expression(expression: &str, names: &HashMap<String, String>) -> String {
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (mut result, mut rest, mut quote) = (String::new(), expression, None);
    while let Some(first) = rest.chars().next() {
        let end = if is_letter(first) {
            rest.find(|letter| !is_letter(letter)).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        let is_own_name =
            quote.is_none() && (!result.trim_end().ends_with(['.', '|']) || result.ends_with(&format!("{LOOKUP}.")));
        result += names.get(&rest[..end]).filter(|_| is_own_name).map_or(&rest[..end], String::as_str);
        if matches!(first, '\'' | '"') && quote.is_none_or(|open| open == first) {
            quote = quote.xor(Some(first));
        }
        rest = &rest[end..];
    }
    result
}

/// A value as it is written in a layout, with other names in its formulas.
fn renamed_value(key: &str, written: &str, names: &HashMap<String, String>) -> String {
    if EXPRESSION_KEYS.contains(&key) && !written.contains("{{") && written.starts_with(['"', '\'']) {
        let (open, close) = (&written[..1], &written[written.len() - 1..]);
        return format!("{open}{}{close}", renamed_expression(&written[1..written.len() - 1], names));
    }
    let part = |(place, part): (usize, &str)| match part.split_once("}}").filter(|_| place > 0) {
        Some((expression, after)) => format!("{}}}}}{after}", renamed_expression(expression, names)),
        None => part.into(),
    };
    Vec::from_iter(written.split("{{").enumerate().map(part)).join("{{")
}

/// The files of the layouts that the open component's pieces have, and of their bases.
fn layout_files<'a>(side: &OpenSide<'a>) -> BTreeSet<&'a String> {
    let (dealt, design) = (&side.deal.dealt, side.deal.design());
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

/// Has the layouts, the lookup and `copies` follow a column to its new header.
pub fn follow_column(side: &OpenSide, draft: &mut Draft, old: &str, header: &str) -> Result<(), Problem> {
    let (project, new) = (&side.deal.designed.project, field_name(header));
    let given = side.deal.dealt.rows[side.target.piece].fields.keys().filter_map(|field| {
        let (_, key) = project.lookups.source_of(field).filter(|(source, _)| *source == old)?;
        Some((field.clone(), reference(&given_field(&new, key))))
    });
    let names: HashMap<String, String> = given.chain([(old.into(), reference(&new))]).collect();
    for file in layout_files(side) {
        draft.edit_toml(file, |toml| toml.change_values(|key, written| renamed_value(key, written, &names)))?;
    }
    let component = project.components[side.component()].name().map_or(Vec::new(), |name| vec!["component", name]);
    let copies = [&component[..], &["copies"]].concat();
    draft.edit_deck_file(|toml| {
        if toml.get(&copies).is_some_and(|written| field_name(written) == old) {
            toml.set(&copies, &toml_string(header))?;
        }
        let lookup = toml.children(&[LOOKUP]).into_iter().find(|name| field_name(name) == old && new != old);
        lookup.map_or(Ok(()), |lookup| toml.rename(&[LOOKUP, &lookup], &new))
    })
}

/// A value that only one piece has keeps what a lookup gives for it, such as a card's pictogram when it is renamed.
pub fn follow_cell(side: &OpenSide, draft: &mut Draft, field: &str, old: &str, new: &str) -> Result<(), Problem> {
    let (lookups, new) = (&side.deal.designed.project.lookups, new.trim());
    let entry = |value: &str| lookups.values(field).into_iter().find(|known| folded(known) == folded(value));
    let Some(known) = entry(old).filter(|_| !new.is_empty() && entry(new).is_none()) else { return Ok(()) };
    if side.deal.dealt.rows.iter().filter(|row| folded(&row.get(field).to_string()) == folded(old)).count() > 1 {
        return Ok(());
    }
    draft.edit_deck_file(|toml| {
        let lookup = toml.children(&[LOOKUP]).into_iter().find(|name| field_name(name) == field);
        lookup.map_or(Ok(()), |lookup| toml.rename(&[LOOKUP, &lookup, known], new))
    })
}
