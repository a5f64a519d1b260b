//! The card list, for people and for programs.

use serde_json::{Value, json};

use super::{Action, Card, Deck};
use crate::project::{Aspect, Effect, Project};

pub fn json(project: &Project, deck: &Deck) -> Value {
    let card = |card: &Card| {
        json!({
            "id": card.id,
            "set": card.set.name(),
            "shape": project.shapes[card.shape].name,
            "number": card.number,
            "color": project.colors[card.color].name,
            "ranking": ranking(project, card),
            "slots": card.slots,
            "action": card.action.as_ref().map(|action| action_json(project, action)),
        })
    };
    json!({
        "format": 1,
        "seed": deck.seed,
        "shapes": project.shapes.iter().map(|shape| shape.name.as_str()).collect::<Value>(),
        "colors": project.colors.iter().map(|color| json!({"name": color.name, "hex": color.tint.value.to_string()})).collect::<Value>(),
        "slots": project.slots.iter().map(|slot| json!({"x": slot.x, "y": slot.y, "low": slot.low})).collect::<Value>(),
        "cards": deck.cards.iter().map(card).collect::<Value>(),
    })
}

fn action_json(project: &Project, action: &Action) -> Value {
    let mut value = json!({"text": action.text.to_string(), "effect": action.effect.name()});
    match action.target() {
        Some((Aspect::Number, number)) => value["number"] = number.into(),
        Some((aspect, index)) => value[aspect.name()] = project.name(aspect, index).into(),
        None => {}
    }
    if action.effect == Effect::Add {
        value["amount"] = action.amount.into();
    }
    value
}

pub(super) fn ranking<'a>(project: &'a Project, card: &Card) -> Vec<&'a str> {
    card.ranking.iter().map(|&shape| project.shapes[shape].name.as_str()).collect()
}

/// A header and one row for each card.
pub fn rows(project: &Project, deck: &Deck) -> Vec<Vec<String>> {
    let row = |card: &Card| {
        vec![
            card.id.clone(),
            card.set.name().into(),
            project.name(Aspect::Color, card.color),
            ranking(project, card).join(" > "),
            card.action.as_ref().map(|action| action.text.to_string()).unwrap_or_default(),
        ]
    };
    let header = ["id", "set", "color", "ranking", "action"].map(String::from).to_vec();
    [header].into_iter().chain(deck.cards.iter().map(row)).collect()
}
