//! Writes the card list, as a grid for people and as JSON for programs.

use serde_json::{Value, json};

use super::dealer::{Action, GameCard, GameDeck};
use super::templates::{Aspect, ColorEntry, Effect, GameDefinition};
use crate::deck::list::JSON_FORMAT;

pub fn cards_json(game: &GameDefinition, deck: &GameDeck) -> Value {
    let card = |card: &GameCard| {
        json!({
            "id": card.id,
            "set": card.set.name(),
            "shape": game.shapes[card.shape].name,
            "number": card.number,
            "color": game.colors[card.color].name,
            "ranking": ranking_names(game, card),
            "slots": card.slots,
            "action": card.action.as_ref().map(|action| action_json(game, action)),
        })
    };
    let color = |color: &ColorEntry| json!({"name": color.name, "hex": color.tint.value.to_string()});
    json!({
        "format": JSON_FORMAT,
        "seed": deck.seed,
        "shapes": game.shapes.iter().map(|shape| shape.name.as_str()).collect::<Value>(),
        "colors": game.colors.iter().map(color).collect::<Value>(),
        "slots": game.slots.iter().map(|slot| json!({"x": slot.x, "y": slot.y, "low": slot.low})).collect::<Value>(),
        "cards": deck.cards.iter().map(card).collect::<Value>(),
    })
}

fn action_json(game: &GameDefinition, action: &Action) -> Value {
    let mut value = json!({"text": action.text.to_string(), "effect": action.effect.name()});
    if action.effect.names_cards() {
        for &(aspect, named) in &action.named {
            value[aspect.name()] =
                if aspect == Aspect::Number { named.into() } else { game.name(aspect, named).into() };
        }
    }
    if let Some(rule) = &action.rule {
        value["cards"] = rule.formula.source.as_str().into();
    }
    if let Some(icon) = &action.icon {
        value["icon"] = icon.as_str().into();
    }
    if action.effect == Effect::Add {
        value["amount"] = action.amount.into();
    }
    value
}

pub fn ranking_names<'a>(game: &'a GameDefinition, card: &GameCard) -> Vec<&'a str> {
    card.ranking.iter().map(|&shape| game.shapes[shape].name.as_str()).collect()
}

/// Returns a header, and one row for each card.
pub fn cards_grid(game: &GameDefinition, deck: &GameDeck) -> Vec<Vec<String>> {
    let row = |card: &GameCard| {
        vec![
            card.id.clone(),
            card.set.name().into(),
            game.name(Aspect::Color, card.color),
            ranking_names(game, card).join(" > "),
            card.action.as_ref().map(|action| action.text.to_string()).unwrap_or_default(),
        ]
    };
    let header = ["id", "set", "color", "ranking", "action"].map(String::from).to_vec();
    [header].into_iter().chain(deck.cards.iter().map(row)).collect()
}
