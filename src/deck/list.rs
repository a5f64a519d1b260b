//! Lists a deck's rows as a grid of text, as JSON and as CSV.

use indexmap::IndexSet;
use serde_json::{Map, json};

use super::field::Field;
use super::row::Row;
use super::table::write_csv;
use crate::base::problem::{Problem, Severity};
use crate::base::report::Report;

/// The version of every JSON answer.
pub const JSON_FORMAT: u32 = 1;

/// A deck's cards in each form that they are listed in.
pub struct Lists {
    /// A header, and one line for each card.
    pub grid: Vec<Vec<String>>,
    pub json: serde_json::Value,
    pub csv: String,
}

impl Lists {
    pub fn of_rows(title: &str, seed: u64, rows: &[Row]) -> Lists {
        let grid = rows_grid(rows);
        Lists { json: rows_json(title, seed, rows), csv: write_csv(grid.clone()), grid }
    }
}

/// Returns the list's columns: `id`, every field that any row has, and `copies`.
fn columns(rows: &[Row]) -> IndexSet<String> {
    let fields = rows.iter().flat_map(|row| row.fields.keys().map(String::as_str));
    ["id"].into_iter().chain(fields).chain(["copies"]).map(String::from).collect()
}

fn value(row: &Row, column: &str) -> Field {
    match column {
        "id" => Field::text(&row.id),
        "copies" => Field::whole(row.copies as u64),
        field => row.get(field).clone(),
    }
}

pub fn as_json(field: &Field) -> serde_json::Value {
    match field {
        Field::Blank => serde_json::Value::Null,
        Field::Flag(flag) | Field::Truth { value: flag, .. } => json!(flag),
        Field::Number { value, .. } => field.as_whole().map_or(json!(value), |whole| json!(whole)),
        Field::List(items) => items.iter().map(as_json).collect(),
        Field::Record(entries) => entries.iter().map(|(name, field)| (name.clone(), as_json(field))).collect(),
        Field::Text(_) | Field::Rich(_) | Field::Emphasized(_) | Field::Broken { .. } => json!(field.to_string()),
    }
}

fn rows_json(title: &str, seed: u64, rows: &[Row]) -> serde_json::Value {
    let columns = columns(rows);
    let card = |row: &Row| columns.iter().map(|name| (name.clone(), as_json(&value(row, name)))).collect::<Map<_, _>>();
    json!({"format": JSON_FORMAT, "title": title, "seed": seed, "cards": rows.iter().map(card).collect::<Vec<_>>()})
}

fn rows_grid(rows: &[Row]) -> Vec<Vec<String>> {
    let columns = columns(rows);
    let line = |row: &Row| columns.iter().map(|name| value(row, name).to_string()).collect();
    [columns.iter().cloned().collect()].into_iter().chain(rows.iter().map(line)).collect()
}

/// Returns a warning for each cell whose value the list cannot give.
pub fn broken_cells(rows: &[Row]) -> Vec<Problem> {
    let report = Report::default();
    for row in rows {
        for (name, field) in &row.fields {
            if let Some(fault) = field.fault() {
                report.add(row.blame(name, fault.with_severity(Severity::Warning)));
            }
        }
    }
    report.finish().expect("a report with only warnings does not fail")
}
