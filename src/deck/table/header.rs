//! Finds a sheet's header, which may stand below a title, and the cards under it.

use super::extra_rows::{is_filler, remove_filled_down, take_totals};
use super::sheet::{Sheet, SheetRow};
use crate::deck::field::{Field, field_name};

/// The header is among the first rows, and the rows after it show which columns are in use.
const SAMPLE_ROWS: usize = 60;

/// What a project says of a table's header. If it says nothing, the header is guessed.
#[derive(Clone, Default)]
pub struct Header {
    /// The header's row, counted from 1.
    pub row: Option<usize>,
    /// The names of the columns. They replace the header's row, or stand before a table that has none.
    pub names: Option<Vec<String>>,
}

impl Header {
    /// Marks the header's row in a sheet, and adds one if the project gives the names.
    pub fn apply(&self, sheet: &mut Sheet) {
        if self.row.is_none() && self.names.is_none() {
            return;
        }
        let number = self.row.unwrap_or(0);
        let index = sheet.rows.partition_point(|row| row.number < number);
        if sheet.rows.get(index).is_none_or(|row| row.number != number) {
            sheet.rows.insert(index, SheetRow { number, ..SheetRow::default() });
        }
        if let Some(names) = &self.names {
            sheet.rows[index] =
                SheetRow { number, cells: names.iter().map(Field::text).collect(), ..SheetRow::default() };
        }
        sheet.header = Some(index);
    }
}

pub struct Column {
    /// The column's index, counted from 0.
    pub position: usize,
    pub header: String,
    pub field: String,
}

/// A sheet, split into its header and its cards.
pub struct CardGrid<'a> {
    pub header: &'a SheetRow,
    pub columns: Vec<Column>,
    pub cards: Vec<&'a SheetRow>,
    /// A row of totals at the end, which is not a card.
    pub totals: Option<&'a SheetRow>,
}

impl<'a> CardGrid<'a> {
    /// Finds the header and the cards. Returns `None` if the sheet has no header with a row under it.
    pub fn find(sheet: &'a Sheet) -> Option<CardGrid<'a>> {
        let index = sheet.header.or_else(|| header_index(sample_rows(&sheet.rows)))?;
        let header = &sheet.rows[index];
        let column = |position: usize| {
            let header = header.cell(position).to_string().split_whitespace().collect::<Vec<_>>().join(" ");
            Column { position, field: field_name(&header), header }
        };
        let columns: Vec<Column> = header.filled().map(column).collect();
        let is_card = |row: &&SheetRow| {
            let cells = || columns.iter().map(|column| (row.cell(column.position), header.cell(column.position)));
            let repeats_header = columns.len() > 1 && cells().all(|(cell, header)| cell == header);
            !repeats_header && row.filled().any(|column| !header.cell(column).is_blank())
        };
        let mut cards: Vec<&SheetRow> = sheet.rows[index + 1..].iter().filter(is_card).collect();
        remove_filled_down(&mut cards);
        let totals = take_totals(&mut cards);
        (!cards.is_empty()).then_some(CardGrid { header, columns, cards, totals })
    }

    /// Returns the columns that have something in the cards' rows, but no header.
    pub fn unnamed_columns(&self) -> Vec<usize> {
        let filled: std::collections::BTreeSet<usize> = self.cards.iter().flat_map(|row| row.filled()).collect();
        filled.into_iter().filter(|&position| self.header.cell(position).is_blank()).collect()
    }
}

/// Returns the first rows. Filler rows at their end are left out if those are the majority.
fn sample_rows(rows: &[SheetRow]) -> &[SheetRow] {
    let rows = &rows[..rows.len().min(SAMPLE_ROWS)];
    let used = rows.len() - rows.iter().rev().take_while(|row| is_filler(row)).count();
    if used > 1 && used * 2 < rows.len() { &rows[..used] } else { rows }
}

/// Returns the index of the first row that fills at least two thirds of the commonly used columns. A title fills only
/// a few.
fn header_index(rows: &[SheetRow]) -> Option<usize> {
    let mut uses = vec![0; rows.iter().map(|row| row.cells.len()).max()?];
    for column in rows.iter().flat_map(SheetRow::filled) {
        uses[column] += 1;
    }
    let max_uses = *uses.iter().max()?;
    let in_use: Vec<usize> =
        (0..uses.len()).filter(|&column| uses[column] * 2 >= max_uses && uses[column] > 1).collect();
    let named_count = |row: &SheetRow| in_use.iter().filter(|&&column| !row.cell(column).is_blank()).count();
    let is_words = |row: &SheetRow| row.filled().all(|column| matches!(row.cell(column), Field::Text(_)));
    // A subtitle may fill a few columns too, but the row after it fills them all, with words.
    let is_subtitle = |index: usize| {
        rows.get(index + 1).is_some_and(|next| {
            named_count(&rows[index]) < named_count(next) && named_count(next) == in_use.len() && is_words(next)
        }) && !rows[index].cell(in_use[0]).is_blank()
    };
    (0..rows.len()).find(|&index| named_count(&rows[index]) * 3 >= in_use.len() * 2 && !is_subtitle(index))
}
