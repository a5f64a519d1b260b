//! The value of one key of an element, which is either fixed or computed for each card.

use crate::base::problem::{Located, Problem};
use crate::base::report::Report;
use crate::deck::field::Field;
use crate::deck::row::blamed;
use crate::layout::expression::{Input, Scope, Template};

/// Parses a value that is not blank.
pub type Parser<T> = fn(&Field) -> Result<T, Problem>;

/// A value as it is written, which may have `{{ }}` in its text or in the items of its list.
pub enum Formula {
    Fixed(Field),
    Template(Template),
    List(Vec<Formula>),
}

impl Formula {
    pub fn parse(written: &Field) -> Result<Formula, Problem> {
        Ok(match written {
            Field::Text(text) => match Template::parse(text)? {
                template if template.is_fixed() => Formula::Fixed(written.clone()),
                template => Formula::Template(template),
            },
            Field::List(items) => match items.iter().map(Formula::parse).collect::<Result<Vec<_>, _>>()? {
                items if items.iter().all(|item| matches!(item, Formula::Fixed(_))) => Formula::Fixed(written.clone()),
                items => Formula::List(items),
            },
            _ => Formula::Fixed(written.clone()),
        })
    }

    /// Parses the value of `when` or `each`, where text is an expression even without `{{ }}`.
    pub fn parse_expression(written: &Field) -> Result<Formula, Problem> {
        match written {
            Field::Text(text) => Template::parse_expression(text.trim()).map(Formula::Template),
            _ => Formula::parse(written),
        }
    }

    pub fn evaluate(&self, scope: &Scope) -> Result<Field, Problem> {
        match self {
            Formula::Fixed(value) => Ok(value.clone()),
            Formula::Template(template) => template.evaluate(scope),
            Formula::List(items) => {
                let item =
                    |(index, item): (usize, &Formula)| item.evaluate(&scope.with_random_step(index, item.is_random()));
                items.iter().enumerate().map(item).collect::<Result<_, _>>().map(Field::List)
            }
        }
    }

    /// Returns whether the formula calls `random`.
    pub fn is_random(&self) -> bool {
        match self {
            Formula::Fixed(_) => false,
            Formula::Template(template) => template.inputs().any(Input::is_random),
            Formula::List(items) => items.iter().any(Formula::is_random),
        }
    }

    pub fn inputs(&self) -> Vec<&Input> {
        match self {
            Formula::Fixed(_) => Vec::new(),
            Formula::Template(template) => template.inputs().collect(),
            Formula::List(items) => items.iter().flat_map(Formula::inputs).collect(),
        }
    }

    /// Points a problem with the formula's value at the first filled cell that the formula reads.
    pub fn blame(&self, problem: Problem, scope: &Scope) -> Problem {
        blamed(problem, scope.origin(self.inputs().into_iter(), |field| !field.is_blank()))
    }
}

/// One key of an element. A blank value counts as if the key were absent.
#[derive(Default)]
pub enum Key<T> {
    #[default]
    Absent,
    Fixed(T),
    Computed(Located<Formula>, Parser<T>),
}

impl<T: Clone> Key<T> {
    /// Parses a fixed value at once, and keeps a computed one for later. A bad value is reported, and counts as absent.
    pub fn read(written: Option<&Located<Field>>, parse: Parser<T>, report: &Report) -> Key<T> {
        let Some(Located { value, place }) = written.filter(|written| !written.value.is_blank()) else {
            return Key::Absent;
        };
        let key = Formula::parse(value).and_then(|formula| match formula {
            Formula::Fixed(value) => parse(&value).map(Key::Fixed),
            formula => Ok(Key::Computed(Located { value: formula, place: place.clone() }, parse)),
        });
        report.keep(key.map_err(|problem| problem.at(place))).unwrap_or_default()
    }

    pub fn formula(&self) -> Option<&Located<Formula>> {
        if let Key::Computed(formula, _) = self { Some(formula) } else { None }
    }

    /// Returns the key's value for one card, or `None` if it is absent or blank. `name` is the key's name, which gives
    /// it different random numbers from the element's other keys.
    pub fn evaluate(&self, scope: &Scope, name: &str) -> Result<Option<T>, Problem> {
        match self {
            Key::Absent => Ok(None),
            Key::Fixed(value) => Ok(Some(value.clone())),
            Key::Computed(Located { value: formula, place }, parse) => {
                let value = formula
                    .evaluate(&scope.with_random_step(name, formula.is_random()))
                    .map_err(|problem| problem.at(place))?;
                if value.is_blank() {
                    return Ok(None);
                }
                parse(&value).map(Some).map_err(|problem| formula.blame(problem, scope).at(place))
            }
        }
    }
}
