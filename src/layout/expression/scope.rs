//! The names that an expression can use.

use std::sync::Arc;

use crate::deck::facts::{DECK, LOOKUP};
use crate::deck::field::{Field, Record};
use crate::deck::row::{COMPONENT, COMPONENT_COLUMN, Origin, Row};

pub const INK_FRIENDLY: &str = "ink_friendly";
const ROW: &str = "row";
const POSITION: &str = "position";
/// The names that every layout has, and those that only a card's has, beside its fields.
pub const DECK_NAMES: [&str; 3] = [DECK, LOOKUP, INK_FRIENDLY];
pub const ROW_NAMES: [&str; 2] = [ROW, POSITION];

/// A name that an expression reads.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// A loop's name, else a field, else a built-in name.
    Name(String),
    /// Through `row["..."]`.
    Field(String),
    /// `deck` or `lookup` before a dot or a bracket, where it cannot mean a column.
    BuiltIn(String),
}

impl Input {
    pub fn name(&self) -> &str {
        let (Input::Name(name) | Input::Field(name) | Input::BuiltIn(name)) = self;
        name
    }
}

#[derive(Clone)]
pub struct Scope<'a> {
    /// With its place in the deck, from 0.
    pub row: Option<(&'a Row, usize)>,
    /// `deck`, `lookup` and `ink_friendly`.
    pub facts: &'a Record,
    /// The innermost loop's come last.
    pub loop_names: Vec<(&'a str, Field)>,
}

impl<'a> Scope<'a> {
    fn in_loop(&self, name: &str) -> Option<&Field> {
        self.loop_names.iter().rev().find(|(known, _)| *known == name).map(|(_, value)| value)
    }

    /// The row, if the input means one of its fields.
    fn row_with(&self, input: &Input) -> Option<&'a Row> {
        let is_field = match input {
            Input::Name(name) => self.in_loop(name).is_none(),
            Input::Field(_) => true,
            Input::BuiltIn(_) => false,
        };
        self.row.map(|(row, _)| row).filter(|row| is_field && row.fields.contains_key(input.name()))
    }

    pub fn get(&self, input: &Input) -> Field {
        match (self.row_with(input), input, self.row) {
            (Some(row), Input::Field(name), _) if name == COMPONENT && row.fields.contains_key(COMPONENT_COLUMN) => {
                row.get(COMPONENT_COLUMN).clone()
            }
            (Some(row), ..) => row.get(input.name()).clone(),
            (None, Input::Field(_), _) => Field::Blank,
            (None, Input::Name(name), _) if let Some(value) = self.in_loop(name) => value.clone(),
            (None, _, Some((row, _))) if input.name() == ROW => Field::Record(Arc::new(row.fields.clone())),
            (None, _, Some((_, position))) if input.name() == POSITION => Field::whole(position as u64 + 1),
            (None, ..) => self.facts.get(input.name()).cloned().unwrap_or_default(),
        }
    }

    /// The cell of the first of these inputs that has one and whose value passes the test.
    pub fn origin<'b>(
        &self,
        mut inputs: impl Iterator<Item = &'b Input>,
        test: impl Fn(&Field) -> bool,
    ) -> Option<&'a Origin> {
        inputs
            .find_map(|input| self.row_with(input).filter(|row| test(row.get(input.name())))?.origins.get(input.name()))
    }
}
