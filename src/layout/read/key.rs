//! One key's value, fixed or worked out for each card.

use crate::base::problem::{Located, Problem};
use crate::base::report::Report;
use crate::deck::field::Field;
use crate::deck::row::blamed;
use crate::layout::expression::{Input, Scope, Template};

/// Reads a value that is not blank.
pub type Parser<T> = fn(&Field) -> Result<T, Problem>;

/// A value with `{{ }}` somewhere in it.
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

    /// For `when` and `each`, whose text is an expression.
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
                    |(index, item): (usize, &Formula)| item.evaluate(&scope.rolling_for(index, item.is_random()));
                items.iter().enumerate().map(item).collect::<Result<_, _>>().map(Field::List)
            }
        }
    }

    pub fn is_random(&self) -> bool {
        match self {
            Formula::Fixed(_) => false,
            Formula::Template(template) => template.inputs().any(Input::is_chance),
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

    /// Points a problem with its value at the first filled cell that it reads.
    pub fn blame(&self, problem: Problem, scope: &Scope) -> Problem {
        blamed(problem, scope.origin(self.inputs().into_iter(), |field| !field.is_blank()))
    }
}

/// A blank value counts as if the key were not there.
#[derive(Default)]
pub enum Key<T> {
    #[default]
    Absent,
    Fixed(T),
    Computed(Located<Formula>, Parser<T>),
}

impl<T: Clone> Key<T> {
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

    /// `name` is the key's own, which gives it other random numbers than the element's other keys.
    pub fn evaluate(&self, scope: &Scope, name: &str) -> Result<Option<T>, Problem> {
        match self {
            Key::Absent => Ok(None),
            Key::Fixed(value) => Ok(Some(value.clone())),
            Key::Computed(Located { value: formula, place }, parse) => {
                let parse = |value: Field| {
                    (!value.is_blank()).then(|| parse(&value).map_err(|problem| formula.blame(problem, scope)))
                };
                let value = formula.evaluate(&scope.rolling_for(name, formula.is_random()));
                value.and_then(|value| parse(value).transpose()).map_err(|problem| problem.at(place))
            }
        }
    }
}
