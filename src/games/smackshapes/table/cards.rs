//! Turns a table's rows into cards. Blank cells are dealt from the seed.

use super::grid::{Row, whole};
use super::{Column, FORMAT, action};
use crate::base::dice::Dice;
use crate::base::hints::{counted, suggest};
use crate::base::input::folded;
use crate::base::problem::{Located, Problem};
use crate::base::report::Report;
use crate::games::smackshapes::bounds;
use crate::games::smackshapes::dealer::{Card, Set, card_id, deal, slots};
use crate::games::smackshapes::templates::{Aspect, Game};

pub fn read(game: &Game, seed: u64, rows: &[Row], report: &Report) -> Vec<Located<Card>> {
    let dealt = deal(game, seed, &[Set::Base, Set::Expansion]).cards;
    let mut seen: Vec<(String, usize)> = Vec::new();
    let mut entries = Vec::new();
    for row in rows {
        let reader = RowReader { game, seed, row, report };
        reader.optional(Column::Format, format);
        let shape = reader.cell(Column::Shape, |text| value(game, Aspect::Shape, text));
        let number = reader.cell(Column::Number, |text| value(game, Aspect::Number, text));
        let id = shape.zip(number).map(|(shape, number)| card_id(game, shape, number));
        if let Some((id, first)) = seen.iter().find(|(known, _)| Some(known) == id.as_ref()) {
            let hint = "no two cards may share shape and number; for more of each, print with --copies";
            report.add(
                row.locate(Column::Number, Problem::new(format!("{id} is repeated: row {first} has it too"), hint)),
            );
            continue;
        }
        seen.extend(id.clone().map(|id| (id, row.number)));
        let card = reader.card(shape, number, dealt.iter().find(|card| Some(&card.id) == id.as_ref()));
        entries.extend(card.map(|card| Located { value: card, place: row.place.clone() }));
    }
    entries
}

pub(super) struct RowReader<'a> {
    pub game: &'a Game,
    seed: u64,
    pub row: &'a Row,
    report: &'a Report,
}

impl RowReader<'_> {
    /// Parses a cell, or notes why it cannot.
    pub fn cell<T>(&self, column: Column, parse: impl FnOnce(&str) -> Result<T, Problem>) -> Option<T> {
        self.report.keep(parse(self.row.text(column)).map_err(|problem| self.row.locate(column, problem)))
    }

    /// The same for a cell that may be blank, which gives `Some(None)`.
    pub fn optional<T>(&self, column: Column, parse: impl FnOnce(&str) -> Result<T, Problem>) -> Option<Option<T>> {
        if self.row.text(column).is_empty() { Some(None) } else { self.cell(column, parse).map(Some) }
    }

    /// `dealt` is the seed's own card of this shape and number, if the project has one.
    fn card(&self, shape: Option<usize>, number: Option<usize>, dealt: Option<&Card>) -> Option<Card> {
        let game = self.game;
        let set = self.optional(Column::Set, set);
        let color = self.optional(Column::Color, |text| value(game, Aspect::Color, text));
        let ranking = self.optional(Column::Ranking, |text| ranking(game, text));
        let action = action::read(self);
        let has_action = matches!(action, Some(Some(_)));
        let number = number?;
        let slots = self.cell(Column::Slots, |text| slot_list(game, text, number, has_action));
        let shape = shape?;
        let mut dice = Dice::new(self.seed, "added card", (shape * 1000 + number) as u64);
        let (any_ranking, any_color) = (dice.order(game.shapes.len()), dice.below(game.colors.len()));
        let mut card = Card {
            id: card_id(game, shape, number),
            set: set?.unwrap_or(if has_action { Set::Expansion } else { dealt.map_or(Set::Base, |card| card.set) }),
            shape,
            number,
            color: color?.unwrap_or(dealt.map_or(any_color, |card| card.color)),
            ranking: ranking?.unwrap_or(dealt.map_or(any_ranking, |card| card.ranking.clone())),
            slots: slots?,
            action: action?,
        };
        if card.slots.is_empty() {
            card.slots = slots::pick(game, self.seed, &card);
        }
        Some(card)
    }
}

fn format(text: &str) -> Result<(), Problem> {
    match whole(text, 1..=1000)? {
        format if format <= FORMAT => Ok(()),
        format => Err(Problem::new(
            format!("this table has format {format}, and this smackshapes reads up to format {FORMAT}"),
            "set it to 1 if a spreadsheet counted it up, or install a newer smackshapes",
        )),
    }
}

fn set(text: &str) -> Result<Set, Problem> {
    let set = [Set::Base, Set::Expansion].into_iter().find(|set| set.name() == folded(text));
    set.ok_or_else(|| Problem::new(format!("unknown set `{text}`"), suggest(text, &["base", "expansion"])))
}

/// A color's or shape's index by its name, or a number.
pub(super) fn value(game: &Game, aspect: Aspect, text: &str) -> Result<usize, Problem> {
    if aspect == Aspect::Number {
        return whole(text, bounds::NUMBERS).map(|number| number as usize);
    }
    let names: Vec<String> = game.values(aspect).into_iter().map(|value| game.name(aspect, value)).collect();
    names.iter().position(|name| folded(name) == folded(text)).ok_or_else(|| {
        let message =
            if text.is_empty() { "this cell is empty".into() } else { format!("unknown {} `{text}`", aspect.name()) };
        Problem::new(message, suggest(text, &names.iter().map(String::as_str).collect::<Vec<_>>()))
    })
}

/// Names are matched whole, longest first, since a name may contain any separator.
fn ranking(game: &Game, text: &str) -> Result<Vec<usize>, Problem> {
    let is_separator = |c: char| c.is_whitespace() || ">|,;".contains(c);
    let names: Vec<String> = game.shapes.iter().map(|shape| folded(&shape.name)).collect();
    let text = folded(text);
    let (mut ranking, mut rest) = (Vec::new(), text.as_str());
    while let Some(first) = rest.chars().next() {
        let starts = |&shape: &usize| {
            rest.strip_prefix(&names[shape]).is_some_and(|tail| tail.is_empty() || tail.starts_with(is_separator))
        };
        match (0..names.len()).filter(starts).max_by_key(|&shape| names[shape].len()) {
            Some(shape) => {
                ranking.push(shape);
                rest = &rest[names[shape].len()..];
            }
            None if is_separator(first) => rest = &rest[first.len_utf8()..],
            None => {
                value(game, Aspect::Shape, rest.split(is_separator).next().unwrap_or(rest))?;
                break;
            }
        }
    }
    if ranking.len() == names.len() && (0..names.len()).all(|shape| ranking.contains(&shape)) {
        return Ok(ranking);
    }
    Err(Problem::new(
        "a ranking must list every shape once",
        format!("write it like `{}`, or leave it blank", names.join(" > ")),
    ))
}

/// The slots as written; none if the cell is blank and they can be dealt.
fn slot_list(game: &Game, text: &str, number: usize, has_action: bool) -> Result<Vec<usize>, Problem> {
    let usable = game.usable_slots(has_action);
    if number > usable {
        let message = format!("too few slots for the number {number}: this card may use {usable}");
        return Err(Problem::new(message, "add slots to templates/slots.toml, or use a smaller number"));
    }
    let range = 0..=game.slots.len() as i64 - 1;
    let slots: Vec<i64> = match whole(text, range.clone()) {
        Ok(slot) if number == 1 => vec![slot],
        _ => text
            .split(['|', ' ', ',', ';'])
            .filter(|slot| !slot.is_empty())
            .map(|slot| whole(slot, range.clone()))
            .collect::<Result<_, _>>()?,
    };
    let slots: Vec<usize> = slots.into_iter().map(|slot| slot as usize).collect();
    let fault =
        |message: String| Err(Problem::new(message, "correct the list, or clear the cell to have the slots dealt"));
    if !slots.is_empty() && slots.len() != number {
        return fault(format!("the card's number is {number}, but it has {}", counted(slots.len(), "slot")));
    }
    for (i, slot) in slots.iter().enumerate() {
        if slots[..i].contains(slot) {
            return fault(format!("slot {slot} is listed twice"));
        }
        if *slot >= usable {
            return fault(format!("slot {slot} is low, so the action box would cover it"));
        }
    }
    Ok(slots)
}
