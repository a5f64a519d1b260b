//! `[lookup.FIELD]`: more fields, chosen by the value of one.

use std::sync::Arc;

use indexmap::IndexMap;

use super::field::{Field, Record, field_name};
use super::row::Row;
use crate::base::folder::DECK_FILE;
use crate::base::hints::slip_or;
use crate::base::input::folded;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::base::toml_file::{Table, Value};

/// The entry for every value that has none of its own.
pub const ANY_OTHER: &str = "*";

/// For each field, the entry of each of its values.
#[derive(Clone, Default)]
pub struct Lookups(IndexMap<String, IndexMap<String, Record>>);

/// The entry for a value, whatever its letter case. A number finds its entry however it is shown.
pub fn entry_for<'a, T>(entries: &'a IndexMap<String, T>, value: &Field) -> Option<&'a T> {
    let shown = value.to_string();
    let loosely = |wanted: String| entries.iter().find(|(key, _)| folded(key) == wanted).map(|(_, entry)| entry);
    (entries.get(&shown).or_else(|| loosely(folded(&shown))))
        .or_else(|| entries.get(&Field::number(value.as_number()?).to_string()))
        .or_else(|| entries.get(ANY_OTHER))
}

/// The name of the field that a lookup's key, or a picked text's, gives.
pub fn given_field(field: &str, key: &str) -> String {
    format!("{field}_{key}")
}

impl Lookups {
    /// Whether a field has a lookup.
    pub fn has(&self, field: &str) -> bool {
        self.0.contains_key(field)
    }

    /// Adds the lookups that `deck.toml` writes.
    pub fn read(&mut self, lookups: &Value) {
        // A game's own lookups outlast a refusal, or its layouts would report every field that they give.
        let built_in = self.clone();
        for (field, entries) in lookups.open_table().iter().flat_map(Table::entries) {
            for (value, entry) in entries.open_table().iter().flat_map(Table::entries) {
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

    /// The most that the fields which they add to a row count as.
    pub fn cells_per_row(&self) -> usize {
        let longest = |field: &str, key: &String| {
            let cells = self.0[field].values().filter_map(|entry| entry.get(key)).map(Field::cells).max();
            cells.unwrap_or(1) + limits::cells(&given_field(field, key)) - 1
        };
        self.0.keys().flat_map(|field| self.keys(field).into_iter().map(move |key| longest(field, key))).sum()
    }

    pub fn add(&mut self, field: &str, value: &str, record: Record) {
        let entries = self.0.entry(field.into()).or_default();
        entries.entry(value.into()).or_default().extend(record);
    }

    /// Each name that any entry of a field's lookup gives.
    fn keys(&self, field: &str) -> indexmap::IndexSet<&String> {
        self.0[field].values().flat_map(Record::keys).collect()
    }

    /// Whether a value's own entry gives something under this key.
    #[cfg(feature = "page")]
    pub fn gives(&self, field: &str, value: &str, key: &str) -> bool {
        self.0.get(field).and_then(|entries| entries.get(value)).is_some_and(|entry| entry.contains_key(key))
    }

    /// For a field like `type_color` that a lookup gives: `type` and `color`.
    #[cfg(feature = "page")]
    pub fn source_of(&self, given: &str) -> Option<(&str, &str)> {
        self.0.keys().find_map(|field| {
            let key = self.keys(field).into_iter().find(|key| given_field(field, key) == given)?;
            Some((field.as_str(), key.as_str()))
        })
    }

    /// Each value of a field's lookup, with what it gives under a key.
    #[cfg(feature = "page")]
    pub fn entries(&self, field: &str, key: &str) -> Vec<(String, String)> {
        let entries = self.0.get(field).into_iter().flatten();
        entries
            .map(|(value, entry)| (value.clone(), entry.get(key).map(Field::to_string).unwrap_or_default()))
            .collect()
    }

    /// The values that a field's lookup has entries for.
    pub fn values(&self, field: &str) -> Vec<&String> {
        self.0.get(field).into_iter().flat_map(IndexMap::keys).filter(|value| *value != ANY_OTHER).collect()
    }

    /// As layouts see it, under the name `lookup`. What an entry leaves out is blank.
    pub fn as_field(&self) -> Field {
        let lookup = |field: &String| {
            let keys = self.keys(field);
            let whole = |record: &Record| {
                Field::record(keys.iter().map(|key| (key.as_str(), record.get(*key).cloned().unwrap_or_default())))
            };
            Field::record(self.0[field].iter().map(|(value, record)| (value.as_str(), whole(record))))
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
                    _ => entry_for(entries, &value).or_else(|| {
                        report.add(row.blame(field, self.unknown(field, &value)));
                        None
                    }),
                };
                for key in &keys {
                    let name = given_field(field, key);
                    if !row.fields.contains_key(&name) {
                        let found = entry.and_then(|entry| entry.get(*key)).or(value.fault().map(|_| &value));
                        row.origins.extend(row.origins.get(field).cloned().map(|origin| (name.clone(), origin)));
                        row.fields.insert(name, found.cloned().unwrap_or_default());
                    }
                }
            }
        }
    }

    fn unknown(&self, field: &str, value: &Field) -> Problem {
        let (value, known) = (value.to_string(), self.values(field));
        let known: Vec<&str> = known.into_iter().map(String::as_str).collect();
        let add =
            format!("add a line for it under [lookup.{field}] in {DECK_FILE}, or one for \"*\", which is any other");
        let hint = slip_or(&value, &known, add);
        Problem::new(message!("missing-lookup-entry", "the lookup of `{field}` has no `{value}`", field, value), hint)
    }
}
