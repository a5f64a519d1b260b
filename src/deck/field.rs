//! The values that a card is drawn from.

use std::fmt;
use std::sync::Arc;

use indexmap::IndexMap;

use crate::base::input::folded;
use crate::base::limits;
use crate::base::message::{Message, message};
use crate::base::problem::Problem;
use crate::base::toml_file::{Value, ValueKind};
use crate::draw::text::RichText;

pub type Record = IndexMap<String, Field>;

/// Spreadsheets show this many digits of a number that has no format.
const SHOWN_DIGITS: usize = 10;
/// Every whole number below this is exact.
const EXACT_INTEGER_LIMIT: f64 = 1e15;
/// Spreadsheets work with this many digits.
const EXACT_DIGITS: usize = 15;
/// What spreadsheets write for true and false in each of our languages.
const TRUE_WORDS: [&str; 6] = ["true", "wahr", "verdadero", "vrai", "waar", "prawda"];
const FALSE_WORDS: [&str; 6] = ["false", "falsch", "falso", "faux", "onwaar", "fałsz"];

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Field {
    #[default]
    Blank,
    Flag(bool),
    /// True or false in a cell's own word, such as `Wahr`.
    Truth {
        value: bool,
        shown: String,
    },
    /// A number. `shown` is how it was typed or formatted, such as `007`.
    Number {
        value: f64,
        shown: String,
    },
    Text(String),
    /// Text whose icons are resolved already.
    Rich(RichText),
    /// A cell's text with its own bold and italic. A `*` in it is no markup.
    Emphasized(RichText),
    List(Arc<[Field]>),
    Record(Arc<Record>),
    /// A cell with an error, which is reported only if something uses the cell.
    Broken {
        shown: String,
        message: Box<Message>,
        hint: &'static str,
    },
}

impl Field {
    pub fn number(value: f64) -> Field {
        let rounded = || format!("{value:.*e}", SHOWN_DIGITS - 1).parse().unwrap_or(value);
        let is_whole = value.fract() == 0.0 && value.abs() < EXACT_INTEGER_LIMIT;
        Field::Number { value, shown: if is_whole { (value as i64).to_string() } else { rounded().to_string() } }
    }

    pub fn whole(value: u64) -> Field {
        Field::Number { value: value as f64, shown: value.to_string() }
    }

    /// Creates true or false, which prints as `shown` unless that is empty.
    pub fn truth(value: bool, shown: &str) -> Field {
        let flag = Field::Flag(value);
        if shown.is_empty() || shown == flag.to_string() { flag } else { Field::Truth { value, shown: shown.into() } }
    }

    /// Creates a text, or a blank if the text is empty.
    pub fn text(text: impl Into<String>) -> Field {
        let text: String = text.into();
        if text.is_empty() { Field::Blank } else { Field::Text(text) }
    }

    /// Returns how many cells a clone of the field counts as. A list counts as one, since clones share its items.
    pub fn cells(&self) -> usize {
        match self {
            Field::Text(text)
            | Field::Number { shown: text, .. }
            | Field::Truth { shown: text, .. }
            | Field::Broken { shown: text, .. } => limits::cells(text),
            _ => 1,
        }
    }

    pub fn list(items: impl IntoIterator<Item = Field>) -> Field {
        Field::List(items.into_iter().collect())
    }

    pub fn record<'a>(entries: impl IntoIterator<Item = (&'a str, Field)>) -> Field {
        Field::Record(Arc::new(entries.into_iter().map(|(name, field)| (name.into(), field)).collect()))
    }

    /// Converts a TOML value. Returns `None` after reporting one that cannot be a field.
    pub fn from_toml(value: &Value) -> Option<Field> {
        Some(match value.kind() {
            ValueKind::Text => Field::text(value.exact_text()?),
            ValueKind::Number => Field::number(value.number()?),
            ValueKind::Flag => Field::Flag(value.flag()?),
            ValueKind::List => Field::List(value.list()?.iter().map(Field::from_toml).collect::<Option<_>>()?),
            ValueKind::Table => {
                let entries = value.table_with_any_keys()?.entries().into_iter();
                let entries = entries.map(|(key, value)| Some((field_name(&key.value), Field::from_toml(&value)?)));
                Field::Record(Arc::new(entries.collect::<Option<_>>()?))
            }
            ValueKind::Date => {
                let message = message!("unexpected-date", "a date cannot be used here");
                return value.fault(message, "put it in straight double quotes");
            }
        })
    }

    pub fn is_blank(&self) -> bool {
        match self {
            Field::Blank => true,
            Field::Text(text) => text.trim().is_empty(),
            Field::List(items) => items.is_empty(),
            _ => false,
        }
    }

    /// Whether the field is blank, or a number whose format hides it.
    pub fn shows_nothing(&self) -> bool {
        self.is_blank() || matches!(self, Field::Number { shown, .. } if shown.is_empty())
    }

    pub fn as_flag(&self) -> Option<bool> {
        if let Field::Flag(value) | Field::Truth { value, .. } = self { Some(*value) } else { None }
    }

    pub fn as_number(&self) -> Option<f64> {
        if let Field::Number { value, .. } = self { Some(*value) } else { None }
    }

    /// Returns the value if it is a whole number.
    pub fn as_whole(&self) -> Option<i64> {
        self.as_number()
            .filter(|value| value.fract() == 0.0 && value.abs() < EXACT_INTEGER_LIMIT)
            .map(|value| value as i64)
    }

    /// Returns a list's items. A blank has none, and any other value is a list of one.
    pub fn items(&self) -> &[Field] {
        match self {
            Field::Blank => &[],
            Field::List(items) => items,
            other => std::slice::from_ref(other),
        }
    }

    /// Returns the problem of a broken cell, and `None` for any other field.
    pub fn fault(&self) -> Option<Problem> {
        if let Field::Broken { message, hint, .. } = self {
            Some(Problem::new(Message::clone(message), *hint))
        } else {
            None
        }
    }

    pub fn rich_text(&self) -> RichText {
        if let Field::Rich(text) | Field::Emphasized(text) = self { text.clone() } else { RichText::of(self) }
    }
}

/// Formats the field as it is printed on a card.
impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let joined =
            |items: &mut dyn Iterator<Item = &Field>| items.map(Field::to_string).collect::<Vec<_>>().join(", ");
        match self {
            Field::Blank => Ok(()),
            Field::Flag(flag) => f.write_str(if *flag { "TRUE" } else { "FALSE" }),
            Field::Number { shown: text, .. }
            | Field::Truth { shown: text, .. }
            | Field::Text(text)
            | Field::Broken { shown: text, .. } => f.write_str(text),
            Field::Rich(text) | Field::Emphasized(text) => text.fmt(f),
            Field::List(items) => f.write_str(&joined(&mut items.iter())),
            Field::Record(entries) => f.write_str(&joined(&mut entries.values())),
        }
    }
}

/// Parses a word like `True` or `FALSCH`.
pub fn truth_word(text: &str) -> Option<bool> {
    let word = text.to_lowercase();
    if TRUE_WORDS.contains(&word.as_str()) {
        Some(true)
    } else if FALSE_WORDS.contains(&word.as_str()) {
        Some(false)
    } else {
        None
    }
}

/// Rounds as a spreadsheet does: a half goes away from zero, also where binary digits fall just short of it.
pub fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    let scaled: f64 = format!("{:.*e}", EXACT_DIGITS - 1, value * scale).parse().unwrap_or(f64::NAN);
    if scaled.abs() < EXACT_INTEGER_LIMIT && scale > 0.0 { scaled.round() / scale } else { value }
}

/// Turns a header into a field's name: `Rules Text` becomes `rules_text`.
pub fn field_name(header: &str) -> String {
    words_joined(header, "_")
}

/// Joins the words of a text in lowercase, with `separator` between them. A text without words is only folded.
pub fn words_joined(text: &str, separator: &str) -> String {
    let text = folded(text);
    let is_gap = |c: char| !c.is_alphanumeric() && !unicode_normalization::char::is_combining_mark(c);
    let words: Vec<&str> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { text } else { words.join(separator) }
}
