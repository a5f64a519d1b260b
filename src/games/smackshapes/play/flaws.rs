//! Warns of flaws that spoil a deck even if it is balanced, such as a ranking that nobody needs to read.

use super::balance::{Balance, BalanceDetail, Guess};
use crate::base::message::{Message, message};
use crate::base::problem::Problem;
use crate::games::smackshapes::bounds::USUAL_PLAYERS;
use crate::games::smackshapes::dealer::{GameCard, GameDeck};
use crate::games::smackshapes::templates::{Aspect, GameDefinition};

/// A deck needs three cards for each player to be judged. A smaller one is taken for spare cards.
const MIN_CARDS: usize = 3 * USUAL_PLAYERS;
/// The limit on inverted rounds. With four colors, about 1 round in 100 is inverted.
const MAX_INVERTED_PERCENT: f64 = 50.0;
/// The limit on the rounds that a lazy guess gets right. A random guess gets a quarter.
const MAX_GUESSED_PERCENT: f64 = 75.0;
/// The limit on the rounds that one number wins. It applies only to a deck with three numbers or more.
const MAX_NUMBER_WINS_PERCENT: f64 = 60.0;

pub fn flaws(game: &GameDefinition, deck: &GameDeck) -> Vec<Problem> {
    [idle_actions(game, deck), lopsided_rounds(game, deck)].concat()
}

/// Warns of actions that name no card. A valid expression may do that with the values that were dealt into it.
fn idle_actions(game: &GameDefinition, deck: &GameDeck) -> Vec<Problem> {
    let possible = game.possible_cards();
    let idle = |card: &GameCard| {
        // A table's actions are checked as they are read.
        let action = card.action.as_ref().filter(|action| action.origin.name.is_empty() && !action.named.is_empty())?;
        let rule = action.rule.as_ref()?;
        if possible.iter().any(|&other| rule.matches(other).unwrap_or(false)) {
            return None;
        }
        let message = message!(
            "dealt-action-names-no-card",
            "{card} says `{text}`, which is true of no card",
            card = card.id,
            text = action.text
        );
        let hint = "make its `cards` hold for every value, or take another seed";
        Some(action.origin.blame(Problem::warning(message, hint)))
    };
    deck.cards.iter().filter_map(idle).collect()
}

/// Plays the deck, and warns of whatever decides too many rounds or none.
fn lopsided_rounds(game: &GameDefinition, deck: &GameDeck) -> Vec<Problem> {
    if deck.cards.len() < MIN_CARDS {
        return Vec::new();
    }
    let balance = Balance::estimate(deck, USUAL_PLAYERS, BalanceDetail::Everything);
    let mut flaws = Vec::new();
    let mut warn = |message: Message, hint: &str| flaws.push(Problem::warning(message, hint));
    let share = |percent: f64| format!("{percent:.0}% of rounds at {USUAL_PLAYERS} players");

    if balance.percent(balance.inverted) > MAX_INVERTED_PERCENT {
        let rounds = if balance.inverted == balance.rounds {
            "every round is".into()
        } else {
            format!("{} are", share(balance.percent(balance.inverted)))
        };
        let message = message!("mostly-inverted", "{rounds} inverted, so the rules mostly run upside down", rounds);
        warn(message, "give the cards more colors");
    }
    for guess in Guess::ALL.into_iter().filter(|&guess| balance.percent_right(guess) > MAX_GUESSED_PERCENT) {
        let message = message!(
            "ranking-not-needed",
            "nobody needs the ranking: the {guess} wins {share}",
            guess = guess.name(),
            share = share(balance.percent_right(guess))
        );
        warn(message, "vary the rankings, the shapes and the actions more");
    }
    let numbers = balance.wins_by(game, deck, Aspect::Number);
    for &(number, wins) in &numbers {
        if numbers.len() > 2 && balance.percent(wins) > MAX_NUMBER_WINS_PERCENT {
            let message = message!(
                "number-wins-too-often",
                "the number {number} wins {share}",
                number,
                share = share(balance.percent(wins))
            );
            warn(message, "let fewer actions favor it, or give fewer cards that number");
        }
    }
    if deck.actions().count() >= USUAL_PLAYERS && balance.decisive.iter().all(|&rounds| rounds == 0) {
        let hint = "deal actions with an effect other than `none`, which name some cards and not all";
        warn(message!("actions-never-decide", "no action ever changes which card wins"), hint);
    }
    flaws
}
