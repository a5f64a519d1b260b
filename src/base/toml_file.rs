//! Reads typed values from a TOML file. A getter that finds a wrong value reports it and returns `None`, and reading
//! goes on, so that one run finds every problem.

use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::folder::Folder;
use super::hints::{suggest, typo_of};
use super::input::composed;
use super::message::{Message, message};
use super::problem::{Located, Place, Problem, Source};
use super::report::Report;

/// A file of the wrong kind can have a syntax error on each of its lines.
const MAX_SYNTAX_ERRORS: usize = 200;

/// Parses a template, reports top-level keys that are not in `keys`, and hands the top table to `read`. Returns
/// `None` if the file cannot be read or is not valid TOML.
pub fn read<T>(
    folder: &Folder,
    path: &str,
    keys: &[&str],
    report: &Report,
    read: impl FnOnce(&Table) -> T,
) -> Option<T> {
    read_with_any_keys(&report.keep(folder.text(path))?, report, |top| read(&top.with_keys(keys)))
}

/// Parses a text without checking its keys, and hands the top table to `read`. Returns `None` if the text is not
/// valid TOML.
pub fn read_with_any_keys<T>(source: &Arc<Source>, report: &Report, read: impl FnOnce(Table) -> T) -> Option<T> {
    let (table, errors) = DeTable::parse_recoverable(&source.text);
    if errors.is_empty() {
        return Some(read(File { source, report, top_keys: &OnceLock::new() }.top(table.get_ref())));
    }
    // One typo causes several errors, so only the first error of each line is reported.
    let mut reported_lines = Vec::new();
    for error in errors.iter().take(MAX_SYNTAX_ERRORS) {
        let place = source.place(error.span().unwrap_or(0..0));
        let line = place.line();
        if !reported_lines.contains(&line) {
            reported_lines.push(line);
            let hint = syntax_hint(error.message(), source.text.lines().nth(line - 1).unwrap_or(""));
            report.add(Problem::new(message!("bad-toml", "{reason}", reason = error.message()), hint).at(&place));
        }
    }
    None
}

/// Hands `read` as much of a text as parses, and reports no problems.
pub fn salvage<T>(source: &Arc<Source>, read: impl FnOnce(Table) -> T) -> T {
    let (table, _errors) = DeTable::parse_recoverable(&source.text);
    read(File { source, report: &Report::default(), top_keys: &OnceLock::new() }.top(table.get_ref()))
}

/// Guesses the cause of a syntax error from the parser's message and the line's text.
fn syntax_hint(message: &str, line: &str) -> &'static str {
    if line.contains(['“', '”', '„', '‘', '’']) {
        "if your editor curled the quotes, put straight ones (\") around the text"
    } else if line.contains(['\u{a0}', '\u{200b}', '\u{feff}']) {
        "this line has a no-break or invisible space; type its spaces again"
    } else if line.starts_with("{\\rtf") {
        "this file was saved as rich text; save it as plain text"
    } else if line.split(['=', '#']).next().is_some_and(|name| !name.is_ascii() && !name.contains(['"', '\''])) {
        "put a name with accents or other letters in straight quotes, as in [component.\"Münzen\"]"
    } else if message.contains("duplicate") {
        "give each key once"
    } else if line.contains('\\') {
        "a backslash starts an escape; write paths with /"
    } else {
        "write `key = \"text\"` or `key = 1.5`, and close every quote and bracket"
    }
}

/// The context that all tables and values of one file share.
#[derive(Clone, Copy)]
struct File<'a> {
    source: &'a Arc<Source>,
    report: &'a Report,
    /// The keys that the top table may have, once they are known.
    top_keys: &'a OnceLock<Vec<String>>,
}

impl<'a> File<'a> {
    fn top(self, entries: &'a DeTable<'a>) -> Table<'a> {
        Table { file: self, entries, place: self.source.place(0..0), is_top: true, misspelled: Vec::new() }
    }
}

pub struct Table<'a> {
    file: File<'a>,
    entries: &'a DeTable<'a>,
    pub place: Place,
    is_top: bool,
    /// The valid keys for which a typo was reported. They need no second message for being absent.
    misspelled: Vec<String>,
}

impl<'a> Table<'a> {
    /// Reports each key of the table that is not in `keys`.
    pub fn with_keys(mut self, keys: &[&str]) -> Table<'a> {
        for (key, _) in self.entries().into_iter().filter(|(key, _)| !keys.contains(&key.value.as_str())) {
            self.misspelled.extend(typo_of(&key.value, keys).map(String::from));
            let belongs_at_top = self.file.top_keys.get().is_some_and(|top| top.contains(&key.value));
            let hint = if belongs_at_top {
                "move this line to the top of the file; below a [section], it belongs to that section".into()
            } else {
                suggest(&key.value, keys)
            };
            let message = message!("unknown-key", "unknown key `{key}`", key = key.value);
            self.file.report.add(Problem::new(message, hint).at(&key.place));
        }
        if self.is_top {
            self.file.top_keys.get_or_init(|| keys.iter().map(|key| key.to_string()).collect());
        }
        self
    }

    pub fn report(&self) -> &'a Report {
        self.file.report
    }

    /// Returns each key with its value, in the order written.
    pub fn entries(&self) -> Vec<(Located<String>, Value<'a>)> {
        let mut entries: Vec<_> = self.entries.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let place = |span| self.file.source.place(span);
        let entry = |(key, value): (&Spanned<toml::de::DeString>, &'a Spanned<DeValue<'a>>)| {
            (
                Located { value: composed(key.get_ref()), place: place(key.span()) },
                Value { file: self.file, value, place: place(value.span()) },
            )
        };
        entries.into_iter().map(entry).collect()
    }

    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        let value = self.entries.get(key)?;
        Some(Value { file: self.file, value, place: self.file.source.place(value.span()) })
    }

    /// Whether an unknown key was reported that looks like a typo of this one.
    pub fn has_typo_of(&self, key: &str) -> bool {
        self.misspelled.iter().any(|known| known == key)
    }

    /// Returns the value of a required key, or reports that it is missing. `example` shows how to write it.
    pub fn require(&self, key: &str, example: &str) -> Option<Value<'a>> {
        let value = self.get(key);
        if value.is_none() && !self.has_typo_of(key) {
            let problem =
                Problem::new(message!("missing-key", "`{key}` is missing", key), format!("add a line like: {example}"));
            self.file.report.add(problem.at(&self.place));
        }
        value
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum ValueKind {
    Text,
    Number,
    Flag,
    Date,
    List,
    Table,
}

#[derive(Clone)]
pub struct Value<'a> {
    file: File<'a>,
    value: &'a Spanned<DeValue<'a>>,
    pub place: Place,
}

impl<'a> Value<'a> {
    pub fn report(&self) -> &'a Report {
        self.file.report
    }

    /// Reports an error at this value, and always returns `None`.
    pub fn fault<T>(&self, message: Message, hint: impl Into<String>) -> Option<T> {
        self.keep(Err(Problem::new(message, hint)))
    }

    /// Returns the result's value, or else reports its problem at this value.
    pub fn keep<T>(&self, result: Result<T, Problem>) -> Option<T> {
        self.file.report.keep(result.map_err(|problem| problem.at(&self.place)))
    }

    fn wrong_type<T>(&self, wanted: &str, hint: &str) -> Option<T> {
        let message = message!(
            "wrong-type",
            "expected {wanted}, found a TOML {found}",
            wanted,
            found = self.value.get_ref().type_str()
        );
        self.fault(message, hint)
    }

    pub fn kind(&self) -> ValueKind {
        match self.value.get_ref() {
            DeValue::String(_) => ValueKind::Text,
            DeValue::Integer(_) | DeValue::Float(_) => ValueKind::Number,
            DeValue::Boolean(_) => ValueKind::Flag,
            DeValue::Datetime(_) => ValueKind::Date,
            DeValue::Array(_) => ValueKind::List,
            DeValue::Table(_) => ValueKind::Table,
        }
    }

    /// Returns the text without the spaces around it.
    pub fn text(&self) -> Option<String> {
        self.exact_text().map(|text| text.trim().into())
    }

    /// Returns the text with any spaces around it.
    pub fn exact_text(&self) -> Option<String> {
        let text = self.value.get_ref().as_str().map(composed);
        text.or_else(|| self.wrong_type("text", "put it in straight double quotes"))
    }

    /// Parses the text with `parse`, and reports a failure at this value.
    pub fn parsed<T>(&self, parse: impl FnOnce(&str) -> Result<T, Problem>) -> Option<Located<T>> {
        Some(Located { value: self.keep(parse(&self.text()?))?, place: self.place.clone() })
    }

    pub fn flag(&self) -> Option<bool> {
        self.value.get_ref().as_bool().or_else(|| self.wrong_type("true or false", "write it without quotes"))
    }

    /// Returns an integer that lies within `range`.
    pub fn whole<T: Copy + Into<i128> + TryFrom<i128>>(&self, range: RangeInclusive<T>) -> Option<T> {
        let (low, high): (i128, i128) = ((*range.start()).into(), (*range.end()).into());
        let hint = format!("use a whole number from {low} to {high}, without quotes");
        let Some(integer) = self.value.get_ref().as_integer() else { return self.wrong_type("a whole number", &hint) };
        let number = i128::from_str_radix(integer.as_str(), integer.radix()).ok().filter(|n| (low..=high).contains(n));
        number.and_then(|n| T::try_from(n).ok()).or_else(|| {
            let message = message!(
                "number-out-of-range",
                "{number} is outside the limit of {low} to {high}",
                number = integer,
                low,
                high
            );
            self.fault(message, hint)
        })
    }

    pub fn number(&self) -> Option<f64> {
        let digits = match self.value.get_ref() {
            DeValue::Float(float) => float.as_str(),
            DeValue::Integer(integer) if integer.radix() == 10 => integer.as_str(),
            _ => return self.wrong_type("a number", "write it like 0.5, without quotes"),
        };
        let number = digits.parse().ok().filter(|number: &f64| number.is_finite());
        number.or_else(|| self.fault(message!("number-not-finite", "this is not a finite number"), "write it like 0.5"))
    }

    pub fn list(&self) -> Option<Vec<Value<'a>>> {
        let Some(array) = self.value.get_ref().as_array() else {
            return self
                .wrong_type("a list", "put a list in [square brackets], and head each table of a list with [[two]]");
        };
        let item = |value: &'a Spanned<DeValue<'a>>| Value {
            file: self.file,
            value,
            place: self.file.source.place(value.span()),
        };
        Some(array.iter().map(item).collect())
    }

    /// Returns a list whose length lies within `range`. `noun` names its items in the error.
    pub fn list_of(&self, noun: &str, range: RangeInclusive<usize>) -> Option<Vec<Value<'a>>> {
        let list = self.list()?;
        if range.contains(&list.len()) {
            return Some(list);
        }
        let hint = if list.len() < *range.start() { "add more" } else { "remove some" };
        let message = message!(
            "count-out-of-range",
            "the limit is {low} to {high} {noun}, and this project has {count}",
            low = range.start(),
            high = range.end(),
            noun,
            count = list.len()
        );
        // A list that is too long is reported at its first surplus item.
        list.get(*range.end()).unwrap_or(self).fault(message, hint)
    }

    /// Returns a list of 1 to `max_count` values. A single value counts as a list of one.
    pub fn one_or_more(&self, noun: &str, max_count: usize) -> Option<Vec<Value<'a>>> {
        if self.kind() == ValueKind::List { self.list_of(noun, 1..=max_count) } else { Some(vec![self.clone()]) }
    }

    /// Returns a table that may have any keys.
    pub fn table_with_any_keys(&self) -> Option<Table<'a>> {
        self.as_table("write it like { name = \"value\" }")
    }

    /// Returns a table, and reports each of its keys that is not in `keys`.
    pub fn table(&self, keys: &[&str]) -> Option<Table<'a>> {
        Some(self.as_table(&format!("give it the keys {}", keys.join(", ")))?.with_keys(keys))
    }

    fn as_table(&self, hint: &str) -> Option<Table<'a>> {
        let table = |entries| Table {
            file: self.file,
            entries,
            place: self.place.clone(),
            is_top: false,
            misspelled: Vec::new(),
        };
        self.value.get_ref().as_table().map(table).or_else(|| self.wrong_type("a table", hint))
    }
}
