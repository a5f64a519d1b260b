//! What a workbook says of a sheet beside its values: hidden and merged cells, emphasis and pictures.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use super::sheet::Sheet;
use crate::base::input::composed;
use crate::base::problem::Problem;
use crate::deck::field::Field;
use crate::draw::text::{Emphasis, RichText};

/// A cell's text in runs, each with its emphasis. A run with `None` has the emphasis of the whole cell.
pub type Runs = Rc<[(String, Option<Emphasis>)]>;

/// The formatting of one sheet. Rows and columns count from 0.
#[derive(Default)]
pub struct Formatting {
    /// The ranges of hidden rows, from the top down.
    pub hidden_rows: Vec<Range<usize>>,
    pub hidden_columns: Vec<Range<usize>>,
    /// The rows of each merged block, and its first column.
    pub merged: Vec<(Range<usize>, usize)>,
    /// The emphasis of whole cells, by row and column.
    pub cell_emphasis: HashMap<(usize, usize), Emphasis>,
    pub runs: HashMap<(usize, usize), Runs>,
}

impl Formatting {
    /// Marks the sheet's hidden rows and columns, records each cell's emphasis, and fills its merged cells.
    pub fn apply(self, sheet: &mut Sheet) -> Result<(), Problem> {
        for index in 0..sheet.rows.len() {
            let row = sheet.rows[index].number - 1;
            let hidden = self.hidden_rows.get(self.hidden_rows.partition_point(|rows| rows.end <= row));
            sheet.rows[index].is_hidden = hidden.is_some_and(|rows| rows.contains(&row));
            for column in 0..sheet.rows[index].cells.len() {
                let Field::Text(text) = &sheet.rows[index].cells[column] else { continue };
                if let Some(text) = self.emphasized(text, (row, column)) {
                    sheet.reserve(text.spans().len() - 1)?;
                    sheet.rows[index].emphasized.insert(column, text);
                }
            }
        }
        for (rows, column) in &self.merged {
            fill_down(sheet, rows, *column)?;
        }
        sheet.hidden_columns = self.hidden_columns;
        Ok(())
    }

    /// Returns a cell's text with its bold and italic, or `None` if it has neither.
    fn emphasized(&self, text: &str, cell: (usize, usize)) -> Option<RichText> {
        let cell_emphasis = self.cell_emphasis.get(&cell).copied();
        let runs = self.runs.get(&cell);
        if cell_emphasis.is_none() && runs.is_none() {
            return None;
        }
        let mut emphasis = cell_emphasis.unwrap_or_default();
        let letters_of = |(text, run_emphasis): &(String, Option<Emphasis>)| {
            let emphasis = run_emphasis.or(cell_emphasis).unwrap_or_default();
            composed(text).chars().map(|letter| (letter, emphasis)).collect::<Vec<_>>()
        };
        let mut written = runs.iter().flat_map(|runs| runs.iter()).flat_map(letters_of).peekable();
        let mut out = RichText::default();
        let mut has_emphasis = false;
        // The cell's text has been trimmed and tidied, so each letter is looked up in the runs.
        for letter in text.chars() {
            let found = if letter.is_whitespace() {
                written.next_if(|(other, _)| other.is_whitespace())
            } else {
                written.find(|(other, _)| *other == letter)
            };
            if let Some((_, found_emphasis)) = found {
                emphasis = found_emphasis;
            }
            has_emphasis |= emphasis != Emphasis::default();
            out.push_emphasized(letter.encode_utf8(&mut [0; char::MAX_LEN_UTF8]), emphasis);
        }
        has_emphasis.then_some(out)
    }
}

/// Gives a merged block's value to each of its rows. A row that has nothing else is not a card, and stays empty.
fn fill_down(sheet: &mut Sheet, rows: &Range<usize>, column: usize) -> Result<(), Problem> {
    let Some(first) = sheet.index_of(rows.start) else { return Ok(()) };
    let value = sheet.rows[first].cell(column).clone();
    let emphasized = sheet.rows[first].emphasized.get(&column).cloned();
    let spans = emphasized.as_ref().map_or(0, |text| text.spans().len());
    for index in first + 1..sheet.rows.len() {
        if sheet.rows[index].number > rows.end || value.is_blank() {
            break;
        }
        sheet.reserve(spans)?;
        sheet.replace(index, column, value.clone())?;
        match &emphasized {
            Some(text) => sheet.rows[index].emphasized.insert(column, text.clone()),
            None => sheet.rows[index].emphasized.remove(&column),
        };
    }
    Ok(())
}
