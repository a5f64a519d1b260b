//! What to call each piece, so that a player can find it in the box.

use std::collections::HashMap;

use super::rows::DealtRows;
use crate::base::hints::excerpt;
use crate::deck::ids::NAME_FIELDS;
use crate::deck::row::{Row, UNNAMED_ROW};
use crate::layout::Design;

/// Returns a name for each row. Rows of one component that share a name also get the first field in which they differ.
pub fn piece_names(dealt: &DealtRows, design: &Design) -> Vec<String> {
    if let Some(game) = &dealt.game {
        return (0..dealt.rows.len()).map(|card| game.name(card)).collect();
    }
    let plain = |row: usize, text: &str| shortened(&design.plain_text(dealt.piece(row).component, text));
    let mut names: Vec<String> =
        dealt.rows.iter().enumerate().map(|(index, row)| plain(index, &name_of(row))).collect();
    let mut rows_by_name: HashMap<(usize, String), Vec<usize>> = HashMap::new();
    for (row, name) in names.iter().enumerate() {
        rows_by_name.entry((dealt.piece(row).component, name.clone())).or_default().push(row);
    }
    for rows in rows_by_name.into_values().filter(|rows| rows.len() > 1) {
        let first = &dealt.rows[rows[0]];
        let differs =
            |field: &&String| *field != "id" && rows.iter().any(|&row| dealt.rows[row].get(field) != first.get(field));
        let Some(field) = first.fields.keys().find(differs) else { continue };
        for row in rows {
            let value = plain(row, &dealt.rows[row].get(field).to_string());
            names[row] += &format!(" ({}: {value})", field.replace('_', " "));
        }
    }
    names
}

fn name_of(row: &Row) -> String {
    if let Some(name) = NAME_FIELDS.iter().map(|field| row.get(field)).find(|name| !name.is_blank()) {
        return name.to_string();
    }
    // An id like `row-7` is printed on no card and changes when rows move, so the row's first text is a better name.
    if row.id.starts_with(UNNAMED_ROW)
        && let Some(text) = row.texts().next()
    {
        return text;
    }
    row.id.clone()
}

fn shortened(text: &str) -> String {
    let start = excerpt(text).replace(char::is_control, " ");
    if start.len() < text.len() { format!("{}...", start.trim_end()) } else { start }
}
