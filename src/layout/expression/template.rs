//! Parses and evaluates text that has `{{ }}` in it.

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

/// Returns the byte offset of the `}}` that ends an expression. Braces that are in quotes or close a map do not count.
fn find_closing_braces(text: &str) -> Option<usize> {
    let mut quote = None;
    let mut depth = 0;
    let mut is_escaped = false;
    for (offset, character) in text.char_indices() {
        match (quote, character) {
            _ if is_escaped => is_escaped = false,
            (Some(_), '\\') => is_escaped = true,
            (Some(open), _) if open == character => quote = None,
            (Some(_), _) => {}
            (None, '"' | '\'') => quote = Some(character),
            (None, '{') => depth += 1,
            (None, '}') if depth > 0 => depth -= 1,
            (None, '}') if text[offset..].starts_with("}}") => return Some(offset),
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
            let (before, after) = match text.split_once("{{") {
                Some((before, after)) => (before, Some(after)),
                None => (text, None),
            };
            if before.contains("{%") && before.contains("%}") {
                let hint = "use the keys `when` and `each`, or write {{ 'this' if cost > 0 else 'that' }}";
                return Err(Problem::new(message!("statement-in-layout", "{{% %}} cannot be used in a layout"), hint));
            }
            if before.contains("}}") {
                return Err(Problem::new(message!("stray-braces", "this `}}}}` closes nothing"), "open it with `{{`"));
            }
            if !before.is_empty() {
                parts.push(TemplatePart::Text(before.into()));
            }
            let Some(after) = after else { return Ok(Template(parts)) };
            let end = find_closing_braces(after).ok_or_else(|| {
                let message = message!("unclosed-braces", "this `{{{{` is not closed");
                Problem::new(message, "close it with `}}`")
            })?;
            parts.push(TemplatePart::Expression(Expression::compile(&after[..end])?));
            text = &after[end + "}}".len()..];
        }
    }

    /// Returns a template that gives `text` as it is, even if it has braces.
    pub fn fixed(text: &str) -> Template {
        Template(vec![TemplatePart::Text(text.into())])
    }

    /// Parses a single expression, which may or may not stand in `{{ }}`.
    pub fn parse_expression(text: &str) -> Result<Template, Problem> {
        if !text.starts_with("{{") {
            return Ok(Template(vec![TemplatePart::Expression(Expression::compile(text)?)]));
        }
        let template = Template::parse(text)?;
        if template.0.len() != 1 {
            let message =
                message!("expression-outside-braces", "part of this expression stands outside its `{{{{ }}}}`");
            return Err(Problem::new(message, "leave the braces out, as in: when = \"type == 'spell'\""));
        }
        Ok(template)
    }

    /// Returns the first word in single braces, which was probably meant to have double ones.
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

    /// Returns whether the template has no expressions.
    pub fn is_fixed(&self) -> bool {
        self.expressions().next().is_none()
    }

    pub fn inputs(&self) -> impl Iterator<Item = &Input> {
        self.expressions().flat_map(|expression| &expression.inputs)
    }

    /// Returns the value of each part. The list is empty if the template has expressions and all of them are blank.
    pub fn parts(&self, scope: &Scope) -> Result<Vec<Field>, Problem> {
        let mut values = Vec::new();
        let mut has_content = self.is_fixed();
        for (index, part) in self.0.iter().enumerate() {
            match part {
                TemplatePart::Text(text) => values.push(Field::text(text)),
                TemplatePart::Expression(expression) => {
                    let scope = scope.with_random_step(index, expression.inputs.iter().any(Input::is_random));
                    let value = expression.evaluate(&scope)?;
                    has_content |= !value.shows_nothing();
                    values.push(value);
                }
            }
        }
        Ok(if has_content { values } else { Vec::new() })
    }

    /// Returns the template's value. One `{{ }}` by itself keeps its kind of value, and anything more is text.
    pub fn evaluate(&self, scope: &Scope) -> Result<Field, Problem> {
        let mut parts = self.parts(scope)?;
        Ok(if parts.len() == 1 {
            parts.remove(0)
        } else {
            Field::text(parts.iter().map(Field::to_string).collect::<String>())
        })
    }
}
