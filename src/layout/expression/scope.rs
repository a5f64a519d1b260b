//! The names that an expression can use.

use std::borrow::Cow;
use std::fmt::Display;
use std::sync::Arc;

use crate::deck::facts::{DECK, LOOKUP};
use crate::deck::field::{Field, Record};
use crate::deck::row::{COMPONENT, COMPONENT_COLUMN, Origin, Row};

pub const INK_FRIENDLY: &str = "ink_friendly";
const ROW: &str = "row";
const POSITION: &str = "position";
/// What `random` reads. No field and no loop can have this name, or the next two.
pub(super) const CHANCE: &str = "random()";
/// Among a scope's loop names, these hold what stands for the piece, and each step from there to an expression.
const SEED: &str = "random(seed)";
const STEP: &str = "random(step)";
pub const INDEX: &str = "index";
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

    pub fn is_chance(&self) -> bool {
        self.name() == CHANCE && matches!(self, Input::BuiltIn(_))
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

    /// With random numbers that follow from `seed`, in place of the row's id.
    pub fn seeded(mut self, seed: &str) -> Scope<'a> {
        self.loop_names.push((SEED, Field::text(seed)));
        self
    }

    /// With other random numbers for each `step`, such as an element's name. Most steps roll nothing, and need no copy.
    pub fn rolling_for(&self, step: impl Display, is_random: bool) -> Cow<'_, Scope<'a>> {
        let mut scope = Cow::Borrowed(self);
        if is_random {
            scope.to_mut().loop_names.push((STEP, Field::text(step.to_string())));
        }
        scope
    }

    /// All that a random number follows from. Stored projects rely on it, so it must never change.
    fn chance(&self) -> Field {
        let seed = self.in_loop(SEED).map(Field::to_string).or_else(|| Some(self.row?.0.id.clone()));
        let steps = self.loop_names.iter().filter(|(name, _)| [STEP, INDEX].contains(name));
        let parts: Vec<String> = seed.into_iter().chain(steps.map(|(_, step)| step.to_string())).collect();
        Field::text(parts.join("\n"))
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
            (None, ..) if input.is_chance() => self.chance(),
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
