//! Sets, removes and renames keys.

use std::ops::Range;

use super::index::{Statement, TomlText, dotted};
use crate::base::problem::Problem;
use crate::base::toml_text::toml_key;

impl TomlText {
    /// Sets a key to a value, which is TOML text. A new key goes after the pair that shares the most of its path,
    /// in the form that this pair has.
    pub fn set(&mut self, path: &[&str], value: &str) -> Result<(), Problem> {
        let existing = self.statements.iter().find(|statement| statement.is_at(path));
        if let Some(old_value) = existing.and_then(|statement| statement.value.clone()) {
            return self.replace(old_value, value);
        }
        let table = &path[..path.len() - 1];
        let container = self.container_for(path);
        let depth = container.map_or(0, |container| self.statements[container].path.len());
        let is_inline = container.is_some_and(|container| !self.statements[container].is_header());
        let shared_parts =
            |pair: &Statement| pair.path.iter().zip(path).take_while(|(own, other)| own == *other).count();
        let pairs = self.statements.iter().filter(|pair| !pair.is_header() && pair.container == container);
        let closest = pairs.max_by_key(|pair| shared_parts(pair)).cloned();
        // A missing table gets a header, unless it lies in braces or dotted keys already lead toward it.
        let needs_header =
            depth < table.len() && !is_inline && closest.as_ref().is_none_or(|pair| shared_parts(pair) == depth);
        if needs_header {
            let line_end = self.line_end();
            let section = format!("[{}]{line_end}{} = {value}{line_end}", dotted(table), toml_key(path[table.len()]));
            return self.add_section(table, &section);
        }
        self.add_pair(container, closest, &format!("{} = {value}", dotted(&path[depth..])))
    }

    /// Returns the index of the deepest header or inline table that a path lies in.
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
            .map(|(index, _)| index)
    }

    /// Writes a pair after the pair `after`. Without one, it becomes the first pair of its container.
    pub(super) fn add_pair(
        &mut self,
        container: Option<usize>,
        after: Option<Statement>,
        pair: &str,
    ) -> Result<(), Problem> {
        let container = container.map(|container| self.statements[container].clone());
        let line_end = self.line_end();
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

    /// Inserts whole lines. `at` is the start of a line, or the end of the text, whose last line may lack its ending.
    pub(super) fn insert_lines(&mut self, at: usize, lines: &str) -> Result<(), Problem> {
        let is_line_open = at > 0 && !self.text[..at].ends_with('\n');
        self.replace(at..at, &format!("{}{lines}", if is_line_open { self.line_end() } else { "" }))
    }

    /// Writes a table's section ahead of its own children, or else after the section that shares the most of its path.
    pub(super) fn add_section(&mut self, table: &[&str], section: &str) -> Result<(), Problem> {
        if let Some(child) = self.statements.iter().position(|child| child.is_header() && child.lies_in(table)) {
            return self.add_section_before(child, section);
        }
        let last_in = |depth: usize| self.statements.iter().rposition(|other| other.lies_in(&table[..depth]));
        let closest = (1..=table.len()).rev().find_map(last_in);
        let closest_section = closest.and_then(|index| self.section(self.header_of(index)));
        let at = closest_section.map_or(self.text.len(), |lines| lines.end);
        let is_spaced = at == 0 || ["\n\n", "\n\r\n"].iter().any(|blank| self.text[..at].ends_with(blank));
        self.insert_lines(at, &format!("{}{section}", if is_spaced { "" } else { self.line_end() }))
    }

    /// Writes a section above a header and that header's comments.
    pub(super) fn add_section_before(&mut self, header: usize, section: &str) -> Result<(), Problem> {
        let start = self.start_of_comments(self.lines(&self.statements[header].span).start);
        self.insert_lines(start, &format!("{section}{}", self.line_end()))
    }

    /// Removes a key, or a table with all that is in it. The comments above it stay.
    pub fn remove(&mut self, path: &[&str]) -> Result<(), Problem> {
        self.remove_lines(path, false)
    }

    pub(super) fn remove_lines(&mut self, path: &[&str], with_comments: bool) -> Result<(), Problem> {
        while let Some(index) = self.statements.iter().position(|statement| statement.lies_in(path)) {
            let statement = &self.statements[index];
            let mut span = match self.section(Some(index)) {
                Some(section) if statement.is_header() => section,
                _ if self.is_inline(statement) => self.span_in_braces(index),
                _ => self.lines(&statement.span),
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

    /// Returns the span of a pair in an inline table, with one of its commas.
    fn span_in_braces(&self, index: usize) -> Range<usize> {
        let Statement { span, container, .. } = &self.statements[index];
        let is_sibling = |other: &&Statement| other.container == *container;
        let before = self.statements[..index].iter().rfind(is_sibling);
        let braces = container.and_then(|table| self.statements[table].value.clone()).unwrap_or(span.clone());
        match (before, self.statements[index + 1..].iter().find(is_sibling)) {
            (_, Some(next)) => span.start..next.span.start,
            (Some(before), None) => before.span.end..span.end,
            (None, None) => braces.start + 1..braces.end - 1,
        }
    }

    /// Widens a span of lines by the blank line above it, or else by the one below it.
    fn with_blank_line(&self, lines: Range<usize>) -> Range<usize> {
        let line_end = self.line_end();
        if self.text[..lines.start].ends_with(&line_end.repeat(2)) {
            lines.start - line_end.len()..lines.end
        } else if self.text[lines.end..].starts_with(line_end) {
            lines.start..lines.end + line_end.len()
        } else {
            lines
        }
    }

    /// Replaces each value by what `change` returns for the last part of its key and its TOML text.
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
