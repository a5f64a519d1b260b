//! Gives cards their ids, and finds cards by them.

use std::collections::{HashMap, HashSet};

use super::field::{Field, words_joined};
use super::row::Row;
use crate::base::hints::nearest;
use crate::base::input::folded;
use crate::base::message::message;
use crate::base::problem::Problem;

/// The fields that may hold a card's name, the likeliest first.
pub const NAME_FIELDS: [&str; 5] = ["name", "title", "card_name", "card_title", "card"];
/// An id is a file name too, and some systems allow only 255 bytes for one.
const MAX_ID_CHARACTERS: usize = 50;

/// Replaces a name's spaces and commas, since those separate the ids in a list.
pub fn id_stem(name: &str) -> String {
    name.replace(|c: char| c.is_whitespace() || c == ',', "_")
}

/// Gives each row a unique id: its `id` field, else its name, else the id that it has. Later rows with the same id
/// get `-2`, `-3` and so on.
pub fn assign_ids(rows: &mut [Row]) {
    for row in rows.iter_mut() {
        let usable = |field: &str| Some(row.get(field)).filter(|field| !field.is_blank() && field.fault().is_none());
        let name =
            || NAME_FIELDS.iter().find_map(|field| usable(field)).map(|name| words_joined(&name.to_string(), "-"));
        let id = usable("id").map(Field::to_string).or_else(name).unwrap_or_else(|| row.id.clone());
        row.id = id_stem(&id).chars().take(MAX_ID_CHARACTERS).collect();
    }
    // A card that is really called `goblin-2` keeps that id.
    let mut taken: HashSet<String> = rows.iter().map(|row| folded(&row.id)).collect();
    let mut seen: HashMap<String, usize> = HashMap::new();
    for row in rows {
        let number = seen.entry(folded(&row.id)).and_modify(|number| *number += 1).or_insert(1);
        if *number > 1 {
            while !taken.insert(folded(&format!("{}-{number}", row.id))) {
                *number += 1;
            }
            row.id = format!("{}-{number}", row.id);
        }
    }
}

/// Returns the index of a card in `ids`, whatever the letter case.
pub fn find_card(ids: &[&str], wanted: &str) -> Result<usize, Problem> {
    let found = (ids.iter().position(|id| *id == wanted))
        .or_else(|| ids.iter().position(|id| folded(id) == folded(wanted)))
        .or_else(|| ids.iter().position(|id| *id == words_joined(wanted, "-")));
    found.ok_or_else(|| unknown_card(ids.iter().copied(), wanted))
}

pub fn unknown_card<'a>(ids: impl IntoIterator<Item = &'a str>, wanted: &str) -> Problem {
    let hint = nearest(wanted, ids).map(|(id, _)| format!("did you mean `{id}`?"));
    Problem::new(message!("unknown-card", "this deck has no card `{card}`", card = wanted), hint.unwrap_or_default())
}

/// Returns the indices of the rows that an id or a `NAME/ID` refers to. An exact match wins, then one in another
/// letter case, and then one by the card's name.
pub fn matching_rows(rows: &[Row], wanted: &str) -> Vec<usize> {
    let wanted_folded = folded(wanted);
    let wanted_joined = words_joined(wanted, "-");
    let in_component = |row: &Row| {
        let (name, id) = wanted.split_once('/').unwrap_or_default();
        row.component.as_ref().is_some_and(|own| folded(own) == folded(name)) && row.id == words_joined(id, "-")
    };
    let matchers: [&dyn Fn(&Row) -> bool; 6] = [
        &|row| row.id == wanted,
        &|row| row.full_id() == wanted,
        &|row| folded(&row.id) == wanted_folded,
        &|row| folded(&row.full_id()) == wanted_folded,
        &in_component,
        &|row| row.id == wanted_joined,
    ];
    let rows_matching =
        |matcher: &dyn Fn(&Row) -> bool| (0..rows.len()).filter(|&row| matcher(&rows[row])).collect::<Vec<_>>();
    matchers.into_iter().map(rows_matching).find(|found| !found.is_empty()).unwrap_or_default()
}
