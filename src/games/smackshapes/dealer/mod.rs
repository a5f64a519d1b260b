//! Deals the game's cards from a seed.
//!
//! A seed must deal the same deck in every release. So the order in which dice are
//! rolled here is frozen, and nothing here depends on the design.

mod actions;
mod card;
mod deal;
pub mod slots;

pub use card::{Action, GameCard, GameDeck, card_id, card_key};
pub use deal::{deal, deal_without_slots};

#[cfg(test)]
mod tests;
