//! Writes the balance as JSON, for programs.

use serde_json::{Value, json};

use crate::deck::list::JSON_FORMAT;
use crate::games::smackshapes::dealer::GameDeck;
use crate::games::smackshapes::play::balance::{Balance, Guess, SAMPLE_SEED};
use crate::games::smackshapes::play::search::Finding;
use crate::games::smackshapes::templates::{Aspect, GameDefinition};

pub fn report(game: &GameDefinition, deck: &GameDeck, balances: &[Balance]) -> Value {
    let players: Value =
        balances.iter().map(|balance| (balance.players.to_string(), balance_json(game, deck, balance))).collect();
    json!({"format": JSON_FORMAT, "seed": deck.seed, "players": players})
}

fn balance_json(game: &GameDefinition, deck: &GameDeck, balance: &Balance) -> Value {
    let wins = |aspect: Aspect| -> Value {
        balance.wins_by(game, deck, aspect).into_iter().map(|(value, won)| (game.name(aspect, value), won)).collect()
    };
    let actions = deck.cards.iter().enumerate().filter(|(_, card)| card.action.is_some());
    let action = |i: usize| json!({"revealed": balance.revealed[i], "changes_winner": balance.decisive[i]});
    json!({
        "rounds": balance.rounds,
        "shapes": wins(Aspect::Shape),
        "colors": wins(Aspect::Color),
        "numbers": wins(Aspect::Number),
        "cards": deck.ids().into_iter().zip(balance.wins.iter().copied()).collect::<Value>(),
        "inverted": balance.inverted,
        "actions": actions.map(|(i, card)| (card.id.as_str(), action(i))).collect::<Value>(),
        "guess_percent": {
            "highest_number": balance.percent_right(Guess::HighestNumber),
            "start_card": balance.percent_right(Guess::StartCard),
            "most_common_shape": balance.percent_right(Guess::MostCommonShape),
            "chance": 100.0 / balance.players as f64,
        },
        "sample": balance.margin_of_error().map(|margin| json!({"seed": SAMPLE_SEED, "margin_of_error_points": margin})),
    })
}

#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn findings(findings: &[Finding], players: usize) -> Value {
    let seed = |finding: &Finding| {
        json!({
            "seed": finding.seed,
            "points_off": finding.points_off,
            "effects": finding.effects,
            "none_actions": finding.stunts,
        })
    };
    json!({"format": JSON_FORMAT, "player_count": players, "seeds": findings.iter().map(seed).collect::<Value>()})
}
