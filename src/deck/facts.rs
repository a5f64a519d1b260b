//! The names under which layouts see the facts about the whole deck.

use super::field::{Field, Record};
use crate::draw::text::RichText;

pub const DECK: &str = "deck";
pub const LOOKUP: &str = "lookup";

/// Returns one of the texts under `deck`, such as `title`.
pub fn deck_fact(facts: &Record, name: &str) -> RichText {
    match facts.get(DECK) {
        Some(Field::Record(deck)) => deck.get(name).map(Field::rich_text).unwrap_or_default(),
        _ => RichText::default(),
    }
}
