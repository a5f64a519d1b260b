//! Looks up the names that an expression reads: loop variables, a row's fields and the built-in names.

use std::borrow::Cow;
use std::fmt::Display;
use std::sync::Arc;

use crate::deck::facts::{DECK, LOOKUP};
use crate::deck::field::{Field, Record};
use crate::deck::row::{COMPONENT, COMPONENT_COLUMN, Origin, Row};

pub const INK_FRIENDLY: &str = "ink_friendly";
const ROW: &str = "row";
const POSITION: &str = "position";
/// The hidden input that `random` reads. The parentheses keep any field or loop from having this name.
pub(super) const RANDOM_KEY: &str = "random()";
/// A hidden loop name, whose value identifies the piece to `random`.
const SEED: &str = "random(seed)";
/// A hidden loop name, with one value for each step from the piece to an expression, such as an element or a key.
const STEP: &str = "random(step)";
pub const INDEX: &str = "index";
/// The built-in names that every layout has.
pub const DECK_NAMES: [&str; 3] = [DECK, LOOKUP, INK_FRIENDLY];
/// The built-in names that exist only where there is a row.
pub const ROW_NAMES: [&str; 2] = [ROW, POSITION];

/// A name that an expression reads.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// A plain name. It means a loop's variable if there is one, or else a field, or else a built-in name.
    Name(String),
    /// A field that is read through `row["..."]`.
    Field(String),
    /// `deck` or `lookup` before a dot or a bracket, where it cannot mean a column; or the hidden input of `random`.
    BuiltIn(String),
}

impl Input {
    pub fn name(&self) -> &str {
        let (Input::Name(name) | Input::Field(name) | Input::BuiltIn(name)) = self;
        name
    }

    /// Returns whether this is the hidden input of `random`.
    pub fn is_random(&self) -> bool {
        self.name() == RANDOM_KEY && matches!(self, Input::BuiltIn(_))
    }
}

/// The values that names have where an expression is evaluated.
#[derive(Clone)]
pub struct Scope<'a> {
    /// The card's row, with its position in the deck, from 0.
    pub row: Option<(&'a Row, usize)>,
    /// `deck`, `lookup` and `ink_friendly`.
    pub facts: &'a Record,
    /// The variables of the enclosing loops, with the innermost loop's last.
    pub loop_names: Vec<(&'a str, Field)>,
}

impl<'a> Scope<'a> {
    /// Returns the value of the innermost loop variable with this name.
    fn loop_variable(&self, name: &str) -> Option<&Field> {
        self.loop_names.iter().rev().find(|(known, _)| *known == name).map(|(_, value)| value)
    }

    /// Returns this scope with random numbers that follow from `seed`, instead of from the row's id.
    pub fn seeded(mut self, seed: &str) -> Scope<'a> {
        self.loop_names.push((SEED, Field::text(seed)));
        self
    }

    /// Returns a scope with different random numbers for each `step`, such as an element's name. Most steps use no
    /// random numbers, and then the scope is borrowed instead of copied.
    pub fn with_random_step(&self, step: impl Display, is_random: bool) -> Cow<'_, Scope<'a>> {
        let mut scope = Cow::Borrowed(self);
        if is_random {
            scope.to_mut().loop_names.push((STEP, Field::text(step.to_string())));
        }
        scope
    }

    /// Returns the text that seeds a random number: the piece's seed, then each step and loop index on the way here.
    /// Stored projects rely on it, so it must never change.
    fn random_key(&self) -> Field {
        let seed = self.loop_variable(SEED).map(Field::to_string).or_else(|| Some(self.row?.0.id.clone()));
        let steps = self.loop_names.iter().filter(|(name, _)| [STEP, INDEX].contains(name));
        let parts: Vec<String> = seed.into_iter().chain(steps.map(|(_, step)| step.to_string())).collect();
        Field::text(parts.join("\n"))
    }

    /// Returns the row if the input means one of its fields.
    fn row_with_field(&self, input: &Input) -> Option<&'a Row> {
        let is_field = match input {
            Input::Name(name) => self.loop_variable(name).is_none(),
            Input::Field(_) => true,
            Input::BuiltIn(_) => false,
        };
        self.row.map(|(row, _)| row).filter(|row| is_field && row.fields.contains_key(input.name()))
    }

    /// Returns an input's value. An unknown name is blank.
    pub fn get(&self, input: &Input) -> Field {
        match (self.row_with_field(input), input, self.row) {
            (Some(row), Input::Field(name), _) if name == COMPONENT && row.fields.contains_key(COMPONENT_COLUMN) => {
                row.get(COMPONENT_COLUMN).clone()
            }
            (Some(row), ..) => row.get(input.name()).clone(),
            (None, Input::Field(_), _) => Field::Blank,
            (None, ..) if input.is_random() => self.random_key(),
            (None, Input::Name(name), _) if let Some(value) = self.loop_variable(name) => value.clone(),
            (None, _, Some((row, _))) if input.name() == ROW => Field::Record(Arc::new(row.fields.clone())),
            (None, _, Some((_, position))) if input.name() == POSITION => Field::whole(position as u64 + 1),
            (None, ..) => self.facts.get(input.name()).cloned().unwrap_or_default(),
        }
    }

    /// Returns the cell of the first of these inputs that comes from a cell and whose value passes `test`.
    pub fn origin<'b>(
        &self,
        mut inputs: impl Iterator<Item = &'b Input>,
        test: impl Fn(&Field) -> bool,
    ) -> Option<&'a Origin> {
        inputs.find_map(|input| {
            let row = self.row_with_field(input)?;
            if test(row.get(input.name())) { row.origins.get(input.name()) } else { None }
        })
    }
}
