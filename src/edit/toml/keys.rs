//! Sets, removes and renames keys.

use std::ops::Range;

use super::index::{Statement, TomlText, dotted};
use crate::base::problem::Problem;
use crate::base::toml_text::toml_key;

impl TomlText {
    /// Gives a key a value, which is TOML. A new key goes beside its relatives, in the form that they have.
    pub fn set(&mut self, path: &[&str], value: &str) -> Result<(), Problem> {
        if let Some(old) =
            self.statements.iter().find(|statement| statement.is_at(path)).and_then(|old| old.value.clone())
        {
            return self.replace(old, value);
        }
        let (table, container) = (&path[..path.len() - 1], self.container_for(path));
        let depth = container.map_or(0, |container| self.statements[container].path.len());
        let is_inline = container.is_some_and(|container| !self.statements[container].is_header());
        let pairs: Vec<&Statement> =
            self.statements.iter().filter(|pair| !pair.is_header() && pair.container == container).collect();
        let shared = |pair: &Statement| pair.path.iter().zip(path).take_while(|(own, other)| own == *other).count();
        let relative = pairs.into_iter().max_by_key(|pair| shared(pair)).cloned();
        if depth < table.len() && !is_inline && relative.as_ref().is_none_or(|pair| shared(pair) == depth) {
            let line_end = self.line_end();
            let section = format!("[{}]{line_end}{} = {value}{line_end}", dotted(table), toml_key(path[table.len()]));
            return self.add_section(table, &section);
        }
        self.add_pair(container, relative, &format!("{} = {value}", dotted(&path[depth..])))
    }

    /// The deepest header or inline table that a path lies in.
    pub(super) fn container_for(&self, path: &[&str]) -> Option<usize> {
        let holds = |(_, table): &(usize, &Statement)| {
            let is_table = table.is_header() || table.is_inline_table;
            is_table && table.path.len() < path.len() && table.is_at(&path[..table.path.len()])
        };
        self.statements
            .iter()
            .enumerate()
            .filter(holds)
            .max_by_key(|(_, table)| table.path.len())
            .map(|(place, _)| place)
    }

    /// Writes a pair after another one of its container, or as the first.
    pub(super) fn add_pair(
        &mut self,
        container: Option<usize>,
        after: Option<Statement>,
        pair: &str,
    ) -> Result<(), Problem> {
        let (container, line_end) = (container.map(|container| self.statements[container].clone()), self.line_end());
        match (container, after) {
            (Some(table), Some(after)) if table.is_inline_table => {
                self.replace(after.span.end..after.span.end, &format!(", {pair}"))
            }
            (Some(Statement { value: Some(empty), .. }), None) => self.replace(empty, &format!("{{ {pair} }}")),
            (_, Some(after)) | (Some(after), None) => {
                let lines = self.lines(&after.span);
                let indent = self.text[lines.start..after.span.start].trim_start_matches('\u{feff}').to_string();
                self.insert_lines(lines.end, &format!("{indent}{pair}{line_end}"))
            }
            (None, None) => match self.statements.first() {
                Some(first) => {
                    let start = self.start_of_comments(self.lines(&first.span).start);
                    self.insert_lines(start, &format!("{pair}{line_end}{line_end}"))
                }
                None => self.insert_lines(self.text.len(), &format!("{pair}{line_end}")),
            },
        }
    }

    /// `at` is the start of a line, or the end of a text whose last line may not be ended.
    pub(super) fn insert_lines(&mut self, at: usize, lines: &str) -> Result<(), Problem> {
        let is_line_open = at > 0 && !self.text[..at].ends_with('\n');
        self.replace(at..at, &format!("{}{lines}", if is_line_open { self.line_end() } else { "" }))
    }

    /// Writes a table's section ahead of its own children, or else after its nearest relatives.
    pub(super) fn add_section(&mut self, table: &[&str], section: &str) -> Result<(), Problem> {
        if let Some(child) = self.statements.iter().position(|child| child.is_header() && child.lies_in(table)) {
            return self.add_section_before(child, section);
        }
        let last_in = |depth: usize| self.statements.iter().rposition(|other| other.lies_in(&table[..depth]));
        let end = (1..=table.len()).rev().find_map(last_in).and_then(|relative| self.section(self.header_of(relative)));
        let at = end.map_or(self.text.len(), |lines| lines.end);
        let is_spaced = at == 0 || ["\n\n", "\n\r\n"].iter().any(|blank| self.text[..at].ends_with(blank));
        self.insert_lines(at, &format!("{}{section}", if is_spaced { "" } else { self.line_end() }))
    }

    pub(super) fn add_section_before(&mut self, header: usize, section: &str) -> Result<(), Problem> {
        let start = self.start_of_comments(self.lines(&self.statements[header].span).start);
        self.insert_lines(start, &format!("{section}{}", self.line_end()))
    }

    /// Removes a key, or a table with all that is in it. The comments above it stay.
    pub fn remove(&mut self, path: &[&str]) -> Result<(), Problem> {
        self.remove_lines(path, false)
    }

    pub(super) fn remove_lines(&mut self, path: &[&str], with_comments: bool) -> Result<(), Problem> {
        while let Some(place) = self.statements.iter().position(|statement| statement.lies_in(path)) {
            let statement = &self.statements[place];
            let mut span = match self.section(Some(place)).filter(|_| statement.is_header()) {
                Some(section) => section,
                None if self.is_inline(statement) => self.span_in_braces(place),
                None => self.lines(&statement.span),
            };
            if with_comments && !self.is_inline(statement) {
                span.start = self.start_of_comments(span.start);
            }
            if statement.is_header() {
                span = self.with_blank_line(span);
            }
            self.replace(span, "")?;
        }
        Ok(())
    }

    /// A pair in an inline table, with one of its commas.
    fn span_in_braces(&self, place: usize) -> Range<usize> {
        let Statement { span, container, .. } = &self.statements[place];
        let is_sibling = |other: &&Statement| other.container == *container;
        let before = self.statements[..place].iter().rfind(is_sibling);
        let braces = container.and_then(|table| self.statements[table].value.clone()).unwrap_or(span.clone());
        match (before, self.statements[place + 1..].iter().find(is_sibling)) {
            (_, Some(next)) => span.start..next.span.start,
            (Some(before), None) => before.span.end..span.end,
            (None, None) => braces.start + 1..braces.end - 1,
        }
    }

    /// Some lines, with the blank line that set them apart.
    fn with_blank_line(&self, lines: Range<usize>) -> Range<usize> {
        let line_end = self.line_end();
        if self.text[..lines.start].ends_with(&line_end.repeat(2)) {
            lines.start - line_end.len()..lines.end
        } else {
            lines.start..lines.end + if self.text[lines.end..].starts_with(line_end) { line_end.len() } else { 0 }
        }
    }

    /// Gives each value, as it is written, to `change`, with the last part of its key.
    pub fn change_values(&mut self, change: impl Fn(&str, &str) -> String) -> Result<(), Problem> {
        let mut text = self.text.clone();
        for pair in self.statements.iter().rev().filter(|statement| !statement.is_inline_table) {
            if let (Some(key), Some(value)) = (pair.path.last(), pair.value.clone()) {
                text.replace_range(value.clone(), &change(key, &self.text[value]));
            }
        }
        *self = TomlText::parse(&text)?;
        Ok(())
    }

    /// Gives the last part of a path another name, wherever it is written.
    pub fn rename(&mut self, path: &[&str], name: &str) -> Result<(), Problem> {
        let mut text = self.text.clone();
        for statement in self.statements.iter().rev().filter(|statement| statement.lies_in(path)) {
            if let Some(key) = (path.len() - 1).checked_sub(statement.depth()) {
                text.replace_range(statement.keys[key].clone(), &toml_key(name));
            }
        }
        *self = TomlText::parse(&text)?;
        Ok(())
    }
}
