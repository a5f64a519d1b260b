//! Reads CSV, TSV and other delimited text, and writes CSV.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use csv_core::ReadFieldResult;

use super::cell::{escape_formula, parse_cell};
use super::sheet::{Sheet, SheetRow};
use super::thousands::resolve_thousands;
use crate::base::folder::stem_and_extension;
use crate::base::problem::{Problem, Source};
use crate::deck::field::Field;

pub const SEPARATORS: [u8; 4] = *b",;\t|";
/// Text does not contain this control character, so it serves as the separator of a table with one column.
const NO_SEPARATOR: u8 = 0x1f;
/// The first rows are enough to tell the separator.
const SAMPLE_ROWS: usize = 100;
const SAMPLE_BYTES: usize = SAMPLE_ROWS * 1000;

/// Markdown puts this before and after a block of code.
const FENCE: &str = "```";

/// A cell's text, and its byte range in the file.
type Cell = (String, Range<usize>);

/// Returns each row's number, its byte range in the text, and its cells.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (usize, Range<usize>, Vec<Cell>)> {
    let mut reader = csv_core::ReaderBuilder::new().delimiter(separator).build();
    let mut buffer = vec![0; text.len() + 1];
    let mut number = 0;
    let mut end = 0;
    std::iter::from_fn(move || {
        // The reader skips empty lines, which a spreadsheet counts as rows.
        let skipped = text[end..].bytes().take_while(|&byte| byte == b'\n').count();
        number += skipped + 1;
        let row_start = end + skipped;
        let mut cells = Vec::new();
        let mut start = row_start;
        let mut length = 0;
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
                    start = end;
                    length = 0;
                    if record_end {
                        return Some((number, row_start..end, cells));
                    }
                }
            }
        }
    })
}

/// Extracts a table from a Markdown code block, as a chatbot writes it, and keeps its line numbers. A text without a
/// fence stays as it is.
pub fn strip_code_fence(text: &str) -> String {
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let is_fence =
        |line: &&str| line.trim().strip_prefix(FENCE).is_some_and(|kind| kind.chars().all(char::is_alphabetic));
    let Some(open) = lines.iter().position(is_fence) else { return text.into() };
    let before = lines[..open].concat();
    let after = &lines[open + 1..];
    let close = after.iter().rposition(is_fence);
    let is_in_a_cell = before.matches('"').count() % 2 == 1;
    match close {
        _ if is_in_a_cell => text.into(),
        // A single fence after some text closes the table.
        None if !before.trim().is_empty() => before + "\n" + &after.concat(),
        _ => "\n".repeat(open + 1) + &after[..close.unwrap_or(after.len())].concat(),
    }
}

/// Guesses the separator: the one that splits the first line, or else the most rows, into the same number of cells. A
/// first line like `sep=;` states it.
pub fn likeliest_separator(text: &str) -> u8 {
    if let Some(&[separator, b'\n']) = text.strip_prefix("sep=").and_then(|rest| rest.as_bytes().first_chunk()) {
        return if separator.is_ascii() { separator } else { NO_SEPARATOR };
    }
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let present = SEPARATORS.into_iter().rev().filter(|separator| sample.as_bytes().contains(separator));
    let scored = present.filter_map(|separator| Some((separator_score(sample, separator)?, separator)));
    // The last of equal scores wins, which is the earliest in `SEPARATORS`.
    scored.max_by_key(|(score, _)| *score).map_or(NO_SEPARATOR, |(_, separator)| separator)
}

/// Ranks a separator by whether the first row has the most common width, by how many rows have it, and by that
/// width. Returns `None` for an unlikely separator.
fn separator_score(sample: &str, separator: u8) -> Option<(bool, usize, usize)> {
    let widths: Vec<usize> =
        records(&unpadded(sample, separator), separator).take(SAMPLE_ROWS).map(|(.., cells)| cells.len()).collect();
    let mut counts: HashMap<usize, usize> = HashMap::new();
    for &width in widths.iter().filter(|&&width| width > 1) {
        *counts.entry(width).or_default() += 1;
    }
    let (count, width) = counts.into_iter().map(|(width, count)| (count, width)).max()?;
    let splits_first_line = widths[0] > 1;
    let splits_nearly_all_twice = widths.iter().filter(|&&width| width > 2).count() * 4 >= widths.len() * 3;
    let splits_most_alike = count > 1 && count * 2 >= widths.len();
    let is_likely = splits_first_line || splits_nearly_all_twice || splits_most_alike;
    is_likely.then_some((widths[0] == width, count, width))
}

/// Removes the spaces before a cell's opening quote, which would make the quotes part of its text. The csv crate only
/// trims after it has parsed.
fn unpadded(text: &str, separator: u8) -> String {
    let mut out = String::with_capacity(text.len());
    let mut in_quotes = false;
    // This stays true just after a closing quote, so that a doubled quote opens the cell again.
    let mut was_quoted = false;
    let mut cell_start = 0;
    for character in text.chars() {
        if character == '"' && (in_quotes || was_quoted) {
            in_quotes = !in_quotes;
        } else if character == '"' && out[cell_start..].trim().is_empty() {
            out.truncate(cell_start);
            in_quotes = true;
            was_quoted = true;
        } else if !in_quotes && (character == '\n' || character == char::from(separator)) {
            was_quoted = false;
            cell_start = out.len() + 1;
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
        let cells: Vec<Field> = record.iter().map(|(cell, _)| parse_cell(cell, separator != b',')).collect();
        let is_separator_line = number == 1 && text.starts_with("sep=");
        if !is_separator_line && !cells.iter().all(Field::is_blank) {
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
        resolve_thousands(&mut sheet);
    }
    Ok(sheet)
}

/// Writes rows of equal length as a CSV file that a spreadsheet opens as it is.
pub fn write_csv(rows: impl IntoIterator<Item = impl AsRef<[String]>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        // Rows of one length, written to memory, cannot fail.
        let _ = writer.write_record(row.as_ref().iter().map(|cell| escape_formula(cell)));
    }
    let text = String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned();
    // Excel reads a file without a byte-order mark in a legacy code page.
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}
