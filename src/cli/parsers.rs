//! Reads flags' values for clap.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::base::choice::Choice;
pub use crate::base::input::count;

/// One of a setting's words, each with its help.
pub fn choice<T: Choice + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::ALL.iter().map(|(_, name, help)| PossibleValue::new(name).help(help)))
        .try_map(|word| T::parse(&word))
}
