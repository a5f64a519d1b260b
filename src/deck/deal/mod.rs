//! `[[deal]]`: decks that are generated, not typed.

mod dealer;
mod recipe;

pub use dealer::deal_rows;
pub use recipe::{MAX_WEIGHT, Recipe};
