//! The game's rules page and balance chart, and its pick of cards to show.

mod chart;
mod rules;
mod rules_cards;
mod rules_text;
mod showcase;
mod sprites;
mod worked_round;

pub use chart::balance_chart;
pub use rules::RulesPage;
pub use rules_cards::rules_cards;
#[cfg(feature = "page")]
pub use rules_text::expansion_text;
pub use rules_text::rules_text;
pub use showcase::pick_showcase;
pub use sprites::Sprites;
