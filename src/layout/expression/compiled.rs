//! Compiles one expression, evaluates it for each card, and explains its errors.

use minijinja::machinery::parse_expr;
use minijinja::{Error, ErrorKind, Value};

use super::engine::ENGINE;
use super::rewrite::{Rewriter, as_input, passed_through};
use super::scope::{Input, Scope};
use super::values::{FunctionError, to_field, to_value};
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::field::{Field, field_name};
use crate::deck::row::blamed;
use crate::draw::text::RichText;

pub struct Expression {
    /// The names that the expression reads, each once.
    pub inputs: Vec<Input>,
    /// Inputs that may come back unchanged, and then print as they were typed.
    passed_through: Vec<Input>,
    /// The compiled code. It is `None` if the expression is just one input, which needs no code.
    program: Option<minijinja::Expression<'static, 'static>>,
}

/// Returns the problem for a source that does not parse, with a hint at the likeliest mistake.
fn syntax_error(source: &str, error: &Error) -> Problem {
    let has_lone_equals = source.replace("==", "").replace("!=", "").replace("<=", "").replace(">=", "").contains('=');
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
    } else if has_lone_equals {
        "compare with two signs, as in `type == 'spell'`"
    } else {
        "write a field's name, such as `rules_text`, or an expression, such as `cost > 0`; any header works as row['1st action']"
    };
    let message = message!(
        "bad-expression",
        "`{expression}` is not an expression: {reason}",
        expression = source.trim(),
        reason = error.detail().unwrap_or("it is not complete")
    );
    Problem::new(message, hint)
}

impl Expression {
    pub fn compile(source: &str) -> Result<Expression, Problem> {
        if source.chars().count() > limits::EXPRESSION_CHARACTERS {
            let message = message!(
                "expression-too-long",
                "this expression is over the limit of {limit} characters",
                limit = limits::EXPRESSION_CHARACTERS
            );
            return Err(Problem::new(message, "move its values to a lookup in deck.toml"));
        }
        // Text that is copied from a web page has no-break spaces between its words.
        let source = &if source.contains(['\'', '"']) { source.into() } else { source.replace('\u{a0}', " ") };
        let expr = parse_expr(source).map_err(|error| syntax_error(source, &error))?;
        let mut rewriter = Rewriter::default();
        let rewritten = rewriter.rewrite(&expr)?;
        let program = match as_input(&expr) {
            Some(_) => None,
            None => Some(ENGINE.compile_expression_owned(rewritten).map_err(|error| syntax_error(source, &error))?),
        };
        Ok(Expression { inputs: rewriter.inputs, passed_through: passed_through(&expr), program })
    }

    /// Returns whether the text is a name by itself, and not a keyword or a longer expression.
    pub fn is_name(text: &str) -> bool {
        Expression::compile(text).is_ok_and(|expression| expression.inputs == [Input::Name(text.into())])
    }

    pub fn evaluate(&self, scope: &Scope) -> Result<Field, Problem> {
        let fields: Vec<Field> = self.inputs.iter().map(|input| scope.get(input)).collect();
        let Some(program) = &self.program else {
            return match fields[0].fault() {
                Some(fault) => Err(self.blame(fault, scope, |_| true)),
                None => Ok(fields[0].clone()),
            };
        };
        let variables = fields.iter().enumerate().flat_map(|(number, field)| {
            let has_own_text = field.as_number().is_some() || field.as_flag().is_some();
            let shown = has_own_text.then(|| (format!("_shown_{number}"), Value::from(field.to_string())));
            shown.into_iter().chain([(format!("_{number}"), to_value(field))])
        });
        let value = program.eval(Value::from_pairs(variables)).map_err(|error| self.explain(&error, &fields, scope))?;
        let unchanged = self.passed_through.iter().map(|input| scope.get(input)).find(|field| {
            matches!(field, Field::Number { .. } | Field::Truth { .. } | Field::Rich(_) | Field::Emphasized(_))
                && value.kind() == to_value(field).kind()
                && value == to_value(field)
        });
        let result = match unchanged {
            Some(field) => field,
            None => to_field(&value).map_err(|error| self.explain(&error, &fields, scope))?,
        };
        // The stars of a cell with its own emphasis stay text, also in what is made of that cell.
        let has_literal_stars =
            |field: &Field| matches!(field, Field::Emphasized(_)) && field.to_string().contains('*');
        Ok(match result {
            Field::Text(text) if text.contains('*') && fields.iter().any(has_literal_stars) => {
                Field::Emphasized(RichText::of(text))
            }
            result => result,
        })
    }

    /// Points a problem at the first cell that the expression reads and that passes `test`.
    fn blame(&self, problem: Problem, scope: &Scope, test: impl Fn(&Field) -> bool) -> Problem {
        blamed(problem, scope.origin(self.inputs.iter(), test))
    }

    /// Turns an error from MiniJinja into a problem that points at the cell most likely at fault.
    fn explain(&self, error: &Error, fields: &[Field], scope: &Scope) -> Problem {
        if error.kind() == ErrorKind::OutOfFuel {
            let message = message!("expression-too-slow", "this expression is over the limit for its work");
            return Problem::new(message, "make it do less, or use a lookup");
        }
        let own_error = FunctionError::of(error);
        let message = own_error.map(|own_error| own_error.message.clone()).unwrap_or_else(|| {
            let reason = error.detail().map_or_else(|| error.kind().to_string(), String::from);
            message!("expression-refused", "{reason}", reason)
        });
        let is_same_problem = |fault: &Problem| fault.code == message.code && fault.arguments == message.arguments;
        if let Some(fault) = fields.iter().filter_map(Field::fault).find(is_same_problem) {
            return self.blame(fault, scope, |field| field.fault().is_some_and(|fault| is_same_problem(&fault)));
        }
        let text = &message.text;
        let hint = own_error.and_then(|own_error| own_error.hint.as_deref());
        let is_quoted = |field: &Field| {
            let quoted = format!("`{field}`");
            !field.is_blank() && (text.contains(&quoted) || hint.is_some_and(|hint| hint.contains(&quoted)))
        };
        if hint.is_some() || fields.iter().any(is_quoted) {
            let hint = hint.unwrap_or("correct the cell, or the expression");
            return self.blame(Problem::new(message.clone(), hint), scope, is_quoted);
        }
        // MiniJinja names the type of a value only in its wording.
        let names_type = |name: &str| own_error.is_none() && text.contains(name);
        let blank =
            self.inputs.iter().zip(fields).find(|(_, field)| **field == Field::Blank).map(|(input, _)| input.name());
        if let Some(name) = blank
            && (names_type("none") || names_type("undefined"))
        {
            let message = message!("blank-in-expression", "`{name}` is blank, so this cannot be worked out", name);
            let hint = format!("fill it in, or say what a blank counts as, like `({name} or 0)`");
            return self.blame(Problem::new(message, hint), scope, Field::is_blank);
        }
        let message = message!("expression-failed", "this cannot be worked out: {reason}", reason = text);
        let is_text = |field: &Field| names_type("string") && matches!(field, Field::Text(_) | Field::Emphasized(_));
        self.blame(Problem::new(message, "arithmetic needs numbers; join texts with `~`"), scope, is_text)
    }
}
