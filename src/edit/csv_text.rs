//! Edits a CSV file cell by cell. Whatever is not changed keeps its bytes.

use crate::deck::table::{SEPARATORS, escape_formula};

const DEFAULT_SEPARATOR: char = ',';
/// A longer ending comes before those that it starts with.
const LINE_ENDINGS: [&str; 4] = ["\r\r\n", "\r\n", "\r", "\n"];

struct Line {
    /// Each cell as it is written, with its quotes and padding.
    cells: Vec<String>,
    ending: String,
}

/// A CSV file's text. Rows are numbered as the table's reader numbers them: from 1, counting the empty ones.
pub struct CsvText {
    lines: Vec<Line>,
    separator: char,
}

impl CsvText {
    pub fn parse(text: &str, separator: char) -> CsvText {
        let mut lines = Vec::new();
        let mut cells = Vec::new();
        let mut start = 0;
        let mut is_in_quotes = false;
        let mut has_just_closed = false;
        for (at, character) in text.char_indices() {
            // This skips the rest of a line ending of several characters.
            if at < start {
                continue;
            }
            // A quote opens at the start of a cell, or right after a closing quote, where the two stand for one.
            let may_open = has_just_closed || text[start..at].trim().is_empty();
            has_just_closed = character == '"' && is_in_quotes;
            if character == '"' && (is_in_quotes || may_open) {
                is_in_quotes = !is_in_quotes;
            } else if !is_in_quotes && character == separator {
                cells.push(text[start..at].to_string());
                start = at + character.len_utf8();
            } else if !is_in_quotes
                && let Some(ending) = LINE_ENDINGS.into_iter().find(|ending| text[at..].starts_with(ending))
            {
                cells.push(text[start..at].to_string());
                lines.push(Line { cells: std::mem::take(&mut cells), ending: ending.into() });
                start = at + ending.len();
            }
        }
        if start < text.len() || !cells.is_empty() {
            cells.push(text[start..].to_string());
            lines.push(Line { cells, ending: String::new() });
        }
        CsvText { lines, separator }
    }

    pub fn text(&self) -> String {
        self.lines.iter().map(|line| line.cells.join(&self.separator.to_string()) + &line.ending).collect()
    }

    /// Returns whether the table has a single column. Such a table is read with a control character as its separator.
    fn is_one_column(&self) -> bool {
        self.separator.is_control() && self.separator != '\t'
    }

    fn quoted(&self, text: &str) -> String {
        let is_separator =
            |c: char| c == self.separator || self.is_one_column() && SEPARATORS.map(char::from).contains(&c);
        let needs_quotes = text.contains(|c: char| is_separator(c) || matches!(c, '"' | '\n' | '\r'));
        if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text.into() }
    }

    /// Returns the number of cells in a row.
    pub fn width(&self, number: usize) -> usize {
        self.lines[number - 1].cells.len()
    }

    pub fn set(&mut self, number: usize, column: usize, text: &str) {
        let written = self.quoted(&escape_formula(text.trim()));
        let cells = &mut self.lines[number - 1].cells;
        cells.resize(cells.len().max(column + 1), String::new());
        // Some programs quote every cell.
        let was_quoted = cells[column].trim_start().starts_with('"');
        cells[column] = if was_quoted && !written.starts_with('"') { format!("\"{written}\"") } else { written };
    }

    /// Adds a row below the row `after`. It has `width` empty cells, or for `None` is a copy of that row.
    pub fn insert_row(&mut self, after: usize, width: Option<usize>) {
        let first_ending = self.lines.iter().map(|line| line.ending.clone()).find(|ending| !ending.is_empty());
        let above = &mut self.lines[after - 1];
        let cells = width.map_or_else(|| above.cells.clone(), |width| vec![String::new(); width]);
        let ending = std::mem::replace(&mut above.ending, first_ending.unwrap_or("\n".into()));
        self.lines.insert(after, Line { cells, ending });
    }

    pub fn remove_row(&mut self, number: usize) {
        self.lines.remove(number - 1);
    }

    /// Adds an empty column to these rows, the first of which is the header. Returns its position.
    pub fn add_column(&mut self, numbers: &[usize]) -> usize {
        if self.is_one_column() {
            self.separator = DEFAULT_SEPARATOR;
            for number in numbers {
                let cell = &self.lines[number - 1].cells[0];
                if !cell.trim_start().starts_with('"') {
                    self.lines[number - 1].cells[0] = self.quoted(cell);
                }
            }
        }
        let position = numbers.iter().map(|&number| self.width(number)).max().unwrap_or(0);
        for number in numbers {
            self.lines[number - 1].cells.resize(position + 1, String::new());
        }
        position
    }

    pub fn remove_column(&mut self, numbers: &[usize], position: usize) {
        for &number in numbers {
            if position < self.width(number) {
                self.lines[number - 1].cells.remove(position);
            }
        }
    }
}
