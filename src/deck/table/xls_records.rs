//! Reads what calamine leaves out of an xls workbook: number formats, hidden cells and emphasis.

use std::collections::HashMap;
use std::io::{Cursor, Read};

use super::formatting::{Formatting, Runs};
use super::number_format::{NumberFormat, built_in_code};
use crate::base::limits;
use crate::draw::text::Emphasis;

/// The kinds of record, as [MS-XLS] numbers them.
const END_OF_SHEET: usize = 0x0a;
const FONT: usize = 0x31;
const CONTINUE: usize = 0x3c;
const COLUMNS: usize = 0x7d;
const SHEET: usize = 0x85;
const NUMBERS: usize = 0xbd;
const STYLE: usize = 0xe0;
const STRINGS: usize = 0xfc;
const STRING_CELL: usize = 0xfd;
const ROW: usize = 0x208;
const FORMAT: usize = 0x41e;
/// The records Formula, Number, Label, BoolErr and RK, which all start with a row, a column and a style.
const OTHER_CELLS: [usize; 5] = [0x06, 0x203, 0x204, 0x205, 0x27e];

/// Bits in the flags of a string, a font, a row and a column.
const WIDE: usize = 1;
const PHONETIC: usize = 4;
const RICH: usize = 8;
const ITALIC: usize = 2;
const HIDDEN_ROW: usize = 0x20;
const HIDDEN_COLUMN: usize = 1;
const BOLD_WEIGHT: usize = 600;
/// The format skips this number when it counts fonts.
const SKIPPED_FONT: usize = 4;

/// Each cell's number format, by row and column.
type CellFormats<'a> = HashMap<(usize, usize), &'a NumberFormat>;

#[derive(Default)]
pub struct XlsRecords {
    stream: Vec<u8>,
    /// Where each sheet starts in the stream.
    starts: Vec<usize>,
    /// Each style's number format, and its emphasis.
    styles: Vec<(NumberFormat, Emphasis)>,
    /// The runs of each shared string, or `None` for a plain string.
    shared_runs: Vec<Option<Runs>>,
}

/// Reads a little-endian number of `size` bytes at `offset`.
fn number(bytes: &[u8], offset: usize, size: usize) -> Option<usize> {
    Some(bytes.get(offset..offset + size)?.iter().rev().fold(0, |number, &byte| number << u8::BITS | usize::from(byte)))
}

/// Returns each record's kind and contents, up to the end of the sheet. A record starts with two bytes for its kind
/// and two for its length.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let next = move || {
        let kind = number(stream, 0, 2)?;
        let length = number(stream, 2, 2)?;
        let contents = stream.get(4..4 + length)?;
        stream = &stream[4 + contents.len()..];
        Some((kind, contents))
    };
    std::iter::from_fn(next).take_while(|(kind, _)| *kind != END_OF_SHEET)
}

/// Reads on from a record into those that continue it.
struct RecordReader<'a> {
    rest: &'a [u8],
    continuations: std::vec::IntoIter<&'a [u8]>,
}

impl RecordReader<'_> {
    fn number(&mut self, size: usize) -> Option<usize> {
        let mut number = 0;
        for index in 0..size {
            while self.rest.is_empty() {
                self.rest = self.continuations.next()?;
            }
            let byte = *self.rest.split_off_first()?;
            number |= usize::from(byte) << (index * u8::BITS as usize);
        }
        Some(number)
    }

    /// Reads `count` UTF-16 units. A string that runs into the next record repeats there how wide its letters are.
    fn letters(&mut self, count: usize, mut flags: usize) -> Option<Vec<u16>> {
        let mut letters = Vec::new();
        for _ in 0..count {
            if self.rest.is_empty() {
                flags = self.number(1)?;
            }
            let size = if flags & WIDE == 0 { 1 } else { 2 };
            letters.push(self.number(size)? as u16);
        }
        Some(letters)
    }

    /// Reads the next shared string. Returns `Some(None)` for a plain string, and `None` at the end.
    fn runs(&mut self, fonts: &[Emphasis]) -> Option<Option<Runs>> {
        let count = self.number(2)?;
        let flags = self.number(1)?;
        let run_count = if flags & RICH == 0 { 0 } else { self.number(2)? };
        let phonetic_bytes = if flags & PHONETIC == 0 { 0 } else { self.number(4)? };
        let letters = self.letters(count, flags)?;
        let mut runs = Vec::new();
        let mut start = 0;
        let mut emphasis = None;
        for _ in 0..run_count {
            let end = self.number(2)?.clamp(start, count);
            runs.push((String::from_utf16_lossy(&letters[start..end]), emphasis));
            start = end;
            emphasis = fonts.get(self.number(2)?).copied();
        }
        runs.push((String::from_utf16_lossy(&letters[start..]), emphasis));
        for _ in 0..phonetic_bytes {
            self.number(1)?;
        }
        Some((run_count > 0).then(|| runs.into()))
    }
}

impl XlsRecords {
    /// Returns `None` for a workbook from before Excel 97, or a damaged one.
    pub fn read(bytes: &[u8]) -> Option<XlsRecords> {
        let mut stream = Vec::new();
        let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).ok()?;
        file.open_stream("/Workbook").ok()?.take(bytes.len() as u64).read_to_end(&mut stream).ok()?;
        let mut book = XlsRecords::default();
        let mut fonts = Vec::new();
        let mut codes = HashMap::new();
        for (kind, contents) in records(&stream) {
            let u16_at = |offset| number(contents, offset, 2);
            match kind {
                SHEET => book.starts.push(number(contents, 0, 4)?),
                FONT => {
                    if fonts.len() == SKIPPED_FONT {
                        fonts.push(Emphasis::default());
                    }
                    let flags = u16_at(2)?;
                    let weight = u16_at(6)?;
                    fonts.push(Emphasis { bold: weight >= BOLD_WEIGHT, italic: flags & ITALIC != 0 });
                }
                FORMAT => {
                    let mut text = RecordReader { rest: contents.get(5..)?, continuations: Vec::new().into_iter() };
                    let format_id = u16_at(0)?;
                    let length = u16_at(2)?;
                    let flags = number(contents, 4, 1)?;
                    codes.insert(format_id, String::from_utf16_lossy(&text.letters(length, flags)?));
                }
                STYLE if book.styles.len() <= usize::from(u16::MAX) => {
                    let font_index = u16_at(0)?;
                    let format_id = u16_at(2)?;
                    let code = codes.get(&format_id).map(String::as_str).or(built_in_code(format_id as u32));
                    let emphasis = fonts.get(font_index).copied().unwrap_or_default();
                    book.styles.push((NumberFormat::parse(code.unwrap_or_default()), emphasis));
                }
                _ => {}
            }
        }
        book.shared_runs = shared_runs(&stream, &fonts).unwrap_or_default();
        Some(XlsRecords { stream, ..book })
    }

    /// Returns the formatting of the sheet at this index, and its cells' number formats.
    pub fn sheet(&self, index: usize) -> Option<(Formatting, CellFormats<'_>)> {
        let mut formatting = Formatting::default();
        let mut formats = HashMap::new();
        for (kind, contents) in records(self.stream.get(*self.starts.get(index)?..)?) {
            let u16_at = |offset| number(contents, offset, 2);
            match kind {
                // A row's record starts with its number, and a record of columns with the first and the last.
                ROW if u16_at(12)? & HIDDEN_ROW != 0 => formatting.hidden_rows.push(u16_at(0)?..u16_at(0)? + 1),
                COLUMNS if u16_at(8)? & HIDDEN_COLUMN != 0 => {
                    formatting.hidden_columns.push(u16_at(0)?..u16_at(2)? + 1)
                }
                NUMBERS => {
                    // After the row and the first column, each cell has two bytes for its style and four for its
                    // value.
                    for (cell, column) in contents.get(4..)?.chunks_exact(6).zip(u16_at(2)?..) {
                        formats.insert((u16_at(0)?, column), &self.styles.get(number(cell, 0, 2)?)?.0);
                    }
                }
                _ if kind == STRING_CELL || OTHER_CELLS.contains(&kind) => {
                    let position = (u16_at(0)?, u16_at(2)?);
                    let (format, emphasis) = self.styles.get(u16_at(4)?)?;
                    formats.insert(position, format);
                    if *emphasis != Emphasis::default() {
                        formatting.cell_emphasis.insert(position, *emphasis);
                    }
                    if kind == STRING_CELL
                        && let Some(string_index) = number(contents, 6, 4)
                        && let Some(Some(runs)) = self.shared_runs.get(string_index)
                    {
                        formatting.runs.insert(position, runs.clone());
                    }
                }
                _ => {}
            }
        }
        Some((formatting, formats))
    }
}

fn shared_runs(stream: &[u8], fonts: &[Emphasis]) -> Option<Vec<Option<Runs>>> {
    let mut records = records(stream).skip_while(|(kind, _)| *kind != STRINGS);
    // Two counts stand before the strings.
    let rest = records.next()?.1.get(8..)?;
    let continuations: Vec<&[u8]> =
        records.take_while(|(kind, _)| *kind == CONTINUE).map(|(_, contents)| contents).collect();
    let mut strings = RecordReader { rest, continuations: continuations.into_iter() };
    Some(std::iter::from_fn(|| strings.runs(fonts)).take(limits::TABLE_CELLS).collect())
}
