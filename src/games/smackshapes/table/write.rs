//! Writes a deal as a table.

use super::action;
use super::columns::{FORMAT, FORMAT_1_COLUMNS, GameColumn, HEADER};
use crate::deck::table::write_csv;
use crate::games::smackshapes::dealer::{GameCard, GameDeck};
use crate::games::smackshapes::list::ranking_names;
use crate::games::smackshapes::templates::{Aspect, Effect, GameDefinition};

/// Writes a deck as CSV, in the oldest format that can hold it.
pub fn write_table(game: &GameDefinition, deck: &GameDeck) -> String {
    let is_simple = deck.actions().all(|action| action.rule.is_none() && action.icon.is_none());
    let (format, columns) = if is_simple { (1, FORMAT_1_COLUMNS) } else { (FORMAT, HEADER.len()) };
    let rows = [HEADER.map(String::from)].into_iter().chain(deck.cards.iter().map(|card| row(game, card, format)));
    write_csv(rows.map(|row| row[..columns].to_vec()))
}

fn row(game: &GameDefinition, card: &GameCard, format: i64) -> [String; HEADER.len()] {
    let mut row: [String; HEADER.len()] = Default::default();
    let mut put = |column: GameColumn, text: &str| row[column as usize] = text.into();
    put(GameColumn::Id, &card.id);
    put(GameColumn::Set, card.set.name());
    put(GameColumn::Shape, &game.name(Aspect::Shape, card.shape));
    put(GameColumn::Number, &card.number.to_string());
    put(GameColumn::Color, &game.name(Aspect::Color, card.color));
    put(GameColumn::Ranking, &ranking_names(game, card).join(" > "));
    // A spreadsheet would take 1-2, 1/2 or 1,2 for a date or a number.
    put(GameColumn::Slots, &card.slots.iter().map(usize::to_string).collect::<Vec<_>>().join("|"));
    put(GameColumn::Format, &format.to_string());
    if let Some(action) = &card.action {
        put(GameColumn::Action, &action::cell_text(game, action));
        put(GameColumn::Effect, action.effect.name());
        for &(aspect, value) in &action.named {
            put(GameColumn::of_aspect(aspect), &game.name(aspect, value));
        }
        put(GameColumn::ActionCards, action.rule.as_ref().map_or("", |rule| &rule.formula.source));
        put(GameColumn::ActionIcon, action.icon.as_deref().unwrap_or_default());
        if action.effect == Effect::Add {
            put(GameColumn::Amount, &action.amount.to_string());
        }
    }
    row
}
