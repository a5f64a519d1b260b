//! Reports how fair a deck is, for people and for programs.

pub mod json;
pub mod table;

use std::ops::RangeInclusive;

use super::dealer::GameDeck;
use crate::base::hints::counted;
use crate::base::message::message;
use crate::base::problem::Problem;

pub const CHART_DPI: f32 = 130.0;

/// Narrows the player counts to those that a deck has enough cards for. Fails if none is left.
pub fn playable_counts(deck: &GameDeck, players: RangeInclusive<usize>) -> Result<RangeInclusive<usize>, Problem> {
    let (fewest, most) = players.into_inner();
    if fewest > deck.cards.len() {
        let cards = counted(deck.cards.len(), "card");
        let message =
            message!("deck-too-small", "a deck of {cards} is too small for {players} players", cards, players = fewest);
        return Err(Problem::new(message, "add cards, or count fewer players").about(&["players"]));
    }
    Ok(fewest..=most.min(deck.cards.len()))
}
