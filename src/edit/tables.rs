//! A component's rows as the editor shows them, and the changes to a CSV file's cells, rows and columns.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use serde::Serialize;

use super::csv_text::CsvText;
use super::draft::Draft;
use super::numbering::first_free_name;
use crate::base::hints::excerpt;
use crate::base::input::{composed, exact_text, with_text};
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::field::{Field, field_name};
use crate::deck::row::COMPONENT;
use crate::deck::table::{CardGrid, Sheet, SheetRow, TableFile};
use crate::project::Deal;
use crate::project::starter::{name_column, reference};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TableView {
    /// Its file, with its sheet. It is `None` for rows that are dealt, which cannot be edited.
    name: Option<String>,
    columns: Vec<ColumnView>,
    rows: Vec<RowView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ColumnView {
    header: String,
    field: String,
    /// How an expression names it.
    reference: String,
    /// Whether all that it holds are numbers.
    is_numeric: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct RowView {
    /// As a spreadsheet and the messages count it.
    number: usize,
    cells: Vec<String>,
    /// The place in the deck of the piece that it gives.
    piece: Option<usize>,
}

fn column_view<'a>(header: &str, field: &str, cells: impl Iterator<Item = &'a Field>) -> ColumnView {
    let mut filled = cells.filter(|cell| !cell.is_blank()).peekable();
    let is_numeric = filled.peek().is_some() && filled.all(|cell| cell.as_number().is_some());
    ColumnView { header: header.into(), field: field.into(), reference: reference(field), is_numeric }
}

/// Each of a component's tables, and then one for the rows that come from no table.
pub fn table_views(deal: &Deal, component: usize) -> Result<Vec<TableView>, Problem> {
    let pieces = deal.dealt.components[component].rows.clone();
    let rows = &deal.dealt.rows;
    let piece_of: HashMap<(usize, usize), usize> =
        pieces.clone().flat_map(|piece| rows[piece].table_rows.iter().map(move |&row| (row, piece))).collect();
    let mut views = Vec::new();
    for (index, file) in deal.designed.project.tables_of(component).iter().enumerate() {
        let sheet = deal.designed.project.sheet(component, index)?;
        let table = headed(&sheet);
        let cells = |position: usize| table.cards.iter().map(move |card| card.cell(position));
        let row = |card: &&SheetRow| RowView {
            number: card.number,
            cells: table.columns.iter().map(|column| card.cell(column.position).to_string()).collect(),
            piece: piece_of.get(&(index, card.number)).copied(),
        };
        views.push(TableView {
            name: Some(file.short_name()),
            columns: table
                .columns
                .iter()
                .map(|own| column_view(&own.header, &own.field, cells(own.position)))
                .collect(),
            rows: table.cards.iter().map(row).collect(),
        });
    }
    let dealt: Vec<usize> = pieces.filter(|&piece| rows[piece].table_rows.is_empty()).collect();
    if let Some(&first) = dealt.first() {
        let is_plain = |field: &Field| field.items().iter().all(|item| !matches!(item, Field::Record(_)));
        let fields: Vec<&String> = rows[first]
            .fields
            .iter()
            .filter(|(name, field)| *name != COMPONENT && is_plain(field))
            .map(|(name, _)| name)
            .collect();
        let column = |field: &&String| column_view(field, field, dealt.iter().map(|&piece| rows[piece].get(field)));
        let row = |&piece: &usize| RowView {
            number: piece + 1 - first,
            cells: fields.iter().map(|field| rows[piece].get(field).to_string()).collect(),
            piece: Some(piece),
        };
        views.push(TableView {
            name: None,
            columns: fields.iter().map(column).collect(),
            rows: dealt.iter().map(row).collect(),
        });
    }
    Ok(views)
}

pub fn headed(sheet: &Sheet) -> CardGrid<'_> {
    CardGrid::find(sheet).expect("`sheet_of` gives only a sheet with cards")
}

fn needs_copy(file: &TableFile) -> Problem {
    let message = message!("needs-csv-copy", "{file} is not rewritten, so this needs a copy of it", file = file.name());
    Problem::new(message, "go on with CSV copies; the original is kept")
}

/// A CSV file while it is changed. Rows and columns are known by their places in its `TableView`.
pub struct TableEditor<'a> {
    file: &'a TableFile,
    /// The file's encoding, unless that is Unicode.
    legacy: Option<&'static Encoding>,
    csv: CsvText,
    /// The header's row number.
    header: usize,
    /// Each card's row number.
    rows: Vec<usize>,
    /// Each column's position in the file, and its field.
    columns: Vec<(usize, String)>,
    /// The table as it was opened.
    sheet: Arc<Sheet>,
}

impl<'a> TableEditor<'a> {
    pub fn open(deal: &'a Deal, draft: &Draft, component: usize, table: usize) -> Result<TableEditor<'a>, Problem> {
        let project = &deal.designed.project;
        let file = (component < project.components.len()).then(|| project.tables_of(component).get(table)).flatten();
        let file = file.ok_or_else(|| {
            let message =
                message!("rows-are-dealt", "these pieces come from no table, so they have no cells to change");
            Problem::new(message, "change their deal in deck.toml")
        })?;
        let sheet = project.sheet(component, table)?;
        let bytes = draft.bytes(&file.path)?;
        let separator = sheet.separator.filter(|_| file.header.names.is_none()).ok_or_else(|| needs_copy(file))?;
        let encoding = file.encoding.or(sheet.guessed_encoding).filter(|_| Encoding::for_bom(&bytes).is_none());
        let legacy = encoding.filter(|encoding| encoding.output_encoding() != UTF_8);
        let text =
            legacy.map_or_else(|| exact_text(&bytes), |encoding| encoding.decode_without_bom_handling(&bytes).0.into());
        let table = headed(&sheet);
        Ok(TableEditor {
            file,
            legacy,
            csv: CsvText::parse(&text, separator),
            header: table.header.number,
            rows: table.cards.iter().map(|card| card.number).collect(),
            columns: table.columns.iter().map(|column| (column.position, column.field.clone())).collect(),
            sheet,
        })
    }

    pub fn save(self, draft: &mut Draft) -> Result<(), Problem> {
        let text = self.csv.text();
        let bytes = match self.legacy.map(|encoding| encoding.encode(&text)) {
            Some((_, _, true)) => return Err(needs_copy(self.file)),
            Some((bytes, ..)) => bytes.into_owned(),
            None => {
                let old = draft.bytes(&self.file.path)?;
                // Excel reads a file without the mark in a legacy code page.
                let mark = if old.is_ascii() && !old.contains(&0) && !text.is_ascii() { "\u{feff}" } else { "" };
                with_text(&old, format!("{mark}{text}"))
            }
        };
        draft.write(&self.file.path, bytes);
        Ok(())
    }

    fn number_of(&self, row: usize) -> Result<usize, Problem> {
        self.rows.get(row).copied().ok_or_else(no_such_cell)
    }

    fn position_of(&self, column: usize) -> Result<usize, Problem> {
        self.columns.get(column).map(|(position, _)| *position).ok_or_else(no_such_cell)
    }

    pub fn field(&self, column: usize) -> Result<&str, Problem> {
        self.columns.get(column).map(|(_, field)| field.as_str()).ok_or_else(no_such_cell)
    }

    /// A cell as it was when the table was opened. A cell that did not exist then is empty.
    pub fn old_cell(&self, row: usize, column: usize) -> String {
        let (Ok(number), Ok(position)) = (self.number_of(row), self.position_of(column)) else { return String::new() };
        let old_row = self.sheet.rows.iter().find(|old| old.number == number);
        old_row.map(|old| old.cell(position).to_string()).unwrap_or_default()
    }

    pub fn row_with_number(&self, number: usize) -> Result<usize, Problem> {
        self.rows.binary_search(&number).map_err(|_| no_such_cell())
    }

    /// A row past the last one is added.
    pub fn set(&mut self, row: usize, column: usize, text: &str) -> Result<(), Problem> {
        while self.rows.len() <= row.min(limits::CARDS_PER_RUN) {
            self.insert_row(self.rows.len() - 1, Some(self.csv.width(self.header)))?;
        }
        self.csv.set(self.number_of(row)?, self.position_of(column)?, &composed(text));
        Ok(())
    }

    fn insert_row(&mut self, after: usize, width: Option<usize>) -> Result<(), Problem> {
        let number = self.number_of(after)?;
        self.csv.insert_row(number, width);
        self.rows.insert(after + 1, number);
        for later in &mut self.rows[after + 1..] {
            *later += 1;
        }
        Ok(())
    }

    /// Adds a row at the end, or a copy after its original. It is called `name` with a number, since a row
    /// that is empty is no card, and one that is the same as another is only one more copy of that.
    pub fn add_row(&mut self, name: &str, original: Option<usize>) -> Result<(), Problem> {
        let column = name_column(self.columns.iter().map(|(_, field)| field));
        let taken = Vec::from_iter(self.sheet.rows.iter().map(|row| row.cell(self.columns[column].0).to_string()));
        let stem = original.map_or(name.into(), |row| self.old_cell(row, column));
        let after = original.unwrap_or(self.rows.len() - 1);
        self.insert_row(after, original.is_none().then(|| self.csv.width(self.header)))?;
        let stem = stem.trim_end_matches(char::is_numeric).trim_end();
        let first_number = if original.is_some() { 2 } else { 1 };
        let numbered = |number: usize| format!("{stem} {number}").trim().to_string();
        let free = first_free_name(&[], first_number, numbered, |name| taken.iter().all(|known| known != name));
        self.set(after + 1, column, &free)
    }

    pub fn remove_rows(&mut self, rows: &[usize]) -> Result<(), Problem> {
        let numbers: BTreeSet<usize> = rows.iter().map(|&row| self.number_of(row)).collect::<Result<_, _>>()?;
        if numbers.len() == self.rows.len() {
            return Err(Problem::new(message!("last-row", "a table needs one row at least"), "add another row first"));
        }
        for &number in numbers.iter().rev() {
            self.csv.remove_row(number);
        }
        Ok(())
    }

    fn check_header(&self, header: &str) -> Result<String, Problem> {
        let field = field_name(header);
        if field.is_empty() || self.columns.iter().any(|(_, known)| *known == field) {
            let message =
                message!("bad-column-name", "a column cannot be called `{name}` here", name = excerpt(header));
            return Err(Problem::new(message, "use a name that no other column has"));
        }
        Ok(field)
    }

    /// The row numbers of the header and of every card.
    fn all_numbers(&self) -> Vec<usize> {
        [&[self.header][..], &self.rows].concat()
    }

    /// Returns the new column's place.
    pub fn add_column(&mut self, header: &str) -> Result<usize, Problem> {
        let field = self.check_header(header)?;
        let position = self.csv.add_column(&self.all_numbers());
        self.csv.set(self.header, position, header);
        self.columns.push((position, field));
        Ok(self.columns.len() - 1)
    }

    /// The place of the column with this header, which is added if there is none.
    pub fn column_for(&mut self, header: &str) -> Result<usize, Problem> {
        let known = self.columns.iter().position(|(_, field)| *field == field_name(header));
        known.map_or_else(|| self.add_column(header), Ok)
    }

    pub fn rename_column(&mut self, column: usize, header: &str) -> Result<(), Problem> {
        let position = self.position_of(column)?;
        self.columns.remove(column);
        self.check_header(header)?;
        self.csv.set(self.header, position, header);
        Ok(())
    }

    /// Removes the columns whose fields `is_kept` rejects. The first column always stays.
    pub fn keep_columns(&mut self, is_kept: impl Fn(&str) -> bool) {
        for (position, _) in self.columns[1..].iter().rev().filter(|(_, field)| !is_kept(field)) {
            self.csv.remove_column(&self.all_numbers(), *position);
        }
    }

    pub fn remove_column(&mut self, column: usize) -> Result<(), Problem> {
        self.csv.remove_column(&self.all_numbers(), self.position_of(column)?);
        Ok(())
    }
}

fn no_such_cell() -> Problem {
    Problem::new(message!("no-such-cell", "the table has no such cell"), "choose another")
}
