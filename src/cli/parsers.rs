//! Reads flags' values for clap.

use std::ops::RangeInclusive;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::base::choice::Choice;

/// One of a setting's words, each with its help.
pub fn choice<T: Choice + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::ALL.iter().map(|(_, name, help)| PossibleValue::new(name).help(help)))
        .try_map(|word| T::parse(&word))
}

/// A whole number, refused with the name of its limit.
pub fn count<T: std::str::FromStr + PartialOrd + std::fmt::Display>(
    text: &str,
    limit: RangeInclusive<T>,
    noun: &str,
) -> Result<T, String> {
    let number = text.trim().parse().ok().filter(|number| limit.contains(number));
    number.ok_or_else(|| format!("the limit is {} to {} {noun}, as a whole number", limit.start(), limit.end()))
}
