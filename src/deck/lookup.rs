//! `[lookup.FIELD]` in `deck.toml`, which adds fields to a row according to the value of one of its fields.

use std::sync::Arc;

use indexmap::IndexMap;

use super::field::{Field, Record, field_name};
use super::row::Row;
use crate::base::folder::DECK_FILE;
use crate::base::hints::suggest_or;
use crate::base::input::folded;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::base::toml_file::{Table, Value};

/// The key of the fallback entry, for values that have no entry of their own.
pub const ANY_OTHER: &str = "*";

/// For each field, the entry of each of its values.
#[derive(Clone, Default)]
pub struct Lookups(IndexMap<String, IndexMap<String, Record>>);

/// Returns the entry for a value, in any letter case, or else the fallback entry. A number finds its entry however it
/// is formatted.
pub fn entry_for<'a, T>(entries: &'a IndexMap<String, T>, value: &Field) -> Option<&'a T> {
    let shown = value.to_string();
    let find_folded = |wanted: String| entries.iter().find(|(key, _)| folded(key) == wanted).map(|(_, entry)| entry);
    (entries.get(&shown).or_else(|| find_folded(folded(&shown))))
        .or_else(|| entries.get(&Field::number(value.as_number()?).to_string()))
        .or_else(|| entries.get(ANY_OTHER))
}

/// Returns the name of the field that a key of a lookup or of a picked text adds, such as `type_color`.
pub fn derived_field(field: &str, key: &str) -> String {
    format!("{field}_{key}")
}

impl Lookups {
    /// Whether a field has a lookup.
    pub fn has(&self, field: &str) -> bool {
        self.0.contains_key(field)
    }

    /// Adds the lookups from `deck.toml`.
    pub fn read(&mut self, lookups: &Value) {
        // If the limit is exceeded, a game's own lookups are restored. Otherwise its layouts would report every field
        // that those add.
        let built_in = self.clone();
        for (field, entries) in lookups.table_with_any_keys().iter().flat_map(Table::entries) {
            for (value, entry) in entries.table_with_any_keys().iter().flat_map(Table::entries) {
                match Field::from_toml(&entry) {
                    Some(Field::Record(record)) => {
                        self.add(&field_name(&field.value), &value.value, Record::clone(&record))
                    }
                    Some(_) => {
                        let hint = format!("write it like: {} = {{ color = \"firebrick\" }}", value.value);
                        entry.fault::<()>(
                            message!("unnamed-lookup-value", "a lookup's entry must name what it gives"),
                            hint,
                        );
                    }
                    None => {}
                }
            }
        }
        let entries: usize = self.0.values().map(IndexMap::len).sum();
        let fields: usize = self.0.keys().map(|field| self.keys(field).len()).sum();
        if entries > limits::LOOKUP_ENTRIES || fields > limits::LOOKUP_FIELDS {
            let (entries, fields) = (limits::LOOKUP_ENTRIES, limits::LOOKUP_FIELDS);
            let message = message!(
                "lookups-too-large",
                "the limit of all lookups is {entries} entries that give {fields} fields",
                entries,
                fields
            );
            lookups.fault::<()>(message, "put what only one card has in its row");
            *self = built_in;
        }
    }

    /// Returns an upper bound on the cells that lookups add to one row.
    pub fn cells_per_row(&self) -> usize {
        let max_cells = |field: &str, key: &String| {
            let cells = self.0[field].values().filter_map(|entry| entry.get(key)).map(Field::cells).max();
            cells.unwrap_or(1) + limits::cells(&derived_field(field, key)) - 1
        };
        self.0.keys().flat_map(|field| self.keys(field).into_iter().map(move |key| max_cells(field, key))).sum()
    }

    pub fn add(&mut self, field: &str, value: &str, record: Record) {
        let entries = self.0.entry(field.into()).or_default();
        entries.entry(value.into()).or_default().extend(record);
    }

    /// Returns every key that any entry of a field's lookup has.
    fn keys(&self, field: &str) -> indexmap::IndexSet<&String> {
        self.0[field].values().flat_map(Record::keys).collect()
    }

    /// Whether a value's own entry gives something under this key.
    #[cfg(feature = "editor")]
    pub fn gives(&self, field: &str, value: &str, key: &str) -> bool {
        self.0.get(field).and_then(|entries| entries.get(value)).is_some_and(|entry| entry.contains_key(key))
    }

    /// Splits a field that a lookup adds, such as `type_color`, into the source field `type` and the key `color`.
    #[cfg(feature = "editor")]
    pub fn source_of(&self, given: &str) -> Option<(&str, &str)> {
        self.0.keys().find_map(|field| {
            let key = self.keys(field).into_iter().find(|key| derived_field(field, key) == given)?;
            Some((field.as_str(), key.as_str()))
        })
    }

    /// Returns each value of a field's lookup, with what it gives under a key.
    #[cfg(feature = "editor")]
    pub fn entries(&self, field: &str, key: &str) -> Vec<(String, String)> {
        let entries = self.0.get(field).into_iter().flatten();
        entries
            .map(|(value, entry)| (value.clone(), entry.get(key).map(Field::to_string).unwrap_or_default()))
            .collect()
    }

    /// Returns the values that a field's lookup has entries for.
    pub fn values(&self, field: &str) -> Vec<&String> {
        self.0.get(field).into_iter().flat_map(IndexMap::keys).filter(|value| *value != ANY_OTHER).collect()
    }

    /// Returns the record that layouts see under the name `lookup`. A key that an entry leaves out is blank.
    pub fn as_field(&self) -> Field {
        let lookup = |field: &String| {
            let keys = self.keys(field);
            let with_all_keys = |record: &Record| {
                Field::record(keys.iter().map(|key| (key.as_str(), record.get(*key).cloned().unwrap_or_default())))
            };
            Field::record(self.0[field].iter().map(|(value, record)| (value.as_str(), with_all_keys(record))))
        };
        Field::Record(Arc::new(self.0.keys().map(|field| (field.clone(), lookup(field))).collect()))
    }

    /// Adds `FIELD_KEY` to the rows, for each key of each lookup. A column of that name wins.
    pub fn apply(&self, rows: &mut [Row], report: &Report) {
        for (field, entries) in &self.0 {
            let keys = self.keys(field);
            for row in rows.iter_mut().filter(|row| row.fields.contains_key(field)) {
                let value = row.get(field).clone();
                let entry = match value {
                    // A list's items are looked up one by one, in the layout.
                    Field::List(_) => continue,
                    Field::Blank | Field::Broken { .. } => None,
                    _ => {
                        let entry = entry_for(entries, &value);
                        if entry.is_none() {
                            report.add(row.blame(field, self.missing_entry(field, &value)));
                        }
                        entry
                    }
                };
                for key in &keys {
                    let name = derived_field(field, key);
                    if row.fields.contains_key(&name) {
                        continue;
                    }
                    let derived = match entry.and_then(|entry| entry.get(*key)) {
                        Some(found) => found.clone(),
                        // A broken cell passes its fault on to the fields that depend on it.
                        None if value.fault().is_some() => value.clone(),
                        None => Field::Blank,
                    };
                    if let Some(origin) = row.origins.get(field).cloned() {
                        row.origins.insert(name.clone(), origin);
                    }
                    row.fields.insert(name, derived);
                }
            }
        }
    }

    fn missing_entry(&self, field: &str, value: &Field) -> Problem {
        let value = value.to_string();
        let known: Vec<&str> = self.values(field).into_iter().map(String::as_str).collect();
        let add =
            format!("add a line for it under [lookup.{field}] in {DECK_FILE}, or one for \"*\", which is any other");
        let hint = suggest_or(&value, &known, add);
        Problem::new(message!("missing-lookup-entry", "the lookup of `{field}` has no `{value}`", field, value), hint)
    }
}
