//! What to call each piece, so that a player can find it in the box.

use std::collections::HashMap;

use super::rows::DealtRows;
use crate::base::hints::excerpt;
use crate::deck::ids::NAME_FIELDS;
use crate::deck::row::{Row, UNNAMED_ROW};
use crate::layout::Design;

pub fn piece_names(dealt: &DealtRows, design: &Design) -> Vec<String> {
    if let Some(game) = &dealt.game {
        return (0..dealt.rows.len()).map(|card| game.name(card)).collect();
    }
    let plain = |row: usize, text: &str| shortened(&design.plain_text(dealt.piece(row).component, text));
    let mut names: Vec<String> =
        dealt.rows.iter().enumerate().map(|(place, row)| plain(place, &name_of(row))).collect();
    let mut namesakes: HashMap<(usize, String), Vec<usize>> = HashMap::new();
    for (row, name) in names.iter().enumerate() {
        namesakes.entry((dealt.piece(row).component, name.clone())).or_default().push(row);
    }
    for rows in namesakes.into_values().filter(|rows| rows.len() > 1) {
        let first = &dealt.rows[rows[0]];
        let differs =
            |field: &&String| *field != "id" && rows.iter().any(|&row| dealt.rows[row].get(field) != first.get(field));
        let Some(field) = first.fields.keys().find(differs) else { continue };
        for row in rows {
            names[row] +=
                &format!(" ({}: {})", field.replace('_', " "), plain(row, &dealt.rows[row].get(field).to_string()));
        }
    }
    names
}

fn name_of(row: &Row) -> String {
    let name = NAME_FIELDS.iter().map(|field| row.get(field)).find(|name| !name.is_blank()).map(ToString::to_string);
    // An id like `row-7` is on no card, and rows move.
    name.or_else(|| row.texts().next().filter(|_| row.id.starts_with(UNNAMED_ROW))).unwrap_or_else(|| row.id.clone())
}

fn shortened(text: &str) -> String {
    let start = excerpt(text).replace(char::is_control, " ");
    if start.len() < text.len() { format!("{}...", start.trim_end()) } else { start }
}
