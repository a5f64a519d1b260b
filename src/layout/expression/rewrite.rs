//! Rewrites an expression's source, so that names, comparisons and lookups go through the functions in `engine.rs`.
//!
//! MiniJinja by itself orders a blank below every number, orders text above them, and passes
//! over a misspelled key. It has no setting for any of that.

use minijinja::ErrorKind;
use minijinja::machinery::ast::{BinOpKind, CallArg, CompareOpKind, Expr, UnaryOpKind};
use minijinja::value::ValueKind;

use super::engine::ENGINE;
use super::scope::{Input, RANDOM_KEY};
use crate::base::hints::suggest;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::facts::{DECK, LOOKUP};
use crate::deck::field::field_name;

/// The filters that hints suggest. MiniJinja has more.
const SUGGESTED_FILTERS: [&str; 20] = [
    "upper",
    "lower",
    "title",
    "capitalize",
    "trim",
    "replace",
    "split",
    "join",
    "length",
    "default",
    "round",
    "int",
    "abs",
    "first",
    "last",
    "sort",
    "reverse",
    "format",
    "min",
    "max",
];
/// These filters take their value as text, so `007` stays `007`.
const TEXT_FILTERS: [&str; 9] = ["upper", "lower", "title", "capitalize", "trim", "replace", "split", "string", "join"];
/// The tests that hints suggest.
const SUGGESTED_TESTS: [&str; 8] =
    ["odd", "even", "number", "string", "none", "divisibleby", "startingwith", "endingwith"];

/// Rewrites one expression, and collects its inputs. Input number `n` becomes the variable `_n`, so a column may have
/// any name. `_shown_n` is that input's text as its cell shows it.
#[derive(Default)]
pub struct Rewriter {
    pub inputs: Vec<Input>,
    /// How many calls of `random` have been seen, so that each call gives a number of its own.
    random_calls: usize,
}

type Rewritten = Result<String, Problem>;

/// Returns the input if the expression is only a name or `row["..."]`.
pub fn as_input(expr: &Expr) -> Option<Input> {
    match expr {
        Expr::Var(var) => Some(Input::Name(var.id.into())),
        Expr::GetItem(item) => match (&item.expr, &item.subscript_expr) {
            (Expr::Var(var), Expr::Const(key)) if var.id == "row" => {
                Some(Input::Field(field_name(&key.value.to_string())))
            }
            _ => None,
        },
        _ => None,
    }
}

/// Returns the inputs that an expression may give back unchanged.
pub fn passed_through(expr: &Expr) -> Vec<Input> {
    match expr {
        Expr::IfExpr(choice) => {
            [&choice.true_expr].into_iter().chain(&choice.false_expr).flat_map(passed_through).collect()
        }
        Expr::BinOp(op) if matches!(op.op, BinOpKind::ScOr | BinOpKind::ScAnd) => {
            [&op.left, &op.right].into_iter().flat_map(passed_through).collect()
        }
        _ => as_input(expr).into_iter().collect(),
    }
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

impl Rewriter {
    /// Returns the index of an input, and adds the input if it is new.
    fn input_index(&mut self, input: Input) -> usize {
        if let Some(index) = self.inputs.iter().position(|known| *known == input) {
            return index;
        }
        self.inputs.push(input);
        self.inputs.len() - 1
    }

    /// Returns the code that reads an input.
    fn input(&mut self, input: Input) -> String {
        format!("_use(_{})", self.input_index(input))
    }

    /// Rewrites an expression whose value is used as text. A cell that it passes on keeps the text that was typed.
    fn rewrite_as_text(&mut self, expr: &Expr) -> Rewritten {
        if let Some(input) = as_input(expr) {
            let number = self.input_index(input);
            return Ok(format!("_typed(_use(_{number}), _shown_{number})"));
        }
        Ok(match expr {
            Expr::List(list) => {
                format!(
                    "[{}]",
                    list.items.iter().map(|item| self.rewrite_as_text(item)).collect::<Result<Vec<_>, _>>()?.join(", ")
                )
            }
            Expr::IfExpr(choice) => {
                let then = self.rewrite_as_text(&choice.true_expr)?;
                let test = self.rewrite(&choice.test_expr)?;
                let otherwise =
                    choice.false_expr.as_ref().map_or(Ok("none".into()), |expr| self.rewrite_as_text(expr))?;
                format!("({then} if {test} else {otherwise})")
            }
            // Only a bare name is written twice, so that nested expressions cannot double in size.
            Expr::BinOp(op) if matches!(op.op, BinOpKind::ScOr) && as_input(&op.left).is_some() => {
                format!(
                    "({} if {} else {})",
                    self.rewrite_as_text(&op.left)?,
                    self.rewrite(&op.left)?,
                    self.rewrite_as_text(&op.right)?
                )
            }
            _ => self.rewrite(expr)?,
        })
    }

    /// Rewrites what stands before a dot or a bracket. There, `deck` and `lookup` never mean a column.
    fn rewrite_container(&mut self, expr: &Expr) -> Rewritten {
        match expr {
            Expr::Var(var) if [DECK, LOOKUP].contains(&var.id) => Ok(self.input(Input::BuiltIn(var.id.into()))),
            _ => self.rewrite(expr),
        }
    }

    fn list(&mut self, items: &[Expr]) -> Rewritten {
        Ok(items.iter().map(|item| self.rewrite(item)).collect::<Result<Vec<_>, _>>()?.join(", "))
    }

    fn optional(&mut self, expr: &Option<Expr>) -> Rewritten {
        expr.as_ref().map_or(Ok("none".into()), |expr| self.rewrite(expr))
    }

    fn arguments(&mut self, arguments: &[CallArg]) -> Rewritten {
        let argument = |argument: &CallArg| match argument {
            CallArg::Pos(value) => self.rewrite(value),
            CallArg::Kwarg(name, value) => Ok(format!("{name}={}", self.rewrite(value)?)),
            CallArg::PosSplat(value) => Ok(format!("*{}", self.rewrite(value)?)),
            CallArg::KwargSplat(value) => Ok(format!("**{}", self.rewrite(value)?)),
        };
        Ok(arguments.iter().map(argument).collect::<Result<Vec<_>, _>>()?.join(", "))
    }

    /// Returns the new source of an expression.
    pub fn rewrite(&mut self, expr: &Expr) -> Rewritten {
        if let Some(input) = as_input(expr) {
            return Ok(self.input(input));
        }
        Ok(match expr {
            Expr::Var(_) => unreachable!("a variable is an input"),
            Expr::Const(constant) => match constant.value.kind() {
                ValueKind::String => quoted(&constant.value.to_string()),
                _ => constant.value.to_string().to_lowercase(),
            },
            Expr::List(list) => format!("[{}]", self.list(&list.items)?),
            Expr::Tuple(tuple) => format!("[{}]", self.list(&tuple.items)?),
            Expr::Map(map) => {
                let entry = |(key, value)| Ok(format!("{}: {}", self.rewrite(key)?, self.rewrite(value)?));
                format!(
                    "{{{}}}",
                    map.keys.iter().zip(&map.values).map(entry).collect::<Result<Vec<_>, Problem>>()?.join(", ")
                )
            }
            Expr::Slice(slice) => {
                let [start, stop, step] = [&slice.start, &slice.stop, &slice.step].map(|part| self.optional(part));
                format!("_soft({})[{}:{}:{}]", self.rewrite(&slice.expr)?, start?, stop?, step?)
            }
            Expr::UnaryOp(op) => {
                format!("({} {})", if matches!(op.op, UnaryOpKind::Not) { "not" } else { "-" }, self.rewrite(&op.expr)?)
            }
            Expr::BinOp(op) if matches!(op.op, BinOpKind::Concat) => {
                binary(&op.op, self.rewrite_as_text(&op.left)?, self.rewrite_as_text(&op.right)?)
            }
            Expr::BinOp(op) => binary(&op.op, self.rewrite(&op.left)?, self.rewrite(&op.right)?),
            Expr::Compare(chain) => {
                let mut parts = vec![self.rewrite(&chain.expr)?];
                for link in &chain.ops {
                    parts.extend([quoted(comparison_operator(&link.op)), self.rewrite(&link.expr)?]);
                }
                format!("_compare({})", parts.join(", "))
            }
            Expr::IfExpr(choice) => {
                let then = self.rewrite(&choice.true_expr)?;
                let test = self.rewrite(&choice.test_expr)?;
                format!("({then} if {test} else {})", self.optional(&choice.false_expr)?)
            }
            Expr::Filter(filter) => {
                let tried = ENGINE.empty_state().apply_filter(filter.name, &[]).map(drop);
                check_known("filter", filter.name, tried, &SUGGESTED_FILTERS)?;
                let value = match &filter.expr {
                    Some(value) if TEXT_FILTERS.contains(&filter.name) => self.rewrite_as_text(value)?,
                    value => self.optional(value)?,
                };
                format!("(_soft({value})|{}({}))", filter.name, self.arguments(&filter.args)?)
            }
            Expr::Test(test) => {
                let tried = ENGINE.empty_state().perform_test(test.name, &[]).map(drop);
                check_known("test", test.name, tried, &SUGGESTED_TESTS)?;
                format!("({} is {}({}))", self.rewrite(&test.expr)?, test.name, self.arguments(&test.args)?)
            }
            Expr::GetAttr(entry) => format!("_get({}, {})", self.rewrite_container(&entry.expr)?, quoted(entry.name)),
            Expr::GetItem(item) => {
                format!("_get({}, {})", self.rewrite_container(&item.expr)?, self.rewrite(&item.subscript_expr)?)
            }
            Expr::Call(call) => self.call(&call.expr, &call.args)?,
        })
    }

    /// Rewrites a function call. A name is a function only before a parenthesis, so a column may have the same name.
    fn call(&mut self, function: &Expr, arguments: &[CallArg]) -> Rewritten {
        let name = if let Expr::Var(var) = function { var.id } else { "" };
        match (name, arguments) {
            ("range", _) | ("sin" | "cos", [CallArg::Pos(_)]) => Ok(format!("_{name}({})", self.arguments(arguments)?)),
            ("random", [CallArg::Pos(count)]) => {
                let count = self.rewrite(count)?;
                let key = self.input(Input::BuiltIn(RANDOM_KEY.into()));
                self.random_calls += 1;
                Ok(format!("_random({count}, {key}, {})", self.random_calls))
            }
            ("sin" | "cos" | "random", _) => {
                let message = message!("wrong-argument-count", "`{function}` takes one number", function = name);
                Err(Problem::new(message, format!("write it like `{name}(30)`")))
            }
            _ => {
                let message = message!("unknown-function", "the only functions are `range`, `random`, `sin` and `cos`");
                Err(Problem::new(message, "use a filter, as in `name | upper`"))
            }
        }
    }
}

/// Fails if MiniJinja has no filter or test of this name. `tried` is the result of calling it without arguments.
fn check_known(kind: &str, name: &str, tried: Result<(), minijinja::Error>, usual: &[&str]) -> Result<(), Problem> {
    match tried.map_err(|error| error.kind()) {
        Err(ErrorKind::UnknownFilter | ErrorKind::UnknownTest) => {
            Err(Problem::new(message!("unknown-name", "unknown {kind} `{name}`", kind, name), suggest(name, usual)))
        }
        _ => Ok(()),
    }
}

fn comparison_operator(kind: &CompareOpKind) -> &'static str {
    match kind {
        CompareOpKind::Eq => "==",
        CompareOpKind::Ne => "!=",
        CompareOpKind::Lt => "<",
        CompareOpKind::Lte => "<=",
        CompareOpKind::Gt => ">",
        CompareOpKind::Gte => ">=",
        CompareOpKind::In => "in",
        CompareOpKind::NotIn => "not in",
    }
}

/// Returns the code for a binary operator whose operands are rewritten already.
fn binary(kind: &BinOpKind, left: String, right: String) -> String {
    let compared = |kind: CompareOpKind| format!("_compare({left}, {}, {right})", quoted(comparison_operator(&kind)));
    let plain = |sign: &str| format!("({left} {sign} {right})");
    match kind {
        BinOpKind::Eq => compared(CompareOpKind::Eq),
        BinOpKind::Ne => compared(CompareOpKind::Ne),
        BinOpKind::Lt => compared(CompareOpKind::Lt),
        BinOpKind::Lte => compared(CompareOpKind::Lte),
        BinOpKind::Gt => compared(CompareOpKind::Gt),
        BinOpKind::Gte => compared(CompareOpKind::Gte),
        BinOpKind::In => compared(CompareOpKind::In),
        BinOpKind::Concat => format!("(_text({left}) ~ _text({right}))"),
        BinOpKind::ScAnd => plain("and"),
        BinOpKind::ScOr => plain("or"),
        BinOpKind::Add => plain("+"),
        BinOpKind::Sub => plain("-"),
        BinOpKind::Mul => plain("*"),
        BinOpKind::Div => plain("/"),
        BinOpKind::FloorDiv => plain("//"),
        BinOpKind::Rem => plain("%"),
        BinOpKind::Pow => plain("**"),
    }
}
