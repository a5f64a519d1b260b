//! Converts fields to MiniJinja's values and back, and carries our own errors through MiniJinja.

use std::fmt;
use std::sync::Arc;

use minijinja::value::{Enumerator, Object, Value, ValueKind};
use minijinja::{Error, ErrorKind};

use crate::base::limits;
use crate::base::message::{Message, message};
use crate::deck::field::{Field, Record};

/// Wraps a record, so that it keeps its order and needs no copy.
#[derive(Debug)]
struct RecordValue(Arc<Record>);

impl Object for RecordValue {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.0.get(key.as_str()?).map(to_value)
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(self.0.keys().map(Value::from).collect())
    }
}

/// Wraps a cell that holds an error. The error is raised only if the expression uses the cell.
#[derive(Debug)]
struct BrokenValue(Field);

impl Object for BrokenValue {}

/// An error that one of our own functions raises. It travels through MiniJinja as the source of an `Error`.
#[derive(Debug)]
pub struct FunctionError {
    pub message: Message,
    pub hint: Option<String>,
}

impl fmt::Display for FunctionError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message.text)
    }
}

impl std::error::Error for FunctionError {}

impl FunctionError {
    /// Returns `None` for an error that MiniJinja raised itself.
    pub fn of(error: &Error) -> Option<&FunctionError> {
        std::error::Error::source(error)?.downcast_ref()
    }
}

pub fn function_error(message: Message) -> Error {
    Error::from(ErrorKind::InvalidOperation).with_source(FunctionError { message, hint: None })
}

pub fn function_error_with_hint(message: Message, hint: impl Into<String>) -> Error {
    Error::from(ErrorKind::InvalidOperation).with_source(FunctionError { message, hint: Some(hint.into()) })
}

pub fn to_value(field: &Field) -> Value {
    match field {
        Field::Blank => Value::from(()),
        Field::Flag(flag) | Field::Truth { value: flag, .. } => Value::from(*flag),
        Field::Number { value, .. } => field.as_whole().map_or(Value::from(*value), Value::from),
        Field::Text(_) | Field::Rich(_) | Field::Emphasized(_) => Value::from(field.to_string()),
        Field::List(items) => items.iter().map(to_value).collect(),
        Field::Record(record) => Value::from_object(RecordValue(record.clone())),
        Field::Broken { .. } => Value::from_object(BrokenValue(field.clone())),
    }
}

/// Returns the value unchanged, or fails if it is a cell that holds an error.
pub fn check_usable(value: Value) -> Result<Value, Error> {
    match value.downcast_object_ref::<BrokenValue>().and_then(|broken| broken.0.fault()) {
        Some(fault) => Err(function_error(fault.into_message())),
        None => Ok(value),
    }
}

/// Converts an expression's result. Fails for a number that is not finite, a broken cell, or too many items.
pub fn to_field(value: &Value) -> Result<Field, Error> {
    let mut remaining = limits::DRAWN_ELEMENTS;
    convert(value, &mut remaining)
}

/// Converts one value. MiniJinja repeats lists lazily, so `remaining` limits how many values are really made.
fn convert(value: &Value, remaining: &mut usize) -> Result<Field, Error> {
    *remaining = remaining.checked_sub(1).ok_or_else(|| {
        let message = message!(
            "list-too-large",
            "the limit is {limit} items in a list and the lists in it",
            limit = limits::DRAWN_ELEMENTS
        );
        function_error(message)
    })?;
    if let Some(record) = value.downcast_object_ref::<RecordValue>() {
        return Ok(Field::Record(record.0.clone()));
    }
    Ok(match check_usable(value.clone())?.kind() {
        ValueKind::Undefined | ValueKind::None => Field::Blank,
        ValueKind::Bool => Field::Flag(value.is_true()),
        ValueKind::Number => match f64::try_from(value.clone()) {
            Ok(number) if number.is_finite() => Field::number(number),
            _ => {
                return Err(function_error(message!(
                    "result-not-finite",
                    "the result is too large, or is a division by 0"
                )));
            }
        },
        ValueKind::Seq | ValueKind::Iterable => {
            Field::List(value.try_iter()?.map(|item| convert(&item, remaining)).collect::<Result<_, _>>()?)
        }
        ValueKind::Map => {
            let entry = |key: Value| Ok((key.to_string(), convert(&value.get_item(&key)?, remaining)?));
            Field::Record(Arc::new(value.try_iter()?.map(entry).collect::<Result<_, Error>>()?))
        }
        _ => Field::text(value.to_string()),
    })
}
