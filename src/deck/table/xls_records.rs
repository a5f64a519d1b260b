//! What calamine does not tell of an xls workbook: number formats, hidden cells and emphasis.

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
const OTHER_CELLS: [usize; 5] = [0x06, 0x203, 0x204, 0x205, 0x27e];

/// Bits in the flags of a string, a font, a row and a column.
const WIDE: usize = 1;
const PHONETIC: usize = 4;
const RICH: usize = 8;
const ITALIC: usize = 2;
const HIDDEN_ROW: usize = 0x20;
const HIDDEN_COLUMN: usize = 1;
const BOLD_WEIGHT: usize = 600;
/// No font has this number.
const SKIPPED_FONT: usize = 4;

/// By row and column.
type CellFormats<'a> = HashMap<(usize, usize), &'a NumberFormat>;

#[derive(Default)]
pub struct XlsRecords {
    stream: Vec<u8>,
    /// Where each sheet starts in the stream.
    starts: Vec<usize>,
    /// Each style's number format, and its emphasis.
    styles: Vec<(NumberFormat, Emphasis)>,
    shared_runs: Vec<Option<Runs>>,
}

/// The number in so many bytes, the lowest first.
fn number(bytes: &[u8], at: usize, size: usize) -> Option<usize> {
    Some(bytes.get(at..at + size)?.iter().rev().fold(0, |number, &byte| number << u8::BITS | usize::from(byte)))
}

/// Each record's kind and contents, up to the end of the sheet.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let next = move || {
        let (kind, contents) = (number(stream, 0, 2)?, stream.get(4..4 + number(stream, 2, 2)?)?);
        stream = &stream[4 + contents.len()..];
        Some((kind, contents))
    };
    std::iter::from_fn(next).take_while(|(kind, _)| *kind != END_OF_SHEET)
}

/// Reads on from a record into those that continue it.
struct Continued<'a> {
    rest: &'a [u8],
    later: std::vec::IntoIter<&'a [u8]>,
}

impl Continued<'_> {
    fn number(&mut self, size: usize) -> Option<usize> {
        (0..size).try_fold(0, |number, place| {
            while self.rest.is_empty() {
                self.rest = self.later.next()?;
            }
            Some(number | usize::from(*self.rest.split_off_first()?) << (place * u8::BITS as usize))
        })
    }

    /// A string that runs into the next record says there again how wide its letters are.
    fn letters(&mut self, count: usize, mut flags: usize) -> Option<Vec<u16>> {
        let letter = |_| {
            if self.rest.is_empty() {
                flags = self.number(1)?;
            }
            self.number(1 + (flags & WIDE)).map(|letter| letter as u16)
        };
        (0..count).map(letter).collect()
    }

    /// The next shared string's runs, which a plain string has none of. Returns `None` at the end.
    fn runs(&mut self, fonts: &[Emphasis]) -> Option<Option<Runs>> {
        let (count, flags) = (self.number(2)?, self.number(1)?);
        let changes = if flags & RICH == 0 { 0 } else { self.number(2)? };
        let phonetic_bytes = if flags & PHONETIC == 0 { 0 } else { self.number(4)? };
        let letters = self.letters(count, flags)?;
        let (mut runs, mut start, mut emphasis) = (Vec::new(), 0, None);
        for _ in 0..changes {
            let end = self.number(2)?.clamp(start, count);
            runs.push((String::from_utf16_lossy(&letters[start..end]), emphasis));
            (start, emphasis) = (end, fonts.get(self.number(2)?).copied());
        }
        runs.push((String::from_utf16_lossy(&letters[start..]), emphasis));
        (0..phonetic_bytes).try_for_each(|_| self.number(1).map(drop))?;
        Some((changes > 0).then(|| runs.into()))
    }
}

impl XlsRecords {
    /// Returns `None` for a workbook from before Excel 97, or a damaged one.
    pub fn read(bytes: &[u8]) -> Option<XlsRecords> {
        let mut stream = Vec::new();
        let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).ok()?;
        file.open_stream("/Workbook").ok()?.take(bytes.len() as u64).read_to_end(&mut stream).ok()?;
        let (mut book, mut fonts, mut codes) = (XlsRecords::default(), Vec::new(), HashMap::new());
        for (kind, contents) in records(&stream) {
            let word = |at| number(contents, at, 2);
            match kind {
                SHEET => book.starts.push(number(contents, 0, 4)?),
                FONT => {
                    fonts.extend((fonts.len() == SKIPPED_FONT).then(Emphasis::default));
                    fonts.push(Emphasis { bold: word(6)? >= BOLD_WEIGHT, italic: word(2)? & ITALIC != 0 });
                }
                FORMAT => {
                    let mut text = Continued { rest: contents.get(5..)?, later: Vec::new().into_iter() };
                    codes.insert(word(0)?, String::from_utf16_lossy(&text.letters(word(2)?, number(contents, 4, 1)?)?));
                }
                STYLE if book.styles.len() <= usize::from(u16::MAX) => {
                    let code = codes.get(&word(2)?).map(String::as_str).or(built_in_code(word(2)? as u32));
                    let emphasis = fonts.get(word(0)?).copied().unwrap_or_default();
                    book.styles.push((NumberFormat::parse(code.unwrap_or_default()), emphasis));
                }
                _ => {}
            }
        }
        book.shared_runs = shared_runs(&stream, &fonts).unwrap_or_default();
        Some(XlsRecords { stream, ..book })
    }

    /// The formatting of the sheet in this place, and its cells' number formats.
    pub fn sheet(&self, place: usize) -> Option<(Formatting, CellFormats<'_>)> {
        let (mut formatting, mut formats) = (Formatting::default(), HashMap::new());
        for (kind, contents) in records(self.stream.get(*self.starts.get(place)?..)?) {
            let word = |at| number(contents, at, 2);
            match kind {
                ROW if word(12)? & HIDDEN_ROW != 0 => formatting.hidden_rows.push(word(0)?..word(0)? + 1),
                COLUMNS if word(8)? & HIDDEN_COLUMN != 0 => formatting.hidden_columns.push(word(0)?..word(2)? + 1),
                NUMBERS => {
                    // Each has two bytes for its style, and four for its value.
                    for (cell, column) in contents.get(4..)?.chunks_exact(6).zip(word(2)?..) {
                        formats.insert((word(0)?, column), &self.styles.get(number(cell, 0, 2)?)?.0);
                    }
                }
                _ if kind == STRING_CELL || OTHER_CELLS.contains(&kind) => {
                    let (position, (format, emphasis)) = ((word(0)?, word(2)?), self.styles.get(word(4)?)?);
                    formats.insert(position, format);
                    formatting
                        .cell_emphasis
                        .extend((*emphasis != Emphasis::default()).then_some((position, *emphasis)));
                    let string = number(contents, 6, 4).filter(|_| kind == STRING_CELL);
                    formatting.runs.extend(string.and_then(|at| Some((position, self.shared_runs.get(at)?.clone()?))));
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
    let later: Vec<&[u8]> = records.take_while(|(kind, _)| *kind == CONTINUE).map(|(_, contents)| contents).collect();
    let mut strings = Continued { rest, later: later.into_iter() };
    Some(std::iter::from_fn(|| strings.runs(fonts)).take(limits::TABLE_CELLS).collect())
}
