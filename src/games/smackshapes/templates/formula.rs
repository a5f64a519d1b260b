//! Expressions about a card: which art it has, and whether an action names it.

use std::fmt;
use std::sync::Arc;

use crate::base::hints::suggest_or;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::field::{Field, Record};
use crate::deck::row::Set;
use crate::layout::{Scope, Template};

const TRAITS: [&str; 4] = ["color", "shape", "number", "set"];
/// The name of the record that holds the values that were dealt into an action's text.
pub const NAMED: &str = "named";

/// What an expression can know of a card. The shape and color are indexes into the project's lists.
#[derive(Clone, Copy)]
pub struct Traits {
    pub shape: usize,
    pub color: usize,
    pub number: usize,
    pub set: Set,
}

impl Traits {
    pub fn record(self, shape: &str, color: &str) -> Record {
        let values =
            [Field::text(color), Field::text(shape), Field::whole(self.number as u64), Field::text(self.set.name())];
        TRAITS.into_iter().map(String::from).zip(values).collect()
    }
}

/// A parsed expression or template about a card. Two are equal if their sources are.
#[derive(Clone)]
pub struct CardFormula {
    pub source: String,
    template: Arc<Template>,
}

impl fmt::Debug for CardFormula {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.source.fmt(f)
    }
}

impl PartialEq for CardFormula {
    fn eq(&self, other: &CardFormula) -> bool {
        self.source == other.source
    }
}

impl CardFormula {
    /// Parses a path that may have `{{ }}` in it.
    pub fn parse_path(source: &str) -> Result<CardFormula, Problem> {
        if !source.contains("{{") {
            return Ok(CardFormula::fixed(source));
        }
        CardFormula::new(source, Template::parse(source)?, &TRAITS)
    }

    pub fn fixed(text: &str) -> CardFormula {
        CardFormula { source: text.into(), template: Arc::new(Template::fixed(text)) }
    }

    /// Parses an expression that is true for some cards.
    pub fn parse_condition(source: &str) -> Result<CardFormula, Problem> {
        CardFormula::new(source, Template::parse_expression(source)?, &[&TRAITS[..], &[NAMED]].concat())
    }

    fn new(source: &str, template: Template, known: &[&str]) -> Result<CardFormula, Problem> {
        if let Some(name) = template.inputs().map(|input| input.name()).find(|name| !known.contains(name)) {
            let hint = format!("it may use {}; put a name in quotes, as in color == 'red'", known.join(", "));
            let message = message!("unknown-card-trait", "a card has no `{name}`", name);
            return Err(Problem::new(message, suggest_or(name, known, hint)));
        }
        Ok(CardFormula { source: source.into(), template: Arc::new(template) })
    }

    pub fn is_fixed(&self) -> bool {
        self.template.is_fixed()
    }

    pub fn evaluate(&self, facts: &Record) -> Result<Field, Problem> {
        self.template.evaluate(&Scope { row: None, facts, loop_names: Vec::new() })
    }
}
