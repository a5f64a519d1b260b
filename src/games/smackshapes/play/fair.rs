//! Finds a fair deck near a random seed.

use rayon::prelude::*;

use super::balance::{Balance, BalanceDetail};
use super::even::make_even;
use super::search::distinct_effects;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::row::Set;
use crate::games::built_in::FoundSeed;
use crate::games::smackshapes::bounds::{PLAYERS, USUAL_PLAYERS};
use crate::games::smackshapes::dealer::GameDeck;
use crate::games::smackshapes::templates::{Effect, GameDefinition};

/// How many percentage points from its fair share of the wins a shape or color may be in a fair deck.
pub const FAIR_POINTS: f64 = 2.0;
/// How many points from its fair share a shape or color may be, for a report to call the deck well balanced.
pub const WELL_BALANCED: f64 = 3.5;
/// One seed in a hundred deals the built-in game fairly, so this many miss once in millions of searches.
const MAX_SEEDS: u64 = 1536;
/// A large deck takes longer to judge, so fewer seeds are tried.
const MAX_SETS_PLAYED: u64 = 100_000_000;
const SEEDS_PER_BATCH: u64 = 32;
/// Nearly every fair deck can be made even, so a game that fails this often never will.
const MAX_EVEN_TRIES: usize = 20;

#[derive(Clone, Copy)]
struct Candidate {
    seed: u64,
    missing_effects: usize,
    points_off: f64,
}

impl Candidate {
    fn is_fair(&self) -> bool {
        self.missing_effects == 0 && self.points_off <= FAIR_POINTS
    }

    /// Returns a sort key that is lower for a better deck. The bits of a float that is not negative sort as its value
    /// does.
    fn shortfall(&self) -> (usize, u64) {
        (self.missing_effects, self.points_off.to_bits())
    }
}

/// Returns the first fair seed from `first` on, or else the best of those tried. `deal` gives a seed's whole deck,
/// since an expansion may be printed later. The base cards must be fair by themselves too.
pub fn fair_seed(game: &GameDefinition, first: u64, deal: impl Fn(u64) -> GameDeck + Sync) -> FoundSeed {
    let sample = deal(first);
    let is_dealt = |effect: &Effect| game.actions.iter().any(|action| action.weight > 0 && action.effect == *effect);
    let wanted_effects = Effect::ALL.into_iter().filter(is_dealt).count().min(sample.actions().count());
    let max_seeds = (MAX_SETS_PLAYED / Balance::sets_estimated(&sample, USUAL_PLAYERS).max(1)).min(MAX_SEEDS);
    let judge = |deck: &GameDeck| Candidate {
        seed: deck.seed,
        missing_effects: wanted_effects.saturating_sub(distinct_effects(deck)),
        points_off: points_off(game, deck).max(points_off(game, &base_of(deck))),
    };

    let mut best = judge(&sample);
    let mut tried = 1;
    while !best.is_fair() && tried < max_seeds {
        let batch = tried..max_seeds.min(tried + SEEDS_PER_BATCH);
        tried = batch.end;
        let decks: Vec<GameDeck> = batch.into_par_iter().map(|offset| deal(first.wrapping_add(offset))).collect();
        // A card table with no blank cell is the same for every seed.
        if decks.iter().all(|deck| deck.cards == sample.cards) {
            break;
        }
        // Counting rounds is the slow part, so a deck with fewer effects than the best is spared it.
        let may_be_better =
            |deck: &&GameDeck| wanted_effects.saturating_sub(distinct_effects(deck)) <= best.missing_effects;
        let judged: Vec<Candidate> = decks.par_iter().filter(may_be_better).map(judge).collect();
        best = match judged.iter().copied().find(Candidate::is_fair) {
            Some(fair) => fair,
            None => judged.into_iter().chain([best]).min_by_key(Candidate::shortfall).unwrap_or(best),
        };
    }
    FoundSeed { seed: best.seed, warning: (!best.is_fair()).then(|| no_fair_seed_warning(best, tried)) }
}

/// Returns the first fair seed from `first` on whose deck can also be made even, or else the last one found.
pub fn even_seed(game: &GameDefinition, first: u64, deal: impl Fn(u64) -> GameDeck + Sync) -> FoundSeed {
    let mut found = fair_seed(game, first, &deal);
    for _ in 1..MAX_EVEN_TRIES {
        if found.warning.is_some() || make_even(game, &mut deal(found.seed)).is_none() {
            break;
        }
        found = fair_seed(game, found.seed.wrapping_add(1), &deal);
    }
    found
}

fn base_of(deck: &GameDeck) -> GameDeck {
    GameDeck { seed: deck.seed, cards: deck.cards.iter().filter(|card| card.set == Set::Base).cloned().collect() }
}

/// Returns how far the most lopsided shape or color is from its fair share, or 0 for a deck too small to play.
fn points_off(game: &GameDefinition, deck: &GameDeck) -> f64 {
    let players = deck.cards.len().min(USUAL_PLAYERS);
    if players < *PLAYERS.start() {
        return 0.0;
    }
    let (.., points) = Balance::estimate(deck, players, BalanceDetail::WinsOnly).most_lopsided(game, deck);
    points.abs()
}

fn no_fair_seed_warning(best: Candidate, tried: u64) -> Problem {
    let effects = match best.missing_effects {
        0 => String::new(),
        missing => format!(", and lacks {missing} of the effects"),
    };
    let message = message!(
        "no-fair-seed",
        "none of {tried} seeds deals a fair deck, so this is the best: \
         it is {points} points off at {players} players{effects}",
        tried,
        points = format!("{:.1}", best.points_off),
        players = USUAL_PLAYERS,
        effects
    );
    Problem::warning(message, "`smackshapes analyze` shows what is lopsided; as many colors as shapes deal most evenly")
}
