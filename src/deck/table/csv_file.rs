//! CSV and its cousins, however a spreadsheet saved them.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::cell::{guarded, typed};
use super::sheet::{Sheet, SheetRow};
use crate::base::folder::stem_and_extension;
use crate::base::problem::{Problem, Source};
use crate::deck::field::Field;

pub const SEPARATORS: [u8; 4] = *b",;\t|";
/// Text has none of these, so a table with one column is read as if they separated its cells.
const NO_SEPARATOR: u8 = 0x1f;
/// The first rows are enough to tell the separator.
const SAMPLE_ROWS: usize = 100;

/// Each row's number, its stretch of the text, and its cells.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (usize, Range<usize>, csv::StringRecord)> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut number, mut end) = (0, 0);
    std::iter::from_fn(move || {
        let mut record = csv::StringRecord::new();
        reader.read_record(&mut record).ok().filter(|&more| more)?;
        // The reader passes over empty lines, which a spreadsheet counts as rows.
        let skipped = text[end..].bytes().take_while(|&byte| byte == b'\n').count();
        let start = end + skipped;
        (number, end) = (number + skipped + 1, reader.position().byte() as usize);
        Some((number, start..end, record))
    })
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
    let scored = SEPARATORS.into_iter().rev().filter_map(|separator| Some((score(separator)?, separator)));
    scored.max_by_key(|(score, _)| *score).map_or(NO_SEPARATOR, |(_, separator)| separator)
}

/// Padding outside a cell's quotes would make the quotes part of its text.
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

/// Where each cell of a row lies, and whether all its quotes pair up and end their cells.
fn cell_spans(text: &str, row: Range<usize>, separator: u8) -> (Vec<Range<usize>>, bool) {
    let line = text[row.clone()].trim_end_matches('\n').as_bytes();
    let (mut spans, mut start, mut in_quotes, mut is_sound) = (Vec::new(), 0, false, true);
    for (at, &byte) in line.iter().enumerate() {
        if byte == b'"' && line[start] == b'"' {
            in_quotes = !in_quotes;
        } else if byte == separator && !in_quotes {
            spans.push(row.start + start..row.start + at);
            start = at + 1;
        } else if !in_quotes && line[start] == b'"' && byte != b' ' {
            is_sound = false;
        }
    }
    spans.push(row.start + start..row.start + line.len());
    (spans, is_sound && !in_quotes)
}

pub fn read_csv(name: &str, text: &str, separator: u8) -> Result<Sheet, Problem> {
    let source: Arc<Source> = Source::new(name, unpadded(text, separator));
    let mut sheet = Sheet::new(name.into(), stem_and_extension(name).0, Some(separator.into()));
    for (number, span, record) in records(&source.text, separator) {
        sheet.reserve(record.len()).map_err(|problem| problem.within(name))?;
        let cells: Vec<Field> = record.iter().map(|cell| typed(cell, separator != b',')).collect();
        let is_instruction = number == 1 && text.starts_with("sep=");
        if !is_instruction && !cells.iter().all(Field::is_blank) {
            let (spans, is_sound) = cell_spans(&source.text, span.clone(), separator);
            let cell_places = spans.into_iter().map(|span| source.place(span)).collect();
            sheet.rows.push(SheetRow {
                number,
                cells,
                place: Some(source.place(span)),
                cell_places,
                has_stray_quote: !is_sound,
            });
        }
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
