//! Records where each header and each key of a TOML text is written.

use std::ops::Range;

use indexmap::IndexSet;
use toml::de::DeTable;
use toml_parser::Source;
use toml_parser::parser::{Event, EventKind, parse_document};

use crate::base::input::composed;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::base::toml_text::toml_key;

/// A line like `[a.b]`, or a pair like `c.d = 1`, also inside `{ }`.
#[derive(Clone)]
pub struct Statement {
    /// The full path, from the top of the file.
    pub path: Vec<String>,
    /// The spans of the path's last parts, which are written in the statement itself.
    pub keys: Vec<Range<usize>>,
    pub span: Range<usize>,
    /// The span of a pair's value. A header has none.
    pub value: Option<Range<usize>>,
    pub is_inline_table: bool,
    /// The index of the header or the inline table that holds a pair. A header or a pair at the top has none.
    pub container: Option<usize>,
}

impl Statement {
    pub fn is_header(&self) -> bool {
        self.value.is_none()
    }

    /// Returns how many parts of the path come from the container.
    pub fn depth(&self) -> usize {
        self.path.len() - self.keys.len()
    }

    /// Returns whether the statement is at this path or below it.
    pub fn lies_in(&self, path: &[&str]) -> bool {
        self.path.len() >= path.len() && self.path.iter().zip(path).all(|(own, other)| own == other)
    }

    pub fn is_at(&self, path: &[&str]) -> bool {
        self.path == path
    }
}

/// A valid TOML text, with an index of its statements.
#[derive(Clone)]
pub struct TomlText {
    pub(super) text: String,
    /// The statements are in the order written.
    pub(super) statements: Vec<Statement>,
}

/// Formats a path as a dotted key, with quotes where they are needed.
pub fn dotted(path: &[impl AsRef<str>]) -> String {
    path.iter().map(|part| toml_key(part.as_ref())).collect::<Vec<_>>().join(".")
}

impl TomlText {
    pub fn parse(text: &str) -> Result<TomlText, Problem> {
        // The project's reader accepts these line ends, but TOML's own grammar does not.
        if text.replace("\r\n", "").contains('\r') {
            let message = message!("odd-line-ends", "this file's lines end in a way that cannot be edited here");
            return Err(Problem::new(message, "save it again in a text editor, with LF or CRLF line ends"));
        }
        if let Err(error) = DeTable::parse(text) {
            let message =
                message!("edit-breaks-toml", "this change cannot be written here: {reason}", reason = error.message());
            return Err(Problem::new(message, "make it in the file's text"));
        }
        let source = Source::new(text);
        let mut events = Vec::new();
        parse_document(&source.lex().into_vec(), &mut events, &mut ());
        let mut reader =
            StatementReader { source, statements: Vec::new(), keys: Vec::new(), open: Vec::new(), array_depth: 0 };
        for event in &events {
            reader.read(event);
        }
        Ok(TomlText { text: text.into(), statements: reader.statements })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns a key's value as it is written.
    pub fn get(&self, path: &[&str]) -> Option<&str> {
        let found = self.statements.iter().find(|statement| statement.is_at(path))?;
        Some(&self.text[found.value.clone()?])
    }

    /// Returns whether a key or a table is written at this path or below it.
    pub fn has(&self, path: &[&str]) -> bool {
        self.statements.iter().any(|statement| statement.lies_in(path))
    }

    /// Returns the names directly inside a table, in the order written.
    pub fn children(&self, table: &[&str]) -> IndexSet<String> {
        let inside = self.statements.iter().filter(|statement| statement.lies_in(table));
        inside.filter_map(|statement| statement.path.get(table.len()).cloned()).collect()
    }

    /// Returns the path of the key whose value starts at this byte.
    pub fn path_at(&self, offset: usize) -> Option<&[String]> {
        let starts_there = |statement: &&Statement| statement.value.as_ref().is_some_and(|value| value.start == offset);
        self.statements.iter().find(starts_there).map(|statement| &statement.path[..])
    }

    /// Returns the path of each key that has this name and is no table.
    pub fn keys_called(&self, name: &str) -> Vec<Vec<String>> {
        let is_plain = |statement: &&Statement| !statement.is_header() && !statement.is_inline_table;
        let named =
            self.statements.iter().filter(is_plain).filter(|pair| pair.path.last().is_some_and(|last| last == name));
        named.map(|pair| pair.path.clone()).collect()
    }

    pub(super) fn line_end(&self) -> &'static str {
        if self.text.contains("\r\n") { "\r\n" } else { "\n" }
    }

    /// Returns whether a statement stands between the braces of an inline table.
    pub(super) fn is_inline(&self, statement: &Statement) -> bool {
        statement.container.is_some_and(|container| !self.statements[container].is_header())
    }

    /// Widens a span to whole lines, with the last line's ending.
    pub(super) fn lines(&self, span: &Range<usize>) -> Range<usize> {
        let start = self.text[..span.start].rfind('\n').map_or(0, |end| end + 1);
        start..self.text[span.end..].find('\n').map_or(self.text.len(), |end| span.end + end + 1)
    }

    /// Returns the start of the comment lines directly above a line. A line like `#:schema` is about the whole file,
    /// so it is left out.
    pub(super) fn start_of_comments(&self, line_start: usize) -> usize {
        let previous_end = self.statements.iter().map(|other| other.span.end).filter(|&end| end <= line_start).max();
        let lines_above: Vec<&str> = match previous_end {
            // The rest of the previous statement's line belongs to that statement.
            Some(end) => self.text[end..line_start].split_inclusive('\n').skip(1).collect(),
            None => self.text[..line_start].split_inclusive('\n').collect(),
        };
        let is_comment = |line: &&str| line.trim_start().starts_with('#') && !line.starts_with("#:");
        let comments_length: usize = lines_above.into_iter().rev().take_while(is_comment).map(str::len).sum();
        line_start - comments_length
    }

    /// Returns the lines of a header and all its pairs. For `None`, returns the lines of the pairs above the first
    /// header.
    pub(super) fn section(&self, header: Option<usize>) -> Option<Range<usize>> {
        let is_in_section = |(index, statement): &(usize, &Statement)| {
            Some(*index) == header || !statement.is_header() && statement.container == header
        };
        let mut spans = self.statements.iter().enumerate().filter(is_in_section).map(|(_, statement)| &statement.span);
        let first = spans.next()?;
        Some(self.lines(&(first.start..spans.next_back().unwrap_or(first).end)))
    }

    /// Returns the index of the last header at or before a statement.
    pub(super) fn header_of(&self, index: usize) -> Option<usize> {
        self.statements[..=index].iter().rposition(Statement::is_header)
    }

    /// Replaces a span and indexes the text again. If the result is no valid TOML, nothing changes.
    pub(super) fn replace(&mut self, span: Range<usize>, text: &str) -> Result<(), Problem> {
        *self = TomlText::parse(&[&self.text[..span.start], text, &self.text[span.end..]].concat())?;
        Ok(())
    }
}

/// Turns the parser's events into statements.
struct StatementReader<'a> {
    source: Source<'a>,
    statements: Vec<Statement>,
    /// The parts of the key that is being read.
    keys: Vec<(String, Range<usize>)>,
    /// The indices of the last header, and of the inline tables that are not yet closed.
    open: Vec<usize>,
    /// How many arrays are open. Nothing inside an array is indexed.
    array_depth: usize,
}

impl StatementReader<'_> {
    fn read(&mut self, event: &Event) {
        let span = event.span().start()..event.span().end();
        match event.kind() {
            EventKind::ArrayOpen => {
                if self.array_depth == 0 {
                    self.add_pair(span, false);
                }
                self.array_depth += 1;
            }
            EventKind::ArrayClose => {
                self.array_depth -= 1;
                self.extend(self.statements.len() - 1, span.end);
            }
            _ if self.array_depth > 0 => {}
            EventKind::SimpleKey => {
                let mut name = String::new();
                if let Some(raw) = self.source.get(event) {
                    raw.decode_key(&mut name, &mut ());
                }
                self.keys.push((composed(&name), span));
            }
            EventKind::StdTableOpen | EventKind::ArrayTableOpen => {
                self.open = vec![self.statements.len()];
                // The path and the keys are filled in at the closing bracket.
                self.statements.push(Statement {
                    path: Vec::new(),
                    keys: Vec::new(),
                    span,
                    value: None,
                    is_inline_table: false,
                    container: None,
                });
            }
            EventKind::StdTableClose | EventKind::ArrayTableClose => {
                let header = &mut self.statements[self.open[0]];
                (header.path, header.keys) = self.keys.drain(..).unzip();
                header.span.end = span.end;
            }
            EventKind::Scalar => self.add_pair(span, false),
            EventKind::InlineTableOpen => {
                self.add_pair(span, true);
                self.open.push(self.statements.len() - 1);
            }
            EventKind::InlineTableClose => {
                let table = self.open.pop().expect("valid TOML closes only what it has opened");
                self.extend(table, span.end);
            }
            _ => {}
        }
    }

    fn add_pair(&mut self, value: Range<usize>, is_inline_table: bool) {
        let container = self.open.last().copied();
        let mut path = container.map(|container| self.statements[container].path.clone()).unwrap_or_default();
        let (names, keys): (Vec<String>, Vec<Range<usize>>) = self.keys.drain(..).unzip();
        path.extend(names);
        let span = keys[0].start..value.end;
        self.statements.push(Statement { path, keys, span, value: Some(value), is_inline_table, container });
    }

    /// Moves the end of a pair, and of its value, to a closing bracket.
    fn extend(&mut self, index: usize, end: usize) {
        let statement = &mut self.statements[index];
        statement.span.end = end;
        if let Some(value) = &mut statement.value {
            value.end = end;
        }
    }
}
