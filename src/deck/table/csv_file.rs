//! CSV and its cousins, however a spreadsheet saved them.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use csv_core::ReadFieldResult;

use super::cell::{guarded, typed};
use super::sheet::{Sheet, SheetRow};
use super::thousands::settle_thousands;
use crate::base::folder::stem_and_extension;
use crate::base::problem::{Problem, Source};
use crate::deck::field::Field;

pub const SEPARATORS: [u8; 4] = *b",;\t|";
/// Text has none of these, so a table with one column is read as if they separated its cells.
const NO_SEPARATOR: u8 = 0x1f;
/// The first rows are enough to tell the separator.
const SAMPLE_ROWS: usize = 100;

/// Markdown puts this before and after a block of code.
const FENCE: &str = "```";

/// A cell's text, and its stretch of the file.
type Cell = (String, Range<usize>);

/// Each row's number, its stretch of the text, and its cells.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (usize, Range<usize>, Vec<Cell>)> {
    let mut reader = csv_core::ReaderBuilder::new().delimiter(separator).build();
    let mut buffer = vec![0; text.len() + 1];
    let (mut number, mut end) = (0, 0);
    std::iter::from_fn(move || {
        // The reader passes over empty lines, which a spreadsheet counts as rows.
        let skipped = text[end..].bytes().take_while(|&byte| byte == b'\n').count();
        number += skipped + 1;
        let row_start = end + skipped;
        let (mut cells, mut start, mut length) = (Vec::new(), row_start, 0);
        loop {
            let (result, read, written) = reader.read_field(&text.as_bytes()[end..], &mut buffer[length..]);
            end += read;
            length += written;
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::End | ReadFieldResult::OutputFull => return None,
                ReadFieldResult::Field { record_end } => {
                    // A separator or a line end was read with the cell, unless the text has ended.
                    let span = start..end - usize::from(read > 0);
                    cells.push((String::from_utf8_lossy(&buffer[..length]).into(), span));
                    (start, length) = (end, 0);
                    if record_end {
                        return Some((number, row_start..end, cells));
                    }
                }
            }
        }
    })
}

/// The table inside a Markdown fence, as a chat gives it, on its own lines. Other text stays as it is.
pub fn unfenced(text: &str) -> String {
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let is_fence =
        |line: &&str| line.trim().strip_prefix(FENCE).is_some_and(|kind| kind.chars().all(char::is_alphabetic));
    let Some(open) = lines.iter().position(is_fence) else { return text.into() };
    let (before, after) = (lines[..open].concat(), &lines[open + 1..]);
    let close = after.iter().rposition(is_fence);
    let is_in_a_cell = before.matches('"').count() % 2 == 1;
    match close {
        _ if is_in_a_cell => text.into(),
        None if !before.trim().is_empty() => before + "\n" + &after.concat(),
        _ => "\n".repeat(open + 1) + &after[..close.unwrap_or(after.len())].concat(),
    }
}

/// The separator that cuts the first line, or else the most rows, into the same number of cells.
pub fn likeliest_separator(text: &str) -> u8 {
    if let Some(&[separator, b'\n']) = text.strip_prefix("sep=").and_then(|rest| rest.as_bytes().first_chunk()) {
        return if separator.is_ascii() { separator } else { NO_SEPARATOR };
    }
    let sample = &text[..text.floor_char_boundary(SAMPLE_ROWS * 1000)];
    let score = |separator: u8| {
        let widths: Vec<usize> =
            records(&unpadded(sample, separator), separator).take(SAMPLE_ROWS).map(|(.., cells)| cells.len()).collect();
        let mut counts: HashMap<usize, usize> = HashMap::new();
        widths.iter().filter(|&&width| width > 1).for_each(|&width| *counts.entry(width).or_default() += 1);
        let (count, width) = counts.into_iter().map(|(width, count)| (count, width)).max()?;
        // Under a header that it does not cut, a separator must cut most rows alike, or nearly all of them twice.
        let cuts_first_line = widths[0] > 1;
        let cuts_nearly_all = widths.iter().filter(|&&width| width > 2).count() * 4 >= widths.len() * 3;
        let is_likely = cuts_first_line || cuts_nearly_all || count > 1 && count * 2 >= widths.len();
        is_likely.then_some((widths[0] == width, count, width))
    };
    let present = SEPARATORS.into_iter().rev().filter(|separator| sample.as_bytes().contains(separator));
    let scored = present.filter_map(|separator| Some((score(separator)?, separator)));
    scored.max_by_key(|(score, _)| *score).map_or(NO_SEPARATOR, |(_, separator)| separator)
}

/// Padding before a cell's quotes would make the quotes part of its text. The csv crate only trims after it has parsed.
fn unpadded(text: &str, separator: u8) -> String {
    let mut out = String::with_capacity(text.len());
    let (mut in_quotes, mut was_quoted, mut cell_start) = (false, false, 0);
    for character in text.chars() {
        if character == '"' && (in_quotes || was_quoted) {
            in_quotes = !in_quotes;
        } else if character == '"' && out[cell_start..].trim().is_empty() {
            out.truncate(cell_start);
            (in_quotes, was_quoted) = (true, true);
        } else if !in_quotes && (character == '\n' || character == char::from(separator)) {
            (was_quoted, cell_start) = (false, out.len() + 1);
        } else if !in_quotes {
            was_quoted = false;
        }
        out.push(character);
    }
    out
}

/// Whether a cell that starts with a quote, as it is written, does not end at its closing one.
fn has_stray_quote(written: &str) -> bool {
    let Some(rest) = written.strip_prefix('"') else { return false };
    rest.trim_end_matches(' ').strip_suffix('"').is_none_or(|inside| inside.replace("\"\"", "").contains('"'))
}

pub fn read_csv(name: &str, text: &str, separator: u8) -> Result<Sheet, Problem> {
    let source: Arc<Source> = Source::new(name, unpadded(text, separator));
    let mut sheet = Sheet::new(name.into(), stem_and_extension(name).0, Some(separator.into()));
    for (number, span, record) in records(&source.text, separator) {
        sheet.reserve(record.len()).map_err(|problem| problem.within(name))?;
        let cells: Vec<Field> = record.iter().map(|(cell, _)| typed(cell, separator != b',')).collect();
        let is_instruction = number == 1 && text.starts_with("sep=");
        if !is_instruction && !cells.iter().all(Field::is_blank) {
            sheet.rows.push(SheetRow {
                number,
                cells,
                place: Some(source.place(span)),
                has_stray_quote: record.iter().any(|(_, span)| has_stray_quote(&source.text[span.clone()])),
                cell_places: record.into_iter().map(|(_, span)| source.place(span)).collect(),
                ..SheetRow::default()
            });
        }
    }
    if separator != b',' {
        settle_thousands(&mut sheet);
    }
    Ok(sheet)
}

/// Rows of one length as a CSV file that a spreadsheet opens as it is.
pub fn write_csv(rows: impl IntoIterator<Item = impl AsRef<[String]>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        // Rows of one length, written to memory, cannot fail.
        let _ = writer.write_record(row.as_ref().iter().map(|cell| guarded(cell)));
    }
    let text = String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned();
    // Excel reads a file without the mark in a legacy code page.
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}
