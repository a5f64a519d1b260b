//! Text with `{{ }}` in it.

use super::compiled::Expression;
use super::scope::{Input, Scope};
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::field::Field;

enum TemplatePart {
    Text(String),
    Expression(Expression),
}

pub struct Template(Vec<TemplatePart>);

/// Where the `}}` that ends an expression starts. Those in quotes or closing a map do not count.
fn closing(text: &str) -> Option<usize> {
    let (mut quote, mut depth, mut is_escaped) = (None, 0, false);
    for (at, character) in text.char_indices() {
        match (quote, character) {
            _ if is_escaped => is_escaped = false,
            (Some(_), '\\') => is_escaped = true,
            (Some(open), _) => quote = Some(open).filter(|&open| open != character),
            (None, '"' | '\'') => quote = Some(character),
            (None, '{') => depth += 1,
            (None, '}') if depth > 0 => depth -= 1,
            (None, '}') if text[at..].starts_with("}}") => return Some(at),
            _ => {}
        }
    }
    // With a quote left open, the expression's own error says more.
    text.find("}}")
}

impl Template {
    pub fn parse(mut text: &str) -> Result<Template, Problem> {
        let mut parts = Vec::new();
        loop {
            let (before, after) = text.split_once("{{").map_or((text, None), |(before, after)| (before, Some(after)));
            if before.contains("{%") && before.contains("%}") {
                let hint = "use the keys `when` and `each`, or write {{ 'this' if cost > 0 else 'that' }}";
                return Err(Problem::new(message!("statement-in-layout", "{{% %}} cannot be used in a layout"), hint));
            }
            if before.contains("}}") {
                return Err(Problem::new(message!("stray-braces", "this `}}}}` closes nothing"), "open it with `{{`"));
            }
            parts.extend((!before.is_empty()).then(|| TemplatePart::Text(before.into())));
            let Some(after) = after else { return Ok(Template(parts)) };
            let end = closing(after).ok_or_else(|| {
                let message = message!("unclosed-braces", "this `{{{{` is not closed");
                Problem::new(message, "close it with `}}`")
            })?;
            parts.push(TemplatePart::Expression(Expression::compile(&after[..end])?));
            text = &after[end + 2..];
        }
    }

    pub fn fixed(text: &str) -> Template {
        Template(vec![TemplatePart::Text(text.into())])
    }

    /// An expression that may or may not stand in `{{ }}`.
    pub fn parse_expression(text: &str) -> Result<Template, Problem> {
        if !text.starts_with("{{") {
            return Ok(Template(vec![TemplatePart::Expression(Expression::compile(text)?)]));
        }
        Some(Template::parse(text)?).filter(|template| template.0.len() == 1).ok_or_else(|| {
            let message =
                message!("expression-outside-braces", "part of this expression stands outside its `{{{{ }}}}`");
            Problem::new(message, "leave the braces out, as in: when = \"type == 'spell'\"")
        })
    }

    /// A word in single braces, which was probably meant to have two.
    pub fn single_braces(&self) -> Option<&str> {
        let texts =
            self.0.iter().filter_map(|part| if let TemplatePart::Text(text) = part { Some(text) } else { None });
        let is_name =
            |inside: &&str| inside.trim().len() > 1 && inside.trim().chars().all(|c| c.is_alphabetic() || c == '_');
        texts.flat_map(|text| text.split('{').skip(1)).filter_map(|rest| Some(rest.split_once('}')?.0)).find(is_name)
    }

    fn expressions(&self) -> impl Iterator<Item = &Expression> {
        self.0
            .iter()
            .filter_map(|part| if let TemplatePart::Expression(expression) = part { Some(expression) } else { None })
    }

    pub fn is_fixed(&self) -> bool {
        self.expressions().next().is_none()
    }

    pub fn inputs(&self) -> impl Iterator<Item = &Input> {
        self.expressions().flat_map(|expression| &expression.inputs)
    }

    /// Its parts' values; none at all if it has expressions and every one is blank.
    pub fn parts(&self, scope: &Scope) -> Result<Vec<Field>, Problem> {
        let (mut values, mut is_filled) = (Vec::new(), self.is_fixed());
        for (index, part) in self.0.iter().enumerate() {
            values.push(match part {
                TemplatePart::Text(text) => Field::text(text),
                TemplatePart::Expression(expression) => {
                    let scope = scope.rolling_for(index, expression.inputs.iter().any(Input::is_chance));
                    expression.evaluate(&scope).inspect(|value| is_filled |= !value.shows_nothing())?
                }
            });
        }
        Ok(if is_filled { values } else { Vec::new() })
    }

    /// One `{{ }}` by itself keeps its kind of value. Anything more is text.
    pub fn evaluate(&self, scope: &Scope) -> Result<Field, Problem> {
        let mut parts = self.parts(scope)?;
        Ok(if parts.len() == 1 {
            parts.remove(0)
        } else {
            Field::text(parts.iter().map(Field::to_string).collect::<String>())
        })
    }
}
