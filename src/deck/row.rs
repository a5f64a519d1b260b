//! One card's data, wherever it came from.

use std::collections::HashMap;

use super::field::{Field, Record};
use crate::base::hints::suggest;
use crate::base::input::folded;
use crate::base::message::message;
use crate::base::problem::{Place, Problem};

/// The fields that name a row's component and its table.
pub const COMPONENT: &str = "component";
pub const SHEET: &str = "sheet";
/// The prefix of the id of a row without a name. The row's number follows it.
pub const UNNAMED_ROW: &str = "row-";
/// The field that a table's own column `component` is moved to. No other field has a capital, so none can collide
/// with it.
pub const COMPONENT_COLUMN: &str = "Component";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Set {
    #[default]
    Base,
    Expansion,
}

impl Set {
    pub const ALL: [Set; 2] = [Set::Base, Set::Expansion];

    pub fn name(self) -> &'static str {
        match self {
            Set::Base => "base",
            Set::Expansion => "expansion",
        }
    }

    pub fn parse(text: &str) -> Result<Set, Problem> {
        let set = Set::ALL.into_iter().find(|set| set.name() == folded(text));
        set.ok_or_else(|| {
            let message = message!("unknown-set", "unknown set `{set}`", set = text);
            Problem::new(message, suggest(text, &Set::ALL.map(Set::name)))
        })
    }
}

/// Where the designer wrote a value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Origin {
    /// The cell, such as `cards.xlsx#Spells, cell C4 (cost)`. It is empty for a line of a template.
    pub name: String,
    /// A workbook has no lines to show.
    pub place: Option<Place>,
}

impl Origin {
    pub fn line(place: &Place) -> Origin {
        Origin { name: String::new(), place: Some(place.clone()) }
    }

    /// Attaches this origin to a problem.
    pub fn blame(&self, problem: Problem) -> Problem {
        let problem = if self.name.is_empty() { problem } else { problem.within(&self.name) };
        problem.at(&self.place)
    }
}

/// Attaches an origin to a problem, if there is one.
pub fn blamed(problem: Problem, origin: Option<&Origin>) -> Problem {
    match origin {
        Some(origin) => origin.blame(problem),
        None => problem,
    }
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    /// The id is unique within the row's component.
    pub id: String,
    /// The component's name, in a project with `[component]`.
    pub component: Option<String>,
    pub set: Set,
    pub copies: usize,
    pub fields: Record,
    /// Where each field's value was written. A field without a source in the project's files has no entry.
    pub origins: HashMap<String, Origin>,
    /// The table rows that were merged into this row, each as its table's index in the component and its row number.
    pub table_rows: Vec<(usize, usize)>,
}

impl Row {
    /// Returns the id, with `NAME/` before it if the row's component has a name.
    pub fn full_id(&self) -> String {
        self.component.as_ref().map_or_else(|| self.id.clone(), |name| format!("{name}/{}", self.id))
    }

    /// Adds the field `component`. A column of that name is renamed to [`COMPONENT_COLUMN`].
    pub fn join_component(&mut self, name: &str) {
        if let Some((index, _, column)) = self.fields.shift_remove_full(COMPONENT) {
            self.fields.shift_insert(index, COMPONENT_COLUMN.into(), column);
            if let Some(origin) = self.origins.remove(COMPONENT) {
                self.origins.insert(COMPONENT_COLUMN.into(), origin);
            }
        }
        self.fields.shift_insert(0, COMPONENT.into(), Field::text(name));
        self.component = Some(name.into());
    }

    pub fn get(&self, field: &str) -> &Field {
        self.fields.get(field).unwrap_or(&Field::Blank)
    }

    /// Returns the texts that the designer wrote, in the table's order.
    pub fn texts(&self) -> impl Iterator<Item = String> {
        let is_automatic = |name: &str| [COMPONENT, SHEET].contains(&name) && !self.origins.contains_key(name);
        let texts = self.fields.iter().filter(move |(name, field)| {
            *name != "id" && !is_automatic(name) && matches!(field, Field::Text(_) | Field::Emphasized(_))
        });
        texts.map(|(_, text)| text.to_string())
    }

    /// Returns the longest text that is not a hex color, which most likely says what the card does.
    pub fn longest_text(&self) -> String {
        let is_color = |text: &String| {
            text.strip_prefix('#').is_some_and(|digits| digits.chars().all(|digit| digit.is_ascii_hexdigit()))
        };
        self.texts().filter(|text| !is_color(text)).max_by_key(String::len).unwrap_or_default()
    }

    /// Attaches a field's origin to a problem, if the field has one.
    pub fn blame(&self, field: &str, problem: Problem) -> Problem {
        blamed(problem, self.origins.get(field))
    }
}
