//! Finds the header and the cells in a CSV file, however a spreadsheet saved it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Column, HEADER};
use crate::base::hints::slip_for;
use crate::base::input::folded;
use crate::base::problem::{Place, Problem, Source};
use crate::base::report::Report;

const REQUIRED: [Column; 2] = [Column::Shape, Column::Number];

pub struct Row {
    /// As a spreadsheet numbers it.
    pub number: usize,
    pub place: Place,
    /// For each [`Column`], its position in the file and its text.
    cells: Vec<Option<(usize, String)>>,
}

impl Row {
    /// The cell's text; empty if the table has no such column.
    pub fn text(&self, column: Column) -> &str {
        self.cells[column as usize].as_ref().map_or("", |(_, text)| text)
    }

    /// Points a problem at one cell.
    pub fn locate(&self, column: Column, problem: Problem) -> Problem {
        let name = match &self.cells[column as usize] {
            Some((position, _)) => format!("{} ({})", letters(*position), column.name()),
            None => format!("`{}`", column.name()),
        };
        let place =
            if self.text(column).is_empty() { self.place.clone() } else { self.place.narrowed(self.text(column)) };
        problem.within(format!("row {}, column {name}", self.number)).at(&place)
    }
}

fn letters(position: usize) -> String {
    let last = char::from(b'A' + (position % 26) as u8);
    if position < 26 { last.into() } else { format!("{}{last}", letters(position / 26 - 1)) }
}

/// A whole number, also as a spreadsheet may spell it: `3.0`, `3,00`, `+3`, `3.00E+00`.
pub fn whole(text: &str, range: RangeInclusive<i64>) -> Result<i64, Problem> {
    let digits = match text.split_once(['.', ',']) {
        // With three zeros, `1.000` may be a thousand.
        Some((digits, zeros)) if zeros.len() != 3 && zeros.bytes().all(|byte| byte == b'0') => digits,
        _ => text,
    };
    let digits = digits.replace(['−', '–'], "-");
    let scientific = || {
        digits
            .parse()
            .ok()
            .filter(|number: &f64| digits.contains(['e', 'E']) && number.fract() == 0.0)
            .map(|number| number as i64)
    };
    digits.parse().ok().or_else(scientific).filter(|number| range.contains(number)).ok_or_else(|| {
        let found = if text.is_empty() { "this cell is empty".into() } else { format!("`{text}` does not fit here") };
        Problem::new(found, format!("write a whole number from {} to {}", range.start(), range.end()))
    })
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
pub fn guarded(text: &str) -> String {
    if needs_guard(text) { format!("'{text}") } else { text.into() }
}

fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@'])
}

fn cleaned(cell: &str) -> String {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
    cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell).into()
}

struct Record {
    number: usize,
    span: std::ops::Range<usize>,
    cells: Vec<String>,
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = Record> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut record, mut number, mut end) = (csv::StringRecord::new(), 0, 0);
    std::iter::from_fn(move || {
        reader.read_record(&mut record).ok().filter(|&more| more)?;
        // The reader passes over empty lines, which a spreadsheet counts as rows.
        let skipped = text[end..].bytes().take_while(|&byte| byte == b'\n').count();
        let start = end + skipped;
        (number, end) = (number + skipped + 1, reader.position().byte() as usize);
        Some(Record { number, span: start..end, cells: record.iter().map(cleaned).collect() })
    })
}

fn heading(cell: &str) -> String {
    folded(&cell.replace(['_', '-', '"'], " ")).replace("colour", "color")
}

fn is_header(record: &Record) -> bool {
    REQUIRED.iter().all(|column| record.cells.iter().any(|cell| heading(cell) == column.name()))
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

/// The rows below the header. `None` means that `report` has the reason.
pub fn rows(source: &Arc<Source>, report: &Report) -> Option<Vec<Row>> {
    let found = b",;\t|".iter().find_map(|&separator| {
        let header = records(&source.text, separator).take(100).find(is_header)?;
        Some((separator, header))
    });
    let (separator, header) = report.keep(found.ok_or_else(|| no_header(source)))?;
    let source = Source::new(&source.name, unpadded(&source.text, separator));
    let positions = columns(&header, &source.place(header.span.clone()), report);
    let mut rows = Vec::new();
    for record in records(&source.text, separator).filter(|record| record.number > header.number) {
        let place = source.place(record.span.clone());
        let cells: Vec<_> = positions
            .iter()
            .map(|position| position.map(|at| (at, record.cells.get(at).cloned().unwrap_or_default())))
            .collect();
        let fault = |message: &str, hint: &str| {
            report.add(Problem::new(message, hint).within(format!("row {}", record.number)).at(&place))
        };
        let swallows_rows = |cell: &String| {
            cell.lines().skip(1).any(|line| line.matches(char::from(separator)).count() + 1 >= header.cells.len())
        };
        if record.cells.iter().any(swallows_rows) {
            fault("a quote is not closed, so this cell runs on into the next rows", "add the closing \"");
        } else if record.cells.iter().skip(header.cells.len()).any(|cell| !cell.is_empty()) {
            fault("this row has more cells than the header", "put quotes around text that contains the separator");
        } else if !is_header(&record) && cells.iter().flatten().any(|(_, text)| !text.is_empty()) {
            rows.push(Row { number: record.number, place, cells });
        }
    }
    if rows.is_empty() && !report.has_errors() {
        report
            .add(Problem::new("this table has no cards", "add a row below the header").at(&source.place(header.span)));
    }
    Some(rows)
}

fn no_header(source: &Source) -> Problem {
    if source.text.starts_with("PK\u{3}") || source.text.starts_with("ÐÏ") {
        return Problem::new(format!("{} is a workbook, not a CSV file", source.name), "save it as \"CSV UTF-8\"");
    }
    let message = format!("{} has no header row with the columns `shape` and `number`", source.name);
    Problem::new(message, "start from the table that `smackshapes cards --format csv` prints")
}

/// Where each [`Column`] stands. Other columns are the designer's own, and are passed over.
fn columns(header: &Record, place: &Place, report: &Report) -> Vec<Option<usize>> {
    let headings: Vec<String> = header.cells.iter().map(|cell| heading(cell)).collect();
    let positions: Vec<Option<usize>> =
        HEADER.iter().map(|name| headings.iter().position(|heading| heading == name)).collect();
    let absent: Vec<&str> =
        HEADER.iter().zip(&positions).filter(|(_, position)| position.is_none()).map(|(name, _)| *name).collect();
    for (position, (heading, cell)) in headings.iter().zip(&header.cells).enumerate() {
        let problem = if HEADER.contains(&heading.as_str()) && !positions.contains(&Some(position)) {
            Problem::new(format!("there are two `{heading}` columns"), "remove or rename one")
        } else if let Some(meant) = slip_for(heading, &absent).filter(|_| !HEADER.contains(&heading.as_str())) {
            Problem::new(
                format!("unknown column `{cell}`"),
                format!("did you mean `{meant}`? If not, give it a less similar name"),
            )
        } else {
            continue;
        };
        report.add(
            problem.within(format!("row {}, column {}", header.number, letters(position))).at(&place.narrowed(cell)),
        );
    }
    positions
}
