//! Reads flags' values for clap.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::base::choice::Choice;
pub use crate::base::input::count;

/// Returns a parser for the words of a [`Choice`], each with its help text.
pub fn choice<T: Choice + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::ALL.iter().map(|(_, name, help)| PossibleValue::new(name).help(help)))
        .try_map(|word| T::parse(&word))
}
