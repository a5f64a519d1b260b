//! Ways in which a deck can be even and still no game.

use super::balance::{Balance, BalanceDetail, Guess};
use crate::base::message::{Message, message};
use crate::base::problem::Problem;
use crate::games::smackshapes::bounds::USUAL_PLAYERS;
use crate::games::smackshapes::dealer::{GameCard, GameDeck};
use crate::games::smackshapes::templates::{Aspect, Game};

/// Three cards for each player. Fewer are spare cards, and no deck to judge.
const FEWEST_CARDS: usize = 3 * USUAL_PLAYERS;
/// In percent of all rounds. With four colors, about 1 in 100 is inverted.
const MOST_INVERTED: f64 = 50.0;
/// In percent. A random guess is right in a quarter of all rounds.
const BEST_GUESS: f64 = 75.0;
/// In percent. It is checked only if the deck has three numbers or more.
const MOST_WON_BY_A_NUMBER: f64 = 60.0;

pub fn flaws(game: &Game, deck: &GameDeck) -> Vec<Problem> {
    [idle_actions(game, deck), lopsided_rounds(game, deck)].concat()
}

/// An expression that is sound may still name no card with the values that were dealt into it.
fn idle_actions(game: &Game, deck: &GameDeck) -> Vec<Problem> {
    let possible = game.possible_cards();
    let idle = |card: &GameCard| {
        // A table's actions are checked as they are read.
        let action = card.action.as_ref().filter(|action| action.origin.name.is_empty() && !action.named.is_empty())?;
        let rule = action.rule.as_ref()?;
        possible.iter().all(|&other| !rule.names(other).unwrap_or(false)).then(|| {
            let message = message!(
                "dealt-action-names-no-card",
                "{card} says `{text}`, which is true of no card",
                card = card.id,
                text = action.text
            );
            action
                .origin
                .blame(Problem::warning(message, "make its `cards` hold for every value, or take another seed"))
        })
    };
    deck.cards.iter().filter_map(idle).collect()
}

fn lopsided_rounds(game: &Game, deck: &GameDeck) -> Vec<Problem> {
    if deck.cards.len() < FEWEST_CARDS {
        return Vec::new();
    }
    let (balance, mut flaws) = (Balance::estimate(deck, USUAL_PLAYERS, BalanceDetail::Everything), Vec::new());
    let mut warn = |message: Message, hint: &str| flaws.push(Problem::warning(message, hint));
    let share = |percent: f64| format!("{percent:.0}% of rounds at {USUAL_PLAYERS} players");

    if balance.percent(balance.inverted) > MOST_INVERTED {
        let rounds = match balance.inverted == balance.rounds {
            true => "every round is".into(),
            false => format!("{} are", share(balance.percent(balance.inverted))),
        };
        let message = message!("mostly-inverted", "{rounds} inverted, so the rules mostly run upside down", rounds);
        warn(message, "give the cards more colors");
    }
    for guess in Guess::ALL.into_iter().filter(|&guess| balance.percent_right(guess) > BEST_GUESS) {
        let message = message!(
            "ranking-not-needed",
            "nobody needs the ranking: the {guess} wins {share}",
            guess = guess.name(),
            share = share(balance.percent_right(guess))
        );
        warn(message, "vary the rankings, the shapes and the actions more");
    }
    let numbers = balance.wins_by(game, deck, Aspect::Number);
    for &(number, wins) in numbers.iter().filter(|_| numbers.len() > 2) {
        if balance.percent(wins) > MOST_WON_BY_A_NUMBER {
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
