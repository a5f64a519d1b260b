//! Gives the expansion's cards other rankings, so that shapes and colors win evenly.
//!
//! A ranking counts only in the rounds that its card starts, so each card's share of the wins can be worked
//! out once for each ranking that it might have. The search then only adds those shares up. It uses whole
//! numbers and seeded dice alone, since a seed must deal the same deck everywhere and in every release.

use super::balance::for_each_set;
use super::referee::Referee;
use crate::base::dice::Dice;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::row::Set;
use crate::games::smackshapes::bounds::USUAL_PLAYERS;
use crate::games::smackshapes::dealer::GameDeck;
use crate::games::smackshapes::templates::Game;

const PLAYER_COUNTS: [usize; 3] = [USUAL_PLAYERS - 1, USUAL_PLAYERS, USUAL_PLAYERS + 1];
/// Shares of the wins are counted in these parts of a percentage point.
const POINT: i64 = 1_000_000;
const ALL_WINS: i64 = 100 * POINT;
/// How far from even a shape or color may be at the usual table, and how much worse than before at the others.
const USUAL_TOLERANCE: i64 = POINT / 2;
const OTHER_TOLERANCE: i64 = POINT / 4;
/// The search measures in these parts of a tolerance. The goal leaves room for its rounding.
const TOLERANCE: i64 = 1 << 14;
const GOAL: i64 = TOLERANCE - TOLERANCE / 128;
/// Five shapes have this many rankings. With more shapes, so many are drawn.
const MOST_RANKINGS: usize = 120;
/// When no single change helps, so many cards get a random ranking, and the search goes on from there.
const SHAKEN_CARDS: usize = 3;
/// It gives up after weighing this many rankings.
const MOST_WEIGHED: usize = 400_000;

/// For each player count, a number for each shape and then for each color.
type Shares = Vec<i64>;

/// The cards whose rankings may change, with all that the search needs of them.
struct Options {
    /// For each card and each of its rankings, the wins of the rounds that it starts. Its own ranking is the first.
    shares: Vec<Vec<Shares>>,
    /// How far from even the deck is without those rounds.
    rest: Shares,
}

/// A ranking for each card, and how far from even that leaves the deck.
#[derive(Clone)]
struct Attempt {
    picks: Vec<usize>,
    errors: Shares,
}

/// Returns a warning if the search falls short. `deck` has both sets.
pub fn make_even(game: &Game, deck: &mut GameDeck) -> Option<Problem> {
    let cards: Vec<usize> = (0..deck.cards.len()).filter(|&card| deck.cards[card].set == Set::Expansion).collect();
    if cards.is_empty() || deck.cards.len() <= USUAL_PLAYERS {
        return None;
    }
    let mut dice = Dice::new(deck.seed, "even", 0);
    let others = rankings(game.shapes.len(), &mut dice);
    let with_own = |&card: &usize| [std::slice::from_ref(&deck.cards[card].ranking), &others].concat();
    let rankings: Vec<Vec<Vec<usize>>> = cards.iter().map(with_own).collect();
    let best = Options::new(game, deck, &cards, &rankings).search(&mut dice);
    for ((&card, rankings), &pick) in cards.iter().zip(&rankings).zip(&best.picks) {
        deck.cards[card].ranking = rankings[pick].clone();
    }
    let message =
        message!("not-quite-even", "no rankings were found that make seed {seed} quite even", seed = deck.seed);
    let warning = Problem::warning(message, "a random seed looks for one that is").about(&["seed"]);
    (best.largest_error() > GOAL).then_some(warning)
}

fn rankings(shapes: usize, dice: &mut Dice) -> Vec<Vec<usize>> {
    if (1..=shapes).product::<usize>() > MOST_RANKINGS {
        return (0..MOST_RANKINGS).map(|_| dice.order(shapes)).collect();
    }
    let with_shape = |rankings: Vec<Vec<usize>>, shape: usize| {
        let placed = |ranking: &Vec<usize>, place: usize| [&ranking[..place], &[shape], &ranking[place..]].concat();
        rankings.iter().flat_map(|ranking| (0..=shape).map(move |place| placed(ranking, place))).collect()
    };
    (0..shapes).fold(vec![Vec::new()], with_shape)
}

/// The rounds at one player count, sorted so that any ranking can be scored without playing them again.
struct Rounds {
    shapes: usize,
    colors: usize,
    total: i64,
    /// The wins in the rounds that a card with a fixed ranking starts.
    fixed_wins: Shares,
    /// For each other card, by `Rounds::slot`: how often the best card of a shape has each color.
    contenders: Vec<Vec<u32>>,
}

impl Rounds {
    fn play(game: &Game, deck: &GameDeck, cards: &[usize], players: usize) -> Rounds {
        let (referee, shapes, colors) = (Referee::new(deck), game.shapes.len(), game.colors.len());
        let contenders = vec![vec![0; (2 << shapes) * shapes * colors]; cards.len()];
        let mut rounds = Rounds { shapes, colors, total: 0, fixed_wins: vec![0; shapes + colors], contenders };
        let places: Vec<Option<usize>> = (0..deck.cards.len()).map(|card| cards.binary_search(&card).ok()).collect();
        for_each_set(deck.cards.len(), players, |set| {
            let showdown = referee.showdown(set, None);
            rounds.total += set.len() as i64;
            for &start in set {
                let Some(place) = places[start] else {
                    let winner = &deck.cards[set[referee.winner(&showdown, start)]];
                    rounds.fixed_wins[winner.shape] += 1;
                    rounds.fixed_wins[shapes + winner.color] += 1;
                    continue;
                };
                for (shape, seat) in showdown.contenders() {
                    let slot = rounds.slot(showdown.shapes.into(), showdown.lowest_shape_wins, shape);
                    rounds.contenders[place][slot + deck.cards[set[seat]].color] += 1;
                }
            }
        });
        rounds
    }

    /// `standing` has one bit for each shape that can still win.
    fn slot(&self, standing: usize, lowest_wins: bool, shape: usize) -> usize {
        ((2 * standing + usize::from(lowest_wins)) * self.shapes + shape) * self.colors
    }

    /// The wins in the rounds that a card starts, if it has this ranking.
    fn wins(&self, place: usize, ranking: &[usize]) -> Shares {
        let mut wins = vec![0; self.shapes + self.colors];
        for standing in 1..1 << self.shapes {
            let present = || ranking.iter().copied().filter(|shape| standing >> shape & 1 == 1);
            for (lowest_wins, winner) in [(false, present().next()), (true, present().next_back())] {
                let shape = winner.expect("a ranking has every shape");
                let counts = &self.contenders[place][self.slot(standing, lowest_wins, shape)..][..self.colors];
                for (color, &count) in counts.iter().enumerate() {
                    wins[shape] += i64::from(count);
                    wins[self.shapes + color] += i64::from(count);
                }
            }
        }
        wins
    }

    fn shares(&self, wins: &[i64]) -> Shares {
        wins.iter().map(|wins| wins * ALL_WINS / self.total).collect()
    }
}

impl Options {
    fn new(game: &Game, deck: &GameDeck, cards: &[usize], rankings: &[Vec<Vec<usize>>]) -> Options {
        let shares = rankings.iter().map(|own| vec![Shares::new(); own.len()]).collect();
        let mut options = Options { shares, rest: Shares::new() };
        for players in PLAYER_COUNTS {
            let rounds = Rounds::play(game, deck, cards, players);
            let of_card = |(place, own): (usize, &Vec<Vec<usize>>)| -> Vec<Shares> {
                own.iter().map(|ranking| rounds.shares(&rounds.wins(place, ranking))).collect()
            };
            let shares: Vec<Vec<Shares>> = rankings.iter().enumerate().map(of_card).collect();
            let mut rest = rounds.shares(&rounds.fixed_wins);
            for (value, share) in rest.iter_mut().enumerate() {
                *share -= ALL_WINS / if value < rounds.shapes { rounds.shapes } else { rounds.colors } as i64;
            }
            let error_before = |value: usize| rest[value] + shares.iter().map(|own| own[0][value]).sum::<i64>();
            let largest_before = (0..rest.len()).map(|value| error_before(value).abs()).max().unwrap_or(0);
            let tolerance = if players == USUAL_PLAYERS { USUAL_TOLERANCE } else { largest_before + OTHER_TOLERANCE };

            let scaled = |share: &i64| share * TOLERANCE / tolerance;
            options.rest.extend(rest.iter().map(scaled));
            for (all, more) in options.shares.iter_mut().flatten().zip(shares.iter().flatten()) {
                all.extend(more.iter().map(scaled));
            }
        }
        options
    }

    fn search(&self, dice: &mut Dice) -> Attempt {
        let error = |value: usize| self.rest[value] + self.shares.iter().map(|own| own[0][value]).sum::<i64>();
        let mut best = Attempt { picks: vec![0; self.shares.len()], errors: (0..self.rest.len()).map(error).collect() };
        let (mut attempt, mut weighed) = (best.clone(), 0);
        while best.largest_error() > GOAL && weighed < MOST_WEIGHED {
            weighed += self.shares.iter().map(Vec::len).sum::<usize>();
            if let Some((card, pick)) = self.best_change(&attempt) {
                self.change(&mut attempt, card, pick);
                if attempt.largest_error() < best.largest_error() {
                    best = attempt.clone();
                }
            } else {
                attempt = best.clone();
                for card in dice.draw(SHAKEN_CARDS, self.shares.len()) {
                    self.change(&mut attempt, card, dice.below(self.shares[card].len()));
                }
            }
        }
        best
    }

    /// The errors if one card had another ranking.
    fn errors_with(&self, attempt: &Attempt, card: usize, pick: usize) -> impl Iterator<Item = i64> {
        let (old, new) = (&self.shares[card][attempt.picks[card]], &self.shares[card][pick]);
        attempt.errors.iter().zip(old).zip(new).map(|((error, old), new)| error - old + new)
    }

    fn change(&self, attempt: &mut Attempt, card: usize, pick: usize) {
        attempt.errors = self.errors_with(attempt, card, pick).collect();
        attempt.picks[card] = pick;
    }

    /// The one change of a ranking that helps the most, if any helps.
    fn best_change(&self, attempt: &Attempt) -> Option<(usize, usize)> {
        let changes =
            self.shares.iter().enumerate().flat_map(|(card, own)| (0..own.len()).map(move |pick| (card, pick)));
        let weighed = changes.map(|(card, pick)| (cost(self.errors_with(attempt, card, pick)), (card, pick)));
        weighed.min().filter(|(least, _)| *least < cost(attempt.errors.iter().copied())).map(|(_, change)| change)
    }
}

/// Fourth powers let the largest errors decide, and still reward a gain in the others.
fn cost(errors: impl Iterator<Item = i64>) -> u128 {
    errors.map(|error| u128::from(error.unsigned_abs().pow(2)).pow(2)).sum()
}

impl Attempt {
    fn largest_error(&self) -> i64 {
        self.errors.iter().map(|error| error.abs()).max().unwrap_or(0)
    }
}
