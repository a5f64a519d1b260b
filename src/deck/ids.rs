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
const LONGEST_ID: usize = 50;

/// A name as it stands in ids, which are listed with spaces or commas between them.
pub fn id_stem(name: &str) -> String {
    name.replace(|c: char| c.is_whitespace() || c == ',', "_")
}

/// Each id comes from the `id` field, else from the card's name, else it stays as it is.
/// Later cards with the same id get `-2`, `-3` and so on.
pub fn assign_ids(rows: &mut [Row]) {
    for row in rows.iter_mut() {
        let text = |field: &str| Some(row.get(field)).filter(|field| !field.is_blank() && field.fault().is_none());
        let name = || NAME_FIELDS.iter().find_map(|field| text(field)).map(|name| words_joined(&name.to_string(), "-"));
        let id = text("id").map(Field::to_string).or_else(name).unwrap_or_else(|| row.id.clone());
        row.id = id_stem(&id).chars().take(LONGEST_ID).collect();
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

/// The place of a card in `ids`, whatever the letter case.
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

/// The rows that an id or a `NAME/ID` means. An exact id wins, and then one in another letter case.
pub fn matching_rows(rows: &[Row], wanted: &str) -> Vec<usize> {
    let (loose, joined) = (folded(wanted), words_joined(wanted, "-"));
    let in_component = |row: &Row| {
        let (name, id) = wanted.split_once('/').unwrap_or_default();
        row.component.as_ref().is_some_and(|own| folded(own) == folded(name)) && row.id == words_joined(id, "-")
    };
    let tests: [&dyn Fn(&Row) -> bool; 6] = [
        &|row| row.id == wanted,
        &|row| row.full_id() == wanted,
        &|row| folded(&row.id) == loose,
        &|row| folded(&row.full_id()) == loose,
        &in_component,
        &|row| row.id == joined,
    ];
    let passing = |test: &dyn Fn(&Row) -> bool| (0..rows.len()).filter(|&row| test(&rows[row])).collect::<Vec<_>>();
    tests.into_iter().map(passing).find(|found| !found.is_empty()).unwrap_or_default()
}
