//! A deal's pieces as a list.

use super::deck::Deck;
use crate::base::choice::Choice;
use crate::base::columns::aligned;
use crate::deck::list::Lists;

/// A form that pieces are listed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ListFormat {
    /// Columns that line up, for people.
    Table,
    /// JSON, for programs.
    Json,
    /// CSV, for a spreadsheet.
    Csv,
}

impl Choice for ListFormat {
    const ALL: &[(ListFormat, &str, &str)] = &[
        (ListFormat::Table, "table", "For people"),
        (ListFormat::Json, "json", "For programs"),
        (ListFormat::Csv, "csv", "For a spreadsheet"),
    ];
}

impl ListFormat {
    /// Returns the list in this format.
    pub(crate) fn pick(self, lists: Lists) -> String {
        match self {
            ListFormat::Table => aligned(&lists.grid) + "\n",
            ListFormat::Json => format!("{:#}\n", lists.json),
            ListFormat::Csv => lists.csv,
        }
    }
}

impl Deck {
    /// Returns the list that `smackshapes cards` prints.
    pub fn list(&self, format: ListFormat) -> String {
        format.pick(self.setup.designed.project.lists(&self.deal.dealt))
    }
}
