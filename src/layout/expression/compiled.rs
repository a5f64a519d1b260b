//! One expression, ready to be worked out for each card.

use minijinja::machinery::parse_expr;
use minijinja::{Error, ErrorKind, Value};

use super::engine::{BEFORE_HINT, ENGINE};
use super::rewrite::{Rewriter, as_input, passed_through};
use super::scope::{Input, Scope};
use super::values::{to_field, to_value};
use crate::base::limits;
use crate::base::problem::Problem;
use crate::deck::field::{Field, field_name};
use crate::deck::row::blamed;

pub struct Expression {
    pub inputs: Vec<Input>,
    /// Inputs that may come back unchanged, and then print as they were typed.
    passed_through: Vec<Input>,
    /// `None` for a bare name.
    program: Option<minijinja::Expression<'static, 'static>>,
}

fn syntax_error(source: &str, error: &Error) -> Problem {
    let lone_equals = source.replace("==", "").replace("!=", "").replace("<=", "").replace(">=", "").contains('=');
    let is_header = source.trim().contains(' ') && source.chars().all(|c| c.is_alphanumeric() || c == ' ');
    let as_field = format!("a column's field is in lowercase, with `_` between its words: `{}`", field_name(source));
    let hint = if is_header {
        &as_field
    } else if source.contains('\u{a0}') {
        "it has a no-break space; type its spaces again"
    } else if source.contains(['“', '”', '„', '‘', '’']) {
        "if your editor curled the quotes, put straight ones around the text"
    } else if source.contains("&&") || source.contains("||") {
        "write `and` and `or` as words"
    } else if lone_equals {
        "compare with two signs, as in `type == 'spell'`"
    } else {
        "write a field's name, such as `rules_text`, or an expression, such as `cost > 0`; any header works as row['1st action']"
    };
    Problem::new(
        format!("`{}` is not an expression: {}", source.trim(), error.detail().unwrap_or("it is not complete")),
        hint,
    )
}

impl Expression {
    pub fn compile(source: &str) -> Result<Expression, Problem> {
        if source.chars().count() > limits::EXPRESSION_CHARACTERS {
            let message = format!("this expression is over the limit of {} characters", limits::EXPRESSION_CHARACTERS);
            return Err(Problem::new(message, "move its values to a lookup in deck.toml"));
        }
        // Text that is copied from a web page has no-break spaces between its words.
        let source = &if source.contains(['\'', '"']) { source.into() } else { source.replace('\u{a0}', " ") };
        let expr = parse_expr(source).map_err(|error| syntax_error(source, &error))?;
        let mut rewriter = Rewriter::default();
        let rewritten = rewriter.rewrite(&expr)?;
        let compile = || ENGINE.compile_expression_owned(rewritten).map_err(|error| syntax_error(source, &error));
        let program = as_input(&expr).is_none().then(compile).transpose()?;
        Ok(Expression { inputs: rewriter.inputs, passed_through: passed_through(&expr), program })
    }

    /// Whether the text is a name by itself, and no keyword or longer expression.
    pub fn is_name(text: &str) -> bool {
        Expression::compile(text).is_ok_and(|expression| expression.inputs == [Input::Name(text.into())])
    }

    pub fn evaluate(&self, scope: &Scope) -> Result<Field, Problem> {
        let fields: Vec<Field> = self.inputs.iter().map(|input| scope.get(input)).collect();
        let Some(program) = &self.program else {
            return fields[0]
                .fault()
                .map_or_else(|| Ok(fields[0].clone()), |fault| Err(self.blame(fault, scope, |_| true)));
        };
        let variables = fields.iter().enumerate().map(|(number, field)| (format!("_{number}"), to_value(field)));
        let value = program.eval(Value::from_pairs(variables)).map_err(|error| self.explain(&error, &fields, scope))?;
        let unchanged = self.passed_through.iter().map(|input| scope.get(input)).find(|field| {
            matches!(field, Field::Number { .. } | Field::Rich(_))
                && value.kind() == to_value(field).kind()
                && value == to_value(field)
        });
        unchanged.map_or_else(|| to_field(&value).map_err(|error| self.explain(&error, &fields, scope)), Ok)
    }

    fn blame(&self, problem: Problem, scope: &Scope, test: impl Fn(&Field) -> bool) -> Problem {
        blamed(problem, scope.origin(self.inputs.iter(), test))
    }

    /// Finds the cell that is most likely at fault.
    fn explain(&self, error: &Error, fields: &[Field], scope: &Scope) -> Problem {
        if error.kind() == ErrorKind::OutOfFuel {
            return Problem::new("this expression is over the limit for its work", "make it do less, or use a lookup");
        }
        let text = error.detail().map_or_else(|| error.kind().to_string(), String::from);
        if let Some(fault) = fields.iter().filter_map(Field::fault).find(|fault| fault.message == text) {
            return self.blame(fault, scope, |field| field.fault().is_some_and(|fault| fault.message == text));
        }
        let is_quoted = |field: &Field| !field.is_blank() && text.contains(&format!("`{field}`"));
        let blank =
            self.inputs.iter().zip(fields).find(|(_, field)| **field == Field::Blank).map(|(input, _)| input.name());
        match (text.split_once(BEFORE_HINT), blank) {
            (Some((message, hint)), _) => self.blame(Problem::new(message, hint), scope, is_quoted),
            _ if fields.iter().any(is_quoted) => {
                self.blame(Problem::new(&text, "correct the cell, or the expression"), scope, is_quoted)
            }
            (None, Some(name)) if text.contains("none") || text.contains("undefined") => {
                let hint = format!("fill it in, or say what a blank counts as, like `({name} or 0)`");
                self.blame(
                    Problem::new(format!("`{name}` is blank, so this cannot be worked out"), hint),
                    scope,
                    Field::is_blank,
                )
            }
            _ => {
                let hint = "arithmetic needs numbers; join texts with `~`";
                let is_text = |field: &Field| text.contains("string") && matches!(field, Field::Text(_));
                self.blame(Problem::new(format!("this cannot be worked out: {text}"), hint), scope, is_text)
            }
        }
    }
}
