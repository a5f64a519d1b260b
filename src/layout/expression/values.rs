//! Fields as MiniJinja's values, and back.

use std::fmt;
use std::sync::Arc;

use minijinja::value::{Enumerator, Object, Value, ValueKind};
use minijinja::{Error, ErrorKind};

use crate::base::limits;
use crate::base::message::{Message, message};
use crate::deck::field::{Field, Record};

/// A record, which keeps its order and needs no copy.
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

#[derive(Debug)]
struct BrokenValue(Field);

impl Object for BrokenValue {}

/// A fault that our own functions find. It travels through MiniJinja as the source of an error.
#[derive(Debug)]
pub struct Refusal {
    pub message: Message,
    pub hint: Option<String>,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message.text)
    }
}

impl std::error::Error for Refusal {}

impl Refusal {
    /// `None` for an error of MiniJinja's own.
    pub fn of(error: &Error) -> Option<&Refusal> {
        std::error::Error::source(error)?.downcast_ref()
    }
}

pub fn refusal(message: Message) -> Error {
    Error::from(ErrorKind::InvalidOperation).with_source(Refusal { message, hint: None })
}

pub fn refusal_with_hint(message: Message, hint: impl Into<String>) -> Error {
    Error::from(ErrorKind::InvalidOperation).with_source(Refusal { message, hint: Some(hint.into()) })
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

/// Refuses a cell that holds an error.
pub fn usable(value: Value) -> Result<Value, Error> {
    match value.downcast_object_ref::<BrokenValue>().and_then(|broken| broken.0.fault()) {
        Some(fault) => Err(refusal(fault.into_message())),
        None => Ok(value),
    }
}

pub fn to_field(value: &Value) -> Result<Field, Error> {
    let mut room = limits::DRAWN_ELEMENTS;
    convert(value, &mut room)
}

/// MiniJinja repeats lists lazily, so `room` counts every value that is really made.
fn convert(value: &Value, room: &mut usize) -> Result<Field, Error> {
    *room = room.checked_sub(1).ok_or_else(|| {
        let message = message!(
            "list-too-large",
            "the limit is {limit} items in a list and the lists in it",
            limit = limits::DRAWN_ELEMENTS
        );
        refusal(message)
    })?;
    if let Some(record) = value.downcast_object_ref::<RecordValue>() {
        return Ok(Field::Record(record.0.clone()));
    }
    Ok(match usable(value.clone())?.kind() {
        ValueKind::Undefined | ValueKind::None => Field::Blank,
        ValueKind::Bool => Field::Flag(value.is_true()),
        ValueKind::Number => match f64::try_from(value.clone()) {
            Ok(number) if number.is_finite() => Field::number(number),
            _ => return Err(refusal(message!("result-not-finite", "the result is too large, or is a division by 0"))),
        },
        ValueKind::Seq | ValueKind::Iterable => {
            Field::List(value.try_iter()?.map(|item| convert(&item, room)).collect::<Result<_, _>>()?)
        }
        ValueKind::Map => {
            let entry = |key: Value| Ok((key.to_string(), convert(&value.get_item(&key)?, room)?));
            Field::Record(Arc::new(value.try_iter()?.map(entry).collect::<Result<_, Error>>()?))
        }
        _ => Field::text(value.to_string()),
    })
}
