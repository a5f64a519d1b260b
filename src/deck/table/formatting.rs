//! What a workbook says of a sheet beside its values: hidden and merged cells, emphasis and pictures.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use super::sheet::Sheet;
use crate::base::input::composed;
use crate::base::problem::Problem;
use crate::deck::field::Field;
use crate::draw::text::{Emphasis, RichText};

/// A cell's text in stretches, each with its emphasis. `None` is that of the cell as a whole.
pub type Runs = Rc<[(String, Option<Emphasis>)]>;

/// Rows and columns count from 0.
#[derive(Default)]
pub struct Formatting {
    /// In order.
    pub hidden_rows: Vec<Range<usize>>,
    pub hidden_columns: Vec<Range<usize>>,
    /// The rows of each merged block, and its first column.
    pub merged: Vec<(Range<usize>, usize)>,
    /// By row and column.
    pub cell_emphasis: HashMap<(usize, usize), Emphasis>,
    pub runs: HashMap<(usize, usize), Runs>,
}

impl Formatting {
    pub fn apply(self, sheet: &mut Sheet) -> Result<(), Problem> {
        for at in 0..sheet.rows.len() {
            let row = sheet.rows[at].number - 1;
            let hidden = self.hidden_rows.get(self.hidden_rows.partition_point(|rows| rows.end <= row));
            sheet.rows[at].is_hidden = hidden.is_some_and(|rows| rows.contains(&row));
            for column in 0..sheet.rows[at].cells.len() {
                let Field::Text(text) = &sheet.rows[at].cells[column] else { continue };
                if let Some(text) = self.emphasized(text, (row, column)) {
                    sheet.reserve(text.spans().len() - 1)?;
                    sheet.rows[at].emphasized.insert(column, text);
                }
            }
        }
        self.merged.iter().try_for_each(|(rows, column)| fill_down(sheet, rows, *column))?;
        sheet.hidden_columns = self.hidden_columns;
        Ok(())
    }

    /// Returns `None` for a cell without any emphasis.
    fn emphasized(&self, text: &str, cell: (usize, usize)) -> Option<RichText> {
        let (whole, runs) = (self.cell_emphasis.get(&cell).copied(), self.runs.get(&cell));
        if whole.is_none() && runs.is_none() {
            return None;
        }
        let mut emphasis = whole.unwrap_or_default();
        let letters_of = |(text, own): &(String, Option<Emphasis>)| {
            let emphasis = own.or(whole).unwrap_or_default();
            composed(text).chars().map(|letter| (letter, emphasis)).collect::<Vec<_>>()
        };
        let mut written = runs.iter().flat_map(|runs| runs.iter()).flat_map(letters_of).peekable();
        let (mut out, mut has_emphasis) = (RichText::default(), false);
        // The cell's text has been trimmed and tidied, so each letter is looked up in the runs.
        for letter in text.chars() {
            let found = match letter.is_whitespace() {
                true => written.next_if(|(other, _)| other.is_whitespace()),
                false => written.find(|(other, _)| *other == letter),
            };
            emphasis = found.map_or(emphasis, |(_, emphasis)| emphasis);
            has_emphasis |= emphasis != Emphasis::default();
            out.push_emphasized(letter.encode_utf8(&mut [0; char::MAX_LEN_UTF8]), emphasis);
        }
        has_emphasis.then_some(out)
    }
}

/// Gives a merged block's value to each of its rows. A row that has nothing else is no card, and stays empty.
fn fill_down(sheet: &mut Sheet, rows: &Range<usize>, column: usize) -> Result<(), Problem> {
    let Some(first) = sheet.index_of(rows.start) else { return Ok(()) };
    let value = sheet.rows[first].cell(column).clone();
    let emphasized = sheet.rows[first].emphasized.get(&column).cloned();
    let spans = emphasized.as_ref().map_or(0, |text| text.spans().len());
    for at in first + 1..sheet.rows.len() {
        if sheet.rows[at].number > rows.end || value.is_blank() {
            break;
        }
        sheet.reserve(spans)?;
        sheet.replace(at, column, value.clone())?;
        sheet.rows[at].emphasized.remove(&column);
        sheet.rows[at].emphasized.extend(emphasized.clone().map(|text| (column, text)));
    }
    Ok(())
}
