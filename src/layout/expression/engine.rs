//! Sets up MiniJinja with the functions that make it treat cells as a spreadsheet's user expects.

use std::cmp::Ordering;
use std::sync::LazyLock;

use minijinja::value::{Kwargs, Rest, Value, ValueKind};
use minijinja::{Environment, Error, ErrorKind};

use super::values::{check_usable, function_error, function_error_with_hint, to_field, to_value};
use crate::base::dice::Dice;
use crate::base::hints::suggest;
use crate::base::limits;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::field::{Field, field_name, rounded, truth_word};
use crate::deck::lookup::entry_for;

/// Platforms differ in the last bits of a sine, and `sin(180)` should be 0.
const SINE_DECIMALS: i32 = 9;
const RANDOM_COUNTS: std::ops::RangeInclusive<i64> = 1..=1_000_000_000;

/// The one environment for all expressions. `rewrite.rs` writes the calls to the functions that start with `_`.
pub static ENGINE: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut engine = Environment::new();
    engine.set_fuel(Some(limits::EXPRESSION_FUEL));
    engine.set_recursion_limit(limits::NESTING);
    engine.set_debug(false);
    engine.add_function("_use", check_usable);
    engine.add_function("_text", |value: Value| to_field(&value).map(|field| field.to_string()));
    // Filters print `none` as a word, and take what is undefined as empty.
    engine.add_function("_soft", |value: Value| if value.is_none() { Value::UNDEFINED } else { value });
    engine.add_function("_typed", as_typed);
    engine.add_filter("round", round);
    engine.add_function("_get", get);
    engine.add_function("_compare", compare);
    engine.add_function("_range", range);
    engine.add_function("_sin", |degrees: Value| apply_to_angle(&degrees, f64::sin));
    engine.add_function("_cos", |degrees: Value| apply_to_angle(&degrees, f64::cos));
    engine.add_function("_random", random);
    engine
});

/// Returns the sine or the cosine of an angle in degrees. A blank angle gives a blank.
fn apply_to_angle(degrees: &Value, function: fn(f64) -> f64) -> Result<Value, Error> {
    let field = to_field(degrees)?;
    match field.as_number() {
        // Adding 0 turns -0 into 0.
        Some(degrees) => Ok(to_value(&Field::number(rounded(function(degrees.to_radians()), SINE_DECIMALS) + 0.0))),
        None if field.is_blank() => Ok(Value::from(())),
        None => {
            let message = message!("not-an-angle", "`{value}` is not an angle", value = field);
            Err(function_error_with_hint(message, "give `sin` and `cos` a number of degrees"))
        }
    }
}

/// Returns a whole number below `count`. The same `random_key` and `call` always give the same number.
fn random(count: Value, random_key: Value, call: u64) -> Result<Value, Error> {
    let field = to_field(&count)?;
    match field.as_whole().filter(|count| RANDOM_COUNTS.contains(count)) {
        Some(count) => Ok(Value::from(Dice::named(call, "random", &random_key.to_string()).below(count as usize))),
        None if field.is_blank() => Ok(Value::from(())),
        None => {
            let message = message!("bad-random-count", "`random` cannot choose among `{value}` numbers", value = field);
            Err(function_error_with_hint(message, format!("give it a whole number from 1 to {}", RANDOM_COUNTS.end())))
        }
    }
}

/// Returns the text that a cell shows if its value is a number or a truth value, and otherwise the value.
fn as_typed(value: Value, shown: Value) -> Value {
    if matches!(value.kind(), ValueKind::Number | ValueKind::Bool) { shown } else { value }
}

/// Rounds as a spreadsheet does. MiniJinja's own filter rounds a half to the even number instead of up.
fn round(value: Value, precision: Option<i32>, named: Kwargs) -> Result<Value, Error> {
    let precision = precision.or(named.get("precision")?).unwrap_or(0);
    named.assert_all_used()?;
    match to_field(&value)?.as_number() {
        Some(number) => Ok(to_value(&Field::number(rounded(number, precision)))),
        None => Err(Error::new(ErrorKind::InvalidOperation, format!("cannot round value ({})", value.kind()))),
    }
}

/// Returns a record's entry, a list's item or a text's character. A blank container or a blank key gives a blank.
fn get(container: Value, key: Value) -> Result<Value, Error> {
    let (record, key) = match (to_field(&container)?, to_field(&key)?) {
        (Field::Blank, _) | (_, Field::Blank) => return Ok(Value::from(())),
        (Field::Record(record), key) => (record, key),
        (Field::List(_) | Field::Text(_), Field::Number { .. }) => return container.get_item(&key),
        (other, key) => {
            let message = message!(
                "plain-value-has-no-entry",
                "`{value}` is a plain value, so it has no `{key}`",
                value = other,
                key
            );
            return Err(function_error(message));
        }
    };
    let by_field_name = record.get(&field_name(&key.to_string()));
    let entry = record.get(&key.to_string()).or(by_field_name).or_else(|| entry_for(&record, &key));
    let entry = entry.ok_or_else(|| {
        let hint = suggest(&key.to_string(), &record.keys().map(String::as_str).collect::<Vec<_>>());
        function_error_with_hint(message!("unknown-entry", "there is no `{key}` here", key), hint)
    })?;
    check_usable(to_value(entry))
}

/// Returns whether every comparison in a chain holds. Values and operators alternate, as in `1, "<", x, "<=", 5`.
fn compare(chain: Rest<Value>) -> Result<bool, Error> {
    for link in chain.windows(3).step_by(2) {
        let (left, right) = (to_field(&link[0])?, to_field(&link[2])?);
        let holds = match link[1].as_str().unwrap_or_default() {
            "==" => is_equal(&left, &right),
            "!=" => !is_equal(&left, &right),
            "in" => is_in(&left, &right),
            "not in" => !is_in(&left, &right),
            "<" => order(&left, &right)?.is_some_and(Ordering::is_lt),
            "<=" => order(&left, &right)?.is_some_and(Ordering::is_le),
            ">" => order(&left, &right)?.is_some_and(Ordering::is_gt),
            _ => order(&left, &right)?.is_some_and(Ordering::is_ge),
        };
        if !holds {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Returns whether two fields are equal. A cell that reads as a number, or as true or false, also equals the text that
/// it was typed as.
fn is_equal(left: &Field, right: &Field) -> bool {
    match (left, right) {
        (Field::Number { .. }, Field::Number { .. }) => left.as_number() == right.as_number(),
        (Field::Number { value, .. }, Field::Text(text)) | (Field::Text(text), Field::Number { value, .. }) => {
            text.parse() == Ok(*value)
        }
        (Field::Flag(flag), Field::Text(text)) | (Field::Text(text), Field::Flag(flag)) => {
            truth_word(text) == Some(*flag)
        }
        _ => left == right,
    }
}

/// Returns whether `part` is an item of a list, a key of a record, or a part of a text.
fn is_in(part: &Field, whole: &Field) -> bool {
    match whole {
        Field::List(items) => items.iter().any(|item| is_equal(part, item)),
        Field::Record(record) => record.contains_key(&part.to_string()),
        text => !part.is_blank() && text.to_string().contains(&part.to_string()),
    }
}

/// Orders two numbers or two texts. Returns `None` if either is blank, since a blank is neither greater nor less than
/// anything.
fn order(left: &Field, right: &Field) -> Result<Option<Ordering>, Error> {
    match (left, right) {
        (Field::Blank, _) | (_, Field::Blank) => Ok(None),
        (Field::Number { value: left, .. }, Field::Number { value: right, .. }) => Ok(left.partial_cmp(right)),
        (Field::Text(left), Field::Text(right)) => Ok(Some(left.cmp(right))),
        (Field::Number { .. }, other) | (other, _) => {
            let hint = "write a number there, or test for one first, as in `cost is number and cost > 0`";
            let message = message!(
                "cannot-order",
                "`{value}` is not a number, so it cannot be ordered against one",
                value = other
            );
            Err(function_error_with_hint(message, hint))
        }
    }
}

/// Works like Jinja's `range`, except that a blank argument gives a blank and the length is limited.
fn range(arguments: Rest<Value>) -> Result<Value, Error> {
    let mut numbers = Vec::new();
    for argument in arguments.iter() {
        match to_field(argument)? {
            Field::Blank => return Ok(Value::from(())),
            field => numbers.push(field.as_whole().ok_or_else(|| {
                let message = message!("not-a-whole-number", "`{value}` is not a whole number", value = field);
                function_error(message)
            })?),
        }
    }
    let (start, end, step) = match numbers[..] {
        [end] => (0, end, 1),
        [start, end] => (start, end, 1),
        [start, end, step] if step != 0 => (start, end, step),
        _ => {
            let message =
                message!("bad-range", "`range` takes an end, or a start, an end and maybe a step that is not 0");
            return Err(function_error(message));
        }
    };
    let count = ((end - start + step - step.signum()) / step).max(0);
    if count > limits::ITEMS as i64 {
        let problem = too_many_items(count);
        let hint = problem.hint.clone();
        return Err(function_error_with_hint(problem.into_message(), hint));
    }
    Ok((0..count).map(|i| start + i * step).collect())
}

pub fn too_many_items(count: impl std::fmt::Display) -> Problem {
    let message =
        message!("too-many-items", "`{count}` items are over the limit of {limit}", count, limit = limits::ITEMS);
    Problem::new(message, "repeat it less often")
}
