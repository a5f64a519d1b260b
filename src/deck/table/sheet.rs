//! A grid of cells, whatever kind of file it came from.

use std::collections::BTreeMap;
use std::ops::Range;

use encoding_rs::Encoding;

use super::defaults::{Adoption, HIDDEN_ROWS, TableDefaults};
use crate::base::files::Bytes;
use crate::base::hints::listed;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::{Place, Problem};
use crate::deck::field::Field;
use crate::deck::row::Origin;
use crate::draw::text::RichText;

/// A sheet of a workbook, before it is read.
pub struct Tab {
    pub title: String,
    pub is_hidden: bool,
}

/// A picture in a workbook.
#[derive(Clone)]
pub struct Picture {
    /// The file name is a hash of the contents, since a spreadsheet renumbers its pictures whenever it saves.
    pub name: String,
    pub bytes: Bytes,
}

/// A row that has something in it.
#[derive(Clone, Default)]
pub struct SheetRow {
    /// The row's number as a spreadsheet shows it, counted from 1.
    pub number: usize,
    pub cells: Vec<Field>,
    /// The row's place in a text file. A workbook has no places.
    pub place: Option<Place>,
    /// Each cell's place in a text file.
    pub cell_places: Vec<Place>,
    pub has_stray_quote: bool,
    pub is_hidden: bool,
    /// The text of each cell that has bold or italic of its own, by column.
    pub emphasized: BTreeMap<usize, RichText>,
}

impl SheetRow {
    pub fn cell(&self, column: usize) -> &Field {
        self.cells.get(column).unwrap_or(&Field::Blank)
    }

    /// The columns that are not blank.
    pub fn filled(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&column| !self.cells[column].is_blank())
    }
}

#[derive(Clone, Default)]
pub struct Sheet {
    /// The sheet's name in messages: the file, and for a workbook `#` and the title.
    pub name: String,
    /// The name on the sheet's tab, or the file's own name.
    pub title: String,
    /// The separator of a text file's cells, or `None` for a workbook.
    pub separator: Option<char>,
    pub rows: Vec<SheetRow>,
    /// The header's index in `rows`, if the project says which row it is.
    pub header: Option<usize>,
    /// The encoding that was guessed for a text that is not Unicode.
    pub guessed_encoding: Option<&'static Encoding>,
    /// Warnings about a guessed encoding and about ambiguous numbers.
    pub warnings: Vec<Problem>,
    pub defaults: TableDefaults,
    pub is_hidden: bool,
    pub hidden_columns: Vec<Range<usize>>,
    /// The pictures by row and column, counted from 0.
    pub pictures: BTreeMap<(usize, usize), Picture>,
    /// The cells that count toward the limit, including blank ones before a filled one.
    cell_count: usize,
}

/// Returns a column's letters as a spreadsheet shows them: `A` for 0, and `AA` for 26.
pub fn column_letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", column_letters(column / 26 - 1)) }
}

pub fn too_many_cells() -> Problem {
    let message =
        message!("too-many-cells", "this table is over the limit of {limit} cells", limit = limits::TABLE_CELLS);
    Problem::new(message, "copy just the cards to a new sheet")
}

impl Sheet {
    pub fn new(name: String, title: &str, separator: Option<char>) -> Sheet {
        Sheet { name, title: title.into(), separator, ..Sheet::default() }
    }

    /// Counts cells toward the limit, before memory is allocated for them.
    pub fn reserve(&mut self, cells: usize) -> Result<(), Problem> {
        self.cell_count = self.cell_count.saturating_add(cells);
        if self.cell_count > limits::TABLE_CELLS {
            return Err(too_many_cells());
        }
        Ok(())
    }

    /// Fills a cell. Rows and columns count from 0, and rows must come in order.
    pub fn set(&mut self, row: usize, column: usize, value: Field) -> Result<(), Problem> {
        if value.is_blank() {
            return Ok(());
        }
        let mut last = self
            .rows
            .pop_if(|last| last.number == row + 1)
            .unwrap_or(SheetRow { number: row + 1, ..SheetRow::default() });
        self.reserve(column.saturating_sub(last.cells.len()).saturating_add(value.cells()))?;
        last.cells.resize(last.cells.len().max(column + 1), Field::Blank);
        last.cells[column] = value;
        self.rows.push(last);
        Ok(())
    }

    /// Returns the index in `rows` of a spreadsheet's row, counted from 0, or `None` if that row is empty.
    pub fn index_of(&self, row: usize) -> Option<usize> {
        self.rows.binary_search_by_key(&row.checked_add(1)?, |row| row.number).ok()
    }

    /// Sets a cell of the row that has this index in `rows`.
    pub fn replace(&mut self, index: usize, column: usize, value: Field) -> Result<(), Problem> {
        self.reserve(column.saturating_sub(self.rows[index].cells.len()).saturating_add(value.cells()))?;
        let cells = &mut self.rows[index].cells;
        cells.resize(cells.len().max(column + 1), Field::Blank);
        cells[column] = value;
        Ok(())
    }

    /// Leaves the hidden rows out of `cards`, unless the project has the old default. Returns a problem that lists them.
    pub fn leave_out_hidden(&self, cards: &mut Vec<&SheetRow>) -> Option<Problem> {
        let hidden: Vec<usize> = cards.iter().filter(|row| row.is_hidden).map(|row| row.number).collect();
        if hidden.is_empty() {
            return None;
        }
        let rows = listed(hidden);
        if self.defaults.hidden_rows != Adoption::New {
            let message = message!("hidden-rows-printed", "these hidden rows are printed: {rows}", rows);
            let problem = Problem::warning(message, "project format 3 leaves them out").within(&self.name);
            return self.defaults.hidden_rows.note(problem, HIDDEN_ROWS);
        }
        cards.retain(|row| !row.is_hidden);
        let message = message!("hidden-rows-left-out", "these hidden rows are left out: {rows}", rows);
        let hint =
            format!("to print them, show them in the spreadsheet, or write in deck.toml: keep = [\"{HIDDEN_ROWS}\"]");
        let problem = if cards.is_empty() { Problem::new(message, hint) } else { Problem::warning(message, hint) };
        Some(problem.within(&self.name))
    }

    pub fn row_origin(&self, row: &SheetRow) -> Origin {
        let sheet = if self.separator.is_some() { String::new() } else { format!("{}, ", self.name) };
        Origin { name: format!("{sheet}row {}", row.number), place: row.place.clone() }
    }

    /// Returns a cell's origin. `header` is added to the cell's name, unless it is empty.
    pub fn cell_origin(&self, row: &SheetRow, column: usize, header: &str) -> Origin {
        let header = if header.is_empty() { String::new() } else { format!(" ({header})") };
        let name = match self.separator {
            Some(_) => format!("row {}, column {}{header}", row.number, column_letters(column)),
            None => format!("{}, cell {}{}{header}", self.name, column_letters(column), row.number),
        };
        Origin { name, place: row.cell_places.get(column).or(row.place.as_ref()).cloned() }
    }

    /// Returns the problem of a text file's row that has an unclosed quote or too many cells.
    pub fn syntax_problem(&self, row: &SheetRow, header: &SheetRow) -> Option<Problem> {
        let separator = self.separator?;
        let is_a_row = |line: &str| line.matches(separator).count() + 1 >= header.cells.len();
        let swallows_rows = |cell: &Field| matches!(cell, Field::Text(text) if text.lines().skip(1).any(is_a_row));
        let problem = if row.has_stray_quote && row.cells.iter().any(swallows_rows) {
            let message = message!("unclosed-quote", "a quote is not closed, so this cell runs on into the next rows");
            Problem::new(message, "add the closing \"")
        } else if row.filled().any(|column| column >= header.cells.len()) {
            let message = message!("row-too-long", "this row has more cells than the header");
            Problem::new(message, "put quotes around text that contains the separator")
        } else {
            return None;
        };
        Some(self.row_origin(row).blame(problem))
    }
}
