//! Finds a sheet's header, which may stand below a title, and the cards under it.

use super::extra_rows::{is_idle, remove_filled_down, take_totals};
use super::sheet::{Sheet, SheetRow};
use crate::deck::field::{Field, field_name};

/// The header is among the first rows, and the rows after it show which columns are in use.
const SAMPLE_ROWS: usize = 60;

/// What a project says of a table's header. Without either, it is guessed.
#[derive(Clone, Default)]
pub struct Header {
    /// Its row, from 1.
    pub row: Option<usize>,
    /// The names of the columns, in place of that row's or of a missing one's.
    pub names: Option<Vec<String>>,
}

impl Header {
    /// Marks the header's row in a sheet, and adds one if the project gives the names.
    pub fn apply(&self, sheet: &mut Sheet) {
        if self.row.is_none() && self.names.is_none() {
            return;
        }
        let number = self.row.unwrap_or(0);
        let at = sheet.rows.partition_point(|row| row.number < number);
        if sheet.rows.get(at).is_none_or(|row| row.number != number) {
            sheet.rows.insert(at, SheetRow { number, ..SheetRow::default() });
        }
        if let Some(names) = &self.names {
            sheet.rows[at] = SheetRow { number, cells: names.iter().map(Field::text).collect(), ..SheetRow::default() };
        }
        sheet.header = Some(at);
    }
}

pub struct Column {
    /// Counted from 0.
    pub position: usize,
    pub header: String,
    pub field: String,
}

/// A sheet, cut into its header and its cards.
pub struct Headed<'a> {
    pub header: &'a SheetRow,
    pub columns: Vec<Column>,
    pub cards: Vec<&'a SheetRow>,
    /// A row of totals at the end, which is no card.
    pub totals: Option<&'a SheetRow>,
}

impl<'a> Headed<'a> {
    /// `None` if the sheet has no header with a row under it.
    pub fn find(sheet: &'a Sheet) -> Option<Headed<'a>> {
        let at = sheet.header.or_else(|| header_index(sample(&sheet.rows)))?;
        let header = &sheet.rows[at];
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
        let mut cards: Vec<&SheetRow> = sheet.rows[at + 1..].iter().filter(is_card).collect();
        remove_filled_down(&mut cards);
        let totals = take_totals(&mut cards);
        (!cards.is_empty()).then_some(Headed { header, columns, cards, totals })
    }

    /// The columns that have something in the cards' rows, but no header.
    pub fn unnamed_columns(&self) -> Vec<usize> {
        let filled: std::collections::BTreeSet<usize> = self.cards.iter().flat_map(|row| row.filled()).collect();
        filled.into_iter().filter(|&position| self.header.cell(position).is_blank()).collect()
    }
}

/// The first rows, without those that were filled down below the cards if they are the majority.
fn sample(rows: &[SheetRow]) -> &[SheetRow] {
    let rows = &rows[..rows.len().min(SAMPLE_ROWS)];
    let used = rows.len() - rows.iter().rev().take_while(|row| is_idle(row)).count();
    if used > 1 && used * 2 < rows.len() { &rows[..used] } else { rows }
}

/// The first row that names most of the columns that most rows use. A title names few.
fn header_index(rows: &[SheetRow]) -> Option<usize> {
    let mut uses = vec![0; rows.iter().map(|row| row.cells.len()).max()?];
    rows.iter().flat_map(SheetRow::filled).for_each(|column| uses[column] += 1);
    let busiest = *uses.iter().max()?;
    let in_use: Vec<usize> =
        (0..uses.len()).filter(|&column| uses[column] * 2 >= busiest && uses[column] > 1).collect();
    let named = |row: &SheetRow| in_use.iter().filter(|&&column| !row.cell(column).is_blank()).count();
    let is_words = |row: &SheetRow| row.filled().all(|column| matches!(row.cell(column), Field::Text(_)));
    // A subtitle may fill a few columns too, but the row after it fills them all, with words.
    let is_outdone = |at: usize| {
        rows.get(at + 1)
            .is_some_and(|next| named(&rows[at]) < named(next) && named(next) == in_use.len() && is_words(next))
            && !rows[at].cell(in_use[0]).is_blank()
    };
    (0..rows.len()).find(|&at| named(&rows[at]) * 3 >= in_use.len() * 2 && !is_outdone(at))
}
