//! Tries seeds to find the best balanced deck.

use rayon::prelude::*;

use super::balance::{Balance, BalanceDetail};
use crate::deck::row::Set;
use crate::games::smackshapes::dealer::{GameDeck, deal_without_slots};
use crate::games::smackshapes::templates::{Effect, GameDefinition};

const MAX_FINDINGS: usize = 10;
/// A deck ranks lower if it has more stunts than this. A stunt is an action with the effect `none`.
pub const MAX_STUNTS: usize = 2;

/// How good one seed's deck is.
pub struct Finding {
    pub seed: u64,
    /// How far the most lopsided shape or color is from a fair share.
    pub points_off: f64,
    /// How many different effects the deck has.
    pub effects: usize,
    /// How many of the deck's actions have the effect `none`.
    pub stunts: usize,
}

/// Returns how many different effects a deck's actions have.
pub fn distinct_effects(deck: &GameDeck) -> usize {
    Effect::ALL.into_iter().filter(|&effect| deck.actions().any(|action| action.effect == effect)).count()
}

/// Returns the best of `count` seeds from `first` on, best first. `on_progress` is called after each seed.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn search(
    game: &GameDefinition,
    sets: &[Set],
    players: usize,
    first: u64,
    count: u64,
    on_progress: impl Fn() + Sync,
) -> Vec<Finding> {
    let try_seed = |offset: u64| {
        let deck = deal_without_slots(game, first.wrapping_add(offset), sets);
        let (.., off) = Balance::count(&deck, players, BalanceDetail::WinsOnly).most_lopsided(game, &deck);
        let stunts = deck.actions().filter(|action| action.effect == Effect::None).count();
        on_progress();
        vec![Finding { seed: deck.seed, points_off: off.abs(), effects: distinct_effects(&deck), stunts }]
    };
    // A deck of stunts is perfectly even and no fun, so variety ranks first.
    let rank = |finding: &Finding| {
        (std::cmp::Reverse(finding.effects), finding.stunts.max(MAX_STUNTS), finding.points_off.to_bits(), finding.seed)
    };
    (0..count).into_par_iter().map(try_seed).reduce(Vec::new, |mut best, mut more| {
        best.append(&mut more);
        best.sort_by_key(rank);
        best.truncate(MAX_FINDINGS);
        best
    })
}
