//! Counts who wins, over every possible round.

use rayon::prelude::*;

use super::referee::{MAX_SEATS, MAX_SHAPES, Referee};
use crate::base::dice::Dice;
use crate::games::smackshapes::dealer::GameDeck;
use crate::games::smackshapes::templates::{Aspect, Effect, GameDefinition};

/// Past this many sets of cards, one player count takes too long to count.
const MAX_SETS_COUNTED: u64 = 30_000_000;
const SAMPLED_SETS: u64 = 1_000_000;
const SAMPLE_BATCHES: u64 = 100;
/// The sample's seed is fixed, so that a sampled report can be made again.
pub const SAMPLE_SEED: u64 = 1;
/// What one right guess counts as. A tie between up to six cards gets a whole share of it.
const GUESS_UNIT: u64 = 60;

/// A way to tap without reading the ranking. Ties are broken at random.
#[derive(Clone, Copy)]
pub enum Guess {
    HighestNumber,
    StartCard,
    MostCommonShape,
}

impl Guess {
    pub const ALL: [Guess; 3] = [Guess::HighestNumber, Guess::StartCard, Guess::MostCommonShape];

    pub fn name(self) -> &'static str {
        ["highest number", "start player's card", "most common shape"][self as usize]
    }
}

/// The outcome of all rounds, or of a sample, at one player count.
#[derive(Clone)]
pub struct Balance {
    pub players: usize,
    pub rounds: u64,
    pub is_sampled: bool,
    /// How many of the rounds are inverted.
    pub inverted: u64,
    /// For each card, the rounds it wins.
    pub wins: Vec<u64>,
    /// For each card with an action, the rounds it is revealed in.
    pub revealed: Vec<u64>,
    /// For each card, the rounds that another card would win without its action.
    pub decisive: Vec<u64>,
    /// For each `Guess`, the rounds that it gets right, times `GUESS_UNIT`.
    guessed: [u64; 3],
}

/// How much of a `Balance` is counted. `WinsOnly` is quicker, and counts just `rounds` and `wins`.
#[derive(Clone, Copy, PartialEq)]
pub enum BalanceDetail {
    WinsOnly,
    Everything,
}

/// Returns the number of ways to choose `players` of `cards`.
fn set_count(cards: usize, players: usize) -> u64 {
    (0..players as u64).fold(1, |sets, i| sets * (cards as u64).saturating_sub(i) / (i + 1))
}

impl Balance {
    fn empty(cards: usize, players: usize, is_sampled: bool) -> Balance {
        let zeros = || vec![0; cards];
        Balance {
            players,
            rounds: 0,
            is_sampled,
            inverted: 0,
            wins: zeros(),
            revealed: zeros(),
            decisive: zeros(),
            guessed: [0; 3],
        }
    }

    /// Plays every round, or a sample if there are far too many. The deck must have at least `players` cards.
    pub fn count(deck: &GameDeck, players: usize, detail: BalanceDetail) -> Balance {
        Balance::count_up_to(MAX_SETS_COUNTED, deck, players, detail)
    }

    /// Counts as `count` does, but plays a sample as soon as that is quicker.
    pub fn estimate(deck: &GameDeck, players: usize, detail: BalanceDetail) -> Balance {
        Balance::count_up_to(SAMPLED_SETS, deck, players, detail)
    }

    /// Returns how many sets of cards an estimate plays.
    pub fn sets_estimated(deck: &GameDeck, players: usize) -> u64 {
        set_count(deck.cards.len(), players).min(SAMPLED_SETS)
    }

    fn count_up_to(max_sets: u64, deck: &GameDeck, players: usize, detail: BalanceDetail) -> Balance {
        let referee = Referee::new(deck);
        let cards = deck.cards.len();
        let is_sampled = set_count(cards, players) > max_sets;
        let empty = || Balance::empty(cards, players, is_sampled);
        let batch = |batch: usize| {
            let mut balance = empty();
            for_each_set_in_batch(cards, players, batch, is_sampled, &mut |set| {
                balance.tally(deck, &referee, set, detail)
            });
            balance
        };
        (0..batches(cards, is_sampled)).into_par_iter().with_max_len(1).map(batch).reduce(empty, Balance::merge)
    }

    fn merge(mut self, other: Balance) -> Balance {
        let add = |sums: &mut [u64], more: &[u64]| {
            for (sum, more) in sums.iter_mut().zip(more) {
                *sum += more;
            }
        };
        add(&mut self.wins, &other.wins);
        add(&mut self.revealed, &other.revealed);
        add(&mut self.decisive, &other.decisive);
        add(&mut self.guessed, &other.guessed);
        Balance { rounds: self.rounds + other.rounds, inverted: self.inverted + other.inverted, ..self }
    }

    /// Plays one set of cards once with each as the start player's.
    fn tally(&mut self, deck: &GameDeck, referee: &Referee, set: &[usize], detail: BalanceDetail) {
        let rounds = set.len() as u64;
        let showdown = referee.showdown(set, None);
        let mut winners = [0; MAX_SEATS];
        for (winner, &start) in winners.iter_mut().zip(set) {
            *winner = referee.winner(&showdown, start);
            self.wins[set[*winner]] += 1;
        }
        self.rounds += rounds;
        if detail == BalanceDetail::WinsOnly {
            return;
        }
        self.inverted += u64::from(showdown.is_inverted) * rounds;
        self.tally_guesses(deck, set, &winners[..set.len()]);
        for (seat, &card) in set.iter().enumerate() {
            let Some(action) = &deck.cards[card].action else { continue };
            self.revealed[card] += rounds;
            if action.effect != Effect::None {
                let without = referee.showdown(set, Some(seat));
                let changed =
                    set.iter().zip(winners).filter(|&(&start, winner)| referee.winner(&without, start) != winner);
                self.decisive[card] += changed.count() as u64;
            }
        }
    }

    /// Counts how often each guess is right. `winners` has the winning seat for each start player.
    fn tally_guesses(&mut self, deck: &GameDeck, set: &[usize], winners: &[usize]) {
        let mut numbers = [0; MAX_SEATS];
        let mut of_shape = [0; MAX_SHAPES];
        for (number, &card) in numbers.iter_mut().zip(set) {
            *number = deck.cards[card].number;
            of_shape[deck.cards[card].shape] += 1;
        }
        let mut same_shape = [0; MAX_SEATS];
        for (count, &card) in same_shape.iter_mut().zip(set) {
            *count = of_shape[deck.cards[card].shape];
        }
        for (guess, keys) in [(Guess::HighestNumber, numbers), (Guess::MostCommonShape, same_shape)] {
            let highest = keys.into_iter().max().unwrap_or(0);
            let tied = keys.iter().filter(|&&key| key == highest).count() as u32;
            let right = winners.iter().filter(|&&winner| keys[winner] == highest).count() as u32;
            self.guessed[guess as usize] += u64::from(right * GUESS_UNIT as u32 / tied);
        }
        self.guessed[Guess::StartCard as usize] +=
            GUESS_UNIT * winners.iter().enumerate().filter(|(start, winner)| start == *winner).count() as u64;
    }

    /// Returns a number of rounds as a percentage of all rounds.
    pub fn percent(&self, rounds: u64) -> f64 {
        100.0 * rounds as f64 / self.rounds as f64
    }

    pub fn percent_right(&self, guess: Guess) -> f64 {
        self.percent(self.guessed[guess as usize]) / GUESS_UNIT as f64
    }

    /// Returns the 95% margin of error of a share of all rounds, in points, or `None` if all rounds were counted. It
    /// counts sets, because the rounds of one set are not independent.
    pub fn margin_of_error(&self) -> Option<f64> {
        // A share of one half varies the most.
        const WIDEST_VARIANCE: f64 = 0.25;
        const POINTS_AT_95: f64 = 196.0;
        self.is_sampled.then(|| POINTS_AT_95 * (WIDEST_VARIANCE / SAMPLED_SETS as f64).sqrt())
    }

    /// Returns each color, shape or number of the deck, with the rounds that its cards win.
    pub fn wins_by(&self, game: &GameDefinition, deck: &GameDeck, aspect: Aspect) -> Vec<(usize, u64)> {
        let mut values = if aspect == Aspect::Number {
            deck.cards.iter().map(|card| card.number).collect()
        } else {
            game.values(aspect)
        };
        values.sort_unstable();
        values.dedup();
        let wins = |value| {
            deck.cards
                .iter()
                .zip(&self.wins)
                .filter(|(card, _)| card.value(aspect) == value)
                .map(|(_, wins)| wins)
                .sum()
        };
        values.into_iter().map(|value| (value, wins(value))).collect()
    }

    /// Returns the shape or color that is farthest from a fair share, and the points by which it is over that share.
    /// They are negative if it is under.
    pub fn most_lopsided(&self, game: &GameDefinition, deck: &GameDeck) -> (Aspect, usize, f64) {
        let mut worst = (Aspect::Shape, 0, 0.0f64);
        for aspect in [Aspect::Shape, Aspect::Color] {
            let wins = self.wins_by(game, deck, aspect);
            for &(value, won) in &wins {
                // The products are whole numbers, so that an even deck is off by exactly 0.
                let off = 100.0 * ((won * wins.len() as u64) as f64 - self.rounds as f64)
                    / (self.rounds * wins.len() as u64) as f64;
                if off.abs() > worst.2.abs() {
                    worst = (aspect, value, off);
                }
            }
        }
        worst
    }
}

/// Visits every set of `players` cards, or a sample if there are too many.
pub fn for_each_set(cards: usize, players: usize, mut visit: impl FnMut(&[usize])) {
    let is_sampled = set_count(cards, players) > SAMPLED_SETS;
    for batch in 0..batches(cards, is_sampled) {
        for_each_set_in_batch(cards, players, batch, is_sampled, &mut visit);
    }
}

fn batches(cards: usize, is_sampled: bool) -> usize {
    if is_sampled { SAMPLE_BATCHES as usize } else { cards }
}

/// A batch is a part of the sample, or else every set whose lowest card is the batch's number.
fn for_each_set_in_batch(
    cards: usize,
    players: usize,
    batch: usize,
    is_sampled: bool,
    visit: &mut impl FnMut(&[usize]),
) {
    if is_sampled {
        let mut dice = Dice::new(SAMPLE_SEED, "sample", batch as u64);
        for _ in 0..SAMPLED_SETS / SAMPLE_BATCHES {
            visit(&dice.draw(players, cards));
        }
    } else {
        fill_set(&mut [batch; MAX_SEATS][..players], 1, cards, visit);
    }
}

/// Calls `visit` with every way to fill `set[filled..]` with rising cards below `cards`.
fn fill_set(set: &mut [usize], filled: usize, cards: usize, visit: &mut impl FnMut(&[usize])) {
    if filled == set.len() {
        return visit(set);
    }
    for card in set[filled - 1] + 1..cards {
        set[filled] = card;
        fill_set(set, filled + 1, cards, visit);
    }
}
