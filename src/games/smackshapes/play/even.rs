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
use crate::games::smackshapes::templates::GameDefinition;

const PLAYER_COUNTS: [usize; 3] = [USUAL_PLAYERS - 1, USUAL_PLAYERS, USUAL_PLAYERS + 1];
/// One percentage point, in the units that shares of the wins are counted in.
const POINT: i64 = 1_000_000;
const ALL_WINS: i64 = 100 * POINT;
/// How far from even a shape or color may be at the usual player count.
const USUAL_TOLERANCE: i64 = POINT / 2;
/// How much further from even than before the deck may be at the other player counts.
const OTHER_TOLERANCE: i64 = POINT / 4;
/// The search scales all errors so that each player count's tolerance is this large.
const TOLERANCE: i64 = 1 << 14;
/// The largest error that counts as even. It leaves room for rounding.
const GOAL: i64 = TOLERANCE - TOLERANCE / 128;
/// Five shapes have this many rankings. With more shapes, this many are drawn at random.
const MAX_RANKINGS: usize = 120;
/// When no single change helps, this many cards get a random ranking, and the search goes on from there.
const RANDOMIZED_CARDS: usize = 3;
/// The search gives up after evaluating this many rankings.
const MAX_EVALUATIONS: usize = 400_000;

/// A number for each shape and then for each color. The search joins those of all player counts into one list.
type Shares = Vec<i64>;

/// The search for even rankings, with what it needs to know of the cards whose rankings may change.
struct RankingSearch {
    /// For each card and each of its rankings, the wins of the rounds that it starts. The dealt ranking comes first.
    shares: Vec<Vec<Shares>>,
    /// How far from even the deck is without those rounds.
    fixed_errors: Shares,
}

/// A ranking for each card, and how far from even that leaves the deck.
#[derive(Clone)]
struct Attempt {
    picks: Vec<usize>,
    errors: Shares,
}

/// Changes the rankings of the expansion's cards to make the deck even. Returns a warning if the search falls short.
/// `deck` must have both sets.
pub fn make_even(game: &GameDefinition, deck: &mut GameDeck) -> Option<Problem> {
    let cards: Vec<usize> = (0..deck.cards.len()).filter(|&card| deck.cards[card].set == Set::Expansion).collect();
    if cards.is_empty() || deck.cards.len() <= USUAL_PLAYERS {
        return None;
    }
    let mut dice = Dice::new(deck.seed, "even", 0);
    let others = candidate_rankings(game.shapes.len(), &mut dice);
    let with_own = |&card: &usize| [std::slice::from_ref(&deck.cards[card].ranking), &others].concat();
    let rankings: Vec<Vec<Vec<usize>>> = cards.iter().map(with_own).collect();
    let best = RankingSearch::new(game, deck, &cards, &rankings).run(&mut dice);
    for ((&card, rankings), &pick) in cards.iter().zip(&rankings).zip(&best.picks) {
        deck.cards[card].ranking = rankings[pick].clone();
    }
    let message =
        message!("not-quite-even", "no rankings were found that make seed {seed} quite even", seed = deck.seed);
    let warning = Problem::warning(message, "a random seed looks for one that is").about(&["seed"]);
    (best.largest_error() > GOAL).then_some(warning)
}

/// Returns every ranking of this many shapes, or a random sample if there are too many.
fn candidate_rankings(shapes: usize, dice: &mut Dice) -> Vec<Vec<usize>> {
    if (1..=shapes).product::<usize>() > MAX_RANKINGS {
        return (0..MAX_RANKINGS).map(|_| dice.order(shapes)).collect();
    }
    let with_shape = |rankings: Vec<Vec<usize>>, shape: usize| {
        let placed = |ranking: &Vec<usize>, index: usize| [&ranking[..index], &[shape], &ranking[index..]].concat();
        rankings.iter().flat_map(|ranking| (0..=shape).map(move |index| placed(ranking, index))).collect()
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
    /// For each card whose ranking may change, how often the best card of a shape has each color. `Rounds::offset`
    /// gives the index.
    contenders: Vec<Vec<u32>>,
}

impl Rounds {
    /// Plays all rounds, or a sample. `cards` are the sorted indexes of the cards whose rankings may change.
    fn play(game: &GameDefinition, deck: &GameDeck, cards: &[usize], players: usize) -> Rounds {
        let referee = Referee::new(deck);
        let shapes = game.shapes.len();
        let colors = game.colors.len();
        let contenders = vec![vec![0; (2 << shapes) * shapes * colors]; cards.len()];
        let mut rounds = Rounds { shapes, colors, total: 0, fixed_wins: vec![0; shapes + colors], contenders };
        let indexes: Vec<Option<usize>> = (0..deck.cards.len()).map(|card| cards.binary_search(&card).ok()).collect();
        for_each_set(deck.cards.len(), players, |set| {
            let showdown = referee.showdown(set, None);
            rounds.total += set.len() as i64;
            for &start in set {
                let Some(index) = indexes[start] else {
                    let winner = &deck.cards[set[referee.winner(&showdown, start)]];
                    rounds.fixed_wins[winner.shape] += 1;
                    rounds.fixed_wins[shapes + winner.color] += 1;
                    continue;
                };
                for (shape, seat) in showdown.contenders() {
                    let offset = rounds.offset(showdown.shapes.into(), showdown.lowest_shape_wins, shape);
                    rounds.contenders[index][offset + deck.cards[set[seat]].color] += 1;
                }
            }
        });
        rounds
    }

    /// Returns where the counts by color start in a card's `contenders`. `standing` has one bit for each shape that
    /// can still win.
    fn offset(&self, standing: usize, lowest_wins: bool, shape: usize) -> usize {
        ((2 * standing + usize::from(lowest_wins)) * self.shapes + shape) * self.colors
    }

    /// Returns the wins in the rounds that a card starts, if it has this ranking. `index` is into `contenders`.
    fn wins(&self, index: usize, ranking: &[usize]) -> Shares {
        let mut wins = vec![0; self.shapes + self.colors];
        for standing in 1..1 << self.shapes {
            let present = || ranking.iter().copied().filter(|shape| standing >> shape & 1 == 1);
            for (lowest_wins, winner) in [(false, present().next()), (true, present().next_back())] {
                let shape = winner.expect("a ranking has every shape");
                let counts = &self.contenders[index][self.offset(standing, lowest_wins, shape)..][..self.colors];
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

impl RankingSearch {
    fn new(game: &GameDefinition, deck: &GameDeck, cards: &[usize], rankings: &[Vec<Vec<usize>>]) -> RankingSearch {
        let shares = rankings.iter().map(|own| vec![Shares::new(); own.len()]).collect();
        let mut search = RankingSearch { shares, fixed_errors: Shares::new() };
        for players in PLAYER_COUNTS {
            let rounds = Rounds::play(game, deck, cards, players);
            let of_card = |(index, own): (usize, &Vec<Vec<usize>>)| -> Vec<Shares> {
                own.iter().map(|ranking| rounds.shares(&rounds.wins(index, ranking))).collect()
            };
            let shares: Vec<Vec<Shares>> = rankings.iter().enumerate().map(of_card).collect();
            let mut fixed_errors = rounds.shares(&rounds.fixed_wins);
            for (value, share) in fixed_errors.iter_mut().enumerate() {
                let competitors = if value < rounds.shapes { rounds.shapes } else { rounds.colors };
                *share -= ALL_WINS / competitors as i64;
            }
            let error_before = |value: usize| fixed_errors[value] + shares.iter().map(|own| own[0][value]).sum::<i64>();
            let largest_before = (0..fixed_errors.len()).map(|value| error_before(value).abs()).max().unwrap_or(0);
            let tolerance = if players == USUAL_PLAYERS { USUAL_TOLERANCE } else { largest_before + OTHER_TOLERANCE };

            let scaled = |share: &i64| share * TOLERANCE / tolerance;
            search.fixed_errors.extend(fixed_errors.iter().map(scaled));
            for (all, more) in search.shares.iter_mut().flatten().zip(shares.iter().flatten()) {
                all.extend(more.iter().map(scaled));
            }
        }
        search
    }

    /// Makes the best single change again and again. When none helps, it restarts near the best attempt so far.
    fn run(&self, dice: &mut Dice) -> Attempt {
        let error = |value: usize| self.fixed_errors[value] + self.shares.iter().map(|own| own[0][value]).sum::<i64>();
        let mut best =
            Attempt { picks: vec![0; self.shares.len()], errors: (0..self.fixed_errors.len()).map(error).collect() };
        let mut attempt = best.clone();
        let mut evaluated = 0;
        while best.largest_error() > GOAL && evaluated < MAX_EVALUATIONS {
            evaluated += self.shares.iter().map(Vec::len).sum::<usize>();
            if let Some((card, pick)) = self.best_change(&attempt) {
                self.change(&mut attempt, card, pick);
                if attempt.largest_error() < best.largest_error() {
                    best = attempt.clone();
                }
            } else {
                attempt = best.clone();
                for card in dice.draw(RANDOMIZED_CARDS, self.shares.len()) {
                    self.change(&mut attempt, card, dice.below(self.shares[card].len()));
                }
            }
        }
        best
    }

    /// Returns the errors that the deck would have if one card had another ranking.
    fn errors_with(&self, attempt: &Attempt, card: usize, pick: usize) -> impl Iterator<Item = i64> {
        let (old, new) = (&self.shares[card][attempt.picks[card]], &self.shares[card][pick]);
        attempt.errors.iter().zip(old).zip(new).map(|((error, old), new)| error - old + new)
    }

    fn change(&self, attempt: &mut Attempt, card: usize, pick: usize) {
        attempt.errors = self.errors_with(attempt, card, pick).collect();
        attempt.picks[card] = pick;
    }

    /// Returns the card and the ranking of the one change that helps the most, if any helps.
    fn best_change(&self, attempt: &Attempt) -> Option<(usize, usize)> {
        let changes =
            self.shares.iter().enumerate().flat_map(|(card, own)| (0..own.len()).map(move |pick| (card, pick)));
        let costs = changes.map(|(card, pick)| (cost(self.errors_with(attempt, card, pick)), (card, pick)));
        let (lowest_cost, change) = costs.min()?;
        (lowest_cost < cost(attempt.errors.iter().copied())).then_some(change)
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
