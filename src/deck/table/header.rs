//! Finds a sheet's header, which may stand below a title, and the cards under it.

use super::sheet::{Sheet, SheetRow};
use crate::deck::field::{Field, field_name};

/// The header is among the first rows, and the rows after it show which columns are in use.
const SAMPLE_ROWS: usize = 60;
/// A last row that starts with one of these sums up the cards.
const TOTALS: [&str; 4] = ["total", "totals", "sum", "total_cards"];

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
        let at = header_index(&sheet.rows[..sheet.rows.len().min(SAMPLE_ROWS)])?;
        let header = &sheet.rows[at];
        let column = |position: usize| {
            let header = header.cell(position).to_string().split_whitespace().collect::<Vec<_>>().join(" ");
            Column { position, field: field_name(&header), header }
        };
        let columns: Vec<Column> = header.filled().map(column).collect();
        let is_card = |row: &&SheetRow| {
            let cells = || columns.iter().map(|column| (row.cell(column.position), header.cell(column.position)));
            let repeats_header = columns.len() > 1 && cells().all(|(cell, header)| cell == header);
            !repeats_header && cells().any(|(cell, _)| !cell.is_blank())
        };
        let mut cards: Vec<&SheetRow> = sheet.rows[at + 1..].iter().filter(is_card).collect();
        let totals = cards.pop_if(|row| is_totals(row));
        (!cards.is_empty()).then_some(Headed { header, columns, cards, totals })
    }

    /// The columns that have something in the cards' rows, but no header.
    pub fn unnamed_columns(&self) -> Vec<usize> {
        let filled: std::collections::BTreeSet<usize> = self.cards.iter().flat_map(|row| row.filled()).collect();
        filled.into_iter().filter(|&position| self.header.cell(position).is_blank()).collect()
    }
}

fn is_totals(row: &SheetRow) -> bool {
    let (words, numbers): (Vec<&Field>, Vec<&Field>) =
        row.filled().map(|column| row.cell(column)).partition(|cell| matches!(cell, Field::Text(_)));
    !numbers.is_empty() && matches!(words[..], [word] if TOTALS.contains(&field_name(&word.to_string()).as_str()))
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
