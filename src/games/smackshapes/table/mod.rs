//! The card table: a deal as a CSV file that a designer can edit in a spreadsheet.

mod action;
mod cards;
mod grid;

use std::sync::Arc;

use super::dealer::{Card, Deck};
use super::list;
use super::templates::{Aspect, Effect, Game};
use crate::base::problem::{Located, Source};
use crate::base::report::Report;

/// The newest table format that this release reads.
const FORMAT: i64 = 1;

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Id,
    Set,
    Shape,
    Number,
    Color,
    Ranking,
    Slots,
    Action,
    Effect,
    ActionColor,
    ActionShape,
    ActionNumber,
    Amount,
    Format,
}

const HEADER: [&str; 14] = [
    "id",
    "set",
    "shape",
    "number",
    "color",
    "ranking",
    "slots",
    "action",
    "effect",
    "action color",
    "action shape",
    "action number",
    "amount",
    "format",
];

impl Column {
    fn name(self) -> &'static str {
        HEADER[self as usize]
    }

    fn naming(aspect: Aspect) -> Column {
        [Column::ActionColor, Column::ActionShape, Column::ActionNumber][aspect as usize]
    }
}

/// Reads the cards of a table. They are only whole if `report` gains no error.
pub fn read(game: &Game, seed: u64, source: &Arc<Source>, report: &Report) -> Vec<Located<Card>> {
    grid::rows(source, report).map(|rows| cards::read(game, seed, &rows, report)).unwrap_or_default()
}

pub fn write(game: &Game, deck: &Deck) -> String {
    let rows = deck.cards.iter().map(|card| row(game, card));
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in [HEADER.map(String::from)].into_iter().chain(rows) {
        // Rows of one length, written to memory, cannot fail.
        let _ = writer.write_record(&row);
    }
    let text = String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned();
    // Excel reads a file without the mark in a legacy code page.
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

fn row(game: &Game, card: &Card) -> [String; 14] {
    let mut row: [String; 14] = Default::default();
    let mut put = |column: Column, text: &str| row[column as usize] = grid::guarded(text);
    put(Column::Id, &card.id);
    put(Column::Set, card.set.name());
    put(Column::Shape, &game.name(Aspect::Shape, card.shape));
    put(Column::Number, &card.number.to_string());
    put(Column::Color, &game.name(Aspect::Color, card.color));
    put(Column::Ranking, &list::ranking(game, card).join(" > "));
    // A spreadsheet would take 1-2, 1/2 or 1,2 for a date or a number.
    put(Column::Slots, &card.slots.iter().map(usize::to_string).collect::<Vec<_>>().join("|"));
    put(Column::Format, &FORMAT.to_string());
    if let Some(action) = &card.action {
        put(Column::Action, &action::written(game, action));
        put(Column::Effect, action.effect.name());
        action.named.iter().for_each(|&(aspect, value)| put(Column::naming(aspect), &game.name(aspect, value)));
        if action.effect == Effect::Add {
            row[Column::Amount as usize] = action.amount.to_string();
        }
    }
    row
}
