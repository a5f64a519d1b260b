//! Takes a table out of a text, and puts it in at another place.

use indexmap::IndexMap;

use super::index::{Statement, TomlText, dotted};
use crate::base::problem::Problem;
use crate::base::toml_text::toml_key;

/// A table without its name, ready to be inserted at any path.
#[derive(Clone, Default)]
pub struct Fragment {
    /// The comment lines that stood above the table and above its members.
    comments: String,
    members: Members,
    /// The original text, if the whole table was written under headers of its own. Otherwise this is empty.
    sections: Vec<Section>,
}

/// The text of a header and its pairs, split around the header's path so that the path can be replaced.
#[derive(Clone)]
struct Section {
    before_path: String,
    /// The header's path below the fragment's own table.
    inner_path: Vec<String>,
    after_path: String,
}

#[derive(Clone, Default)]
struct Members(IndexMap<String, Member>);

#[derive(Clone)]
enum Member {
    /// A value as TOML text.
    Value(String),
    Table(Members),
}

impl Members {
    /// Adds a value at a path, or for `None` a table that may stay empty.
    fn add(&mut self, path: &[String], value: Option<&str>) {
        let Some((name, rest)) = path.split_first() else { return };
        if let (Some(value), []) = (value, rest) {
            self.0.insert(name.clone(), Member::Value(value.into()));
        } else if let Member::Table(inner) = self.0.entry(name.clone()).or_insert(Member::Table(Members::default())) {
            inner.add(rest, value);
        }
    }

    fn pairs(&self) -> Vec<String> {
        let pair = |(name, member): (&String, &Member)| match member {
            Member::Value(value) => format!("{} = {value}", toml_key(name)),
            Member::Table(inner) => format!("{} = {}", toml_key(name), inner.inline()),
        };
        self.0.iter().map(pair).collect()
    }

    fn inline(&self) -> String {
        if self.0.is_empty() { "{}".into() } else { format!("{{ {} }}", self.pairs().join(", ")) }
    }
}

impl Fragment {
    /// Makes a new table from its keys and their values in TOML.
    pub fn of(pairs: &[(&str, String)]) -> Fragment {
        let members = pairs.iter().map(|(key, value)| (key.to_string(), Member::Value(value.clone())));
        Fragment { members: Members(members.collect()), ..Fragment::default() }
    }

    /// Formats the table under headers, at this path.
    fn as_sections(&self, path: &[&str], line_end: &str) -> String {
        if self.sections.is_empty() {
            let pairs: String = self.members.pairs().into_iter().map(|pair| pair + line_end).collect();
            return format!("{}[{}]{line_end}{pairs}", self.comments, dotted(path));
        }
        let section = |Section { before_path, inner_path, after_path }: &Section| {
            let whole: Vec<&str> = path.iter().copied().chain(inner_path.iter().map(String::as_str)).collect();
            format!("{before_path}{}{}{line_end}", dotted(&whole), after_path.trim_end_matches(['\r', '\n']))
        };
        self.sections.iter().map(section).collect::<Vec<_>>().join(line_end)
    }
}

impl TomlText {
    /// Returns a copy of a table, without the comments above it.
    pub fn copy(&self, path: &[&str]) -> Fragment {
        self.fragment(path, false)
    }

    /// Removes a table and returns it, with the comments that belong to it.
    pub fn take(&mut self, path: &[&str]) -> Result<Fragment, Problem> {
        let fragment = self.fragment(path, true);
        self.remove_lines(path, true)?;
        Ok(fragment)
    }

    fn fragment(&self, path: &[&str], with_comments: bool) -> Fragment {
        let mut fragment = Fragment::default();
        let mut is_all_sections = true;
        for (index, statement) in self.statements.iter().enumerate().filter(|(_, statement)| statement.lies_in(path)) {
            let value = match &statement.value {
                Some(span) if !statement.is_inline_table => Some(&self.text[span.clone()]),
                _ => None,
            };
            fragment.members.add(&statement.path[path.len()..], value);
            let line = self.lines(&statement.span).start;
            let has_comments = with_comments && !self.is_inline(statement);
            let start = if has_comments { self.start_of_comments(line) } else { line };
            if has_comments {
                fragment.comments += &self.text[start..line];
            }
            match self.section(Some(index)) {
                Some(lines) if statement.is_header() => {
                    let keys = &statement.keys;
                    fragment.sections.push(Section {
                        before_path: self.text[start..keys[0].start].into(),
                        inner_path: statement.path[path.len()..].into(),
                        after_path: self.text[keys[keys.len() - 1].end..lines.end].into(),
                    });
                }
                _ => is_all_sections &= statement.depth() >= path.len() && !statement.is_at(path),
            }
        }
        if !is_all_sections {
            fragment.sections.clear();
        }
        fragment
    }

    /// Writes a table ahead of the sibling `before`, or else as the last child of its parent.
    /// The table takes the form that this place needs, since a table in braces always comes before one under a header.
    pub fn insert(&mut self, path: &[&str], fragment: &Fragment, before: Option<&str>) -> Result<(), Problem> {
        self.insert_table(path, fragment, before)?;
        // Braces have no room for comments, so those go above the line.
        let mut outer =
            self.statements.iter().find(|statement| statement.lies_in(path)).filter(|own| self.is_inline(own));
        while let Some(inner) = outer.filter(|statement| self.is_inline(statement)) {
            outer = inner.container.map(|container| &self.statements[container]);
        }
        match outer.map(|statement| self.lines(&statement.span).start) {
            Some(line) if !fragment.comments.is_empty() => self.insert_lines(line, &fragment.comments),
            _ => Ok(()),
        }
    }

    fn insert_table(&mut self, path: &[&str], fragment: &Fragment, before: Option<&str>) -> Result<(), Problem> {
        let parent = &path[..path.len() - 1];
        let line_end = self.line_end();
        let sibling = before.map(|name| [parent, &[name]].concat());
        let next = sibling.and_then(|sibling| self.statements.iter().position(|other| other.lies_in(&sibling)));
        let pair = |depth: usize| format!("{} = {}", dotted(&path[depth..]), fragment.members.inline());
        if let Some(index) = next {
            let next = &self.statements[index];
            return if next.is_header() {
                self.add_section_before(index, &fragment.as_sections(path, line_end))
            } else if self.is_inline(next) {
                self.replace(next.span.start..next.span.start, &format!("{}, ", pair(next.depth())))
            } else {
                let start = self.start_of_comments(self.lines(&next.span).start);
                self.insert_lines(start, &format!("{}{}{line_end}", fragment.comments, pair(next.depth())))
            };
        }
        match self.container_for(path).filter(|&table| self.statements[table].is_inline_table) {
            Some(table) => {
                let last: Option<Statement> =
                    self.statements.iter().rfind(|pair| pair.container == Some(table)).cloned();
                self.add_pair(Some(table), last, &pair(self.statements[table].path.len()))
            }
            None => self.add_section(path, &fragment.as_sections(path, line_end)),
        }
    }

    /// Moves a key or a table of the file's top into another table, which must have a header already.
    pub fn move_into(&mut self, key: &str, table: &[&str]) -> Result<(), Problem> {
        let is_its_header = |statement: &&Statement| statement.is_header() && statement.lies_in(&[key]);
        let mut text = self.text.clone();
        for header in self.statements.iter().rev().filter(is_its_header) {
            text.insert_str(header.keys[0].start, &format!("{}.", dotted(table)));
        }
        *self = TomlText::parse(&text)?;
        if let Some(value) = self.get(&[key]).map(String::from) {
            self.remove(&[key])?;
            self.set(&[table, &[key]].concat(), &value)?;
        }
        Ok(())
    }

    /// Writes an empty table above all others.
    pub fn add_first_table(&mut self, path: &[&str]) -> Result<(), Problem> {
        let section = format!("[{}]{}", dotted(path), self.line_end());
        match self.statements.iter().position(Statement::is_header) {
            Some(first) => self.add_section_before(first, &section),
            None => self.add_section(path, &section),
        }
    }
}
