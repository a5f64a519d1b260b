//! Turns a table's rows into cards. Blank cells are dealt from the seed.

use super::action;
use super::cells::{CardRowReader, parse_aspect_value, parse_whole};
use super::columns::{FORMAT, GameColumn};
use crate::base::dice::Dice;
use crate::base::hints::counted;
use crate::base::input::folded;
use crate::base::message::{Message, message};
use crate::base::problem::Problem;
use crate::deck::row::Set;
use crate::games::smackshapes::dealer::{GameCard, card_id, card_key, deal, slots};
use crate::games::smackshapes::templates::{Aspect, GameDefinition};

pub fn read_cards<'a>(
    game: &GameDefinition,
    seed: u64,
    rows: impl Iterator<Item = CardRowReader<'a>>,
) -> Vec<GameCard> {
    let dealt = deal(game, seed, &[Set::Base, Set::Expansion]).cards;
    // Each id so far, with the number of its row.
    let mut seen: Vec<(String, usize)> = Vec::new();
    let mut cards = Vec::new();
    for reader in rows {
        reader.optional(GameColumn::Format, check_format);
        let shape = reader.cell(GameColumn::Shape, |text| parse_aspect_value(game, Aspect::Shape, text));
        let number = reader.cell(GameColumn::Number, |text| parse_aspect_value(game, Aspect::Number, text));
        let id = shape.zip(number).map(|(shape, number)| card_id(game, shape, number));
        if let Some((id, first)) = seen.iter().find(|(known, _)| Some(known) == id.as_ref()) {
            let hint = "no two cards may share shape and number; for more of each, print more copies";
            let problem =
                Problem::new(message!("repeated-id", "{id} is repeated: row {first} has it too", id, first), hint)
                    .about(&["copies"]);
            reader.report.add(reader.origin(GameColumn::Number).blame(problem));
            continue;
        }
        if let Some(id) = &id {
            seen.push((id.clone(), reader.row.number));
        }
        let card = reader.card(seed, shape, number, dealt.iter().find(|card| Some(&card.id) == id.as_ref()));
        cards.extend(card);
    }
    cards
}

impl CardRowReader<'_> {
    /// Reads the rest of the row. A blank cell takes its value from `dealt`, which is the seed's own card of this
    /// shape and number. If the project has no such card, the value is random.
    fn card(
        &self,
        seed: u64,
        shape: Option<usize>,
        number: Option<usize>,
        dealt: Option<&GameCard>,
    ) -> Option<GameCard> {
        let game = self.game;
        let set = self.optional(GameColumn::Set, Set::parse);
        let color = self.optional(GameColumn::Color, |text| parse_aspect_value(game, Aspect::Color, text));
        let ranking = self.optional(GameColumn::Ranking, |text| parse_ranking(game, text));
        let action = action::read(self);
        let has_action = matches!(action, Some(Some(_)));
        let number = number?;
        let slots = self.cell(GameColumn::Slots, |text| parse_slots(game, text, number, has_action));
        let shape = shape?;
        let mut dice = Dice::new(seed, "added card", card_key(shape, number));
        let any_ranking = dice.order(game.shapes.len());
        let any_color = dice.below(game.colors.len());
        let mut card = GameCard {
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
            card.slots = slots::pick(game, seed, &card);
        }
        Some(card)
    }
}

fn check_format(text: &str) -> Result<(), Problem> {
    match parse_whole(text, 1..=1000)? {
        format if format <= FORMAT => Ok(()),
        format => {
            let message = message!(
                "newer-table-format",
                "this table has format {format}, and this smackshapes reads up to format {newest}",
                format,
                newest = FORMAT
            );
            Err(Problem::new(message, "set it to 1 if a spreadsheet counted it up, or install a newer smackshapes"))
        }
    }
}

/// Parses a ranking. Names are matched whole and longest first, since a name may contain any separator.
fn parse_ranking(game: &GameDefinition, text: &str) -> Result<Vec<usize>, Problem> {
    let is_separator = |c: char| c.is_whitespace() || ">|,;".contains(c);
    let names: Vec<String> = game.shapes.iter().map(|shape| folded(&shape.name)).collect();
    let text = folded(text);
    let mut ranking = Vec::new();
    let mut rest = text.as_str();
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
                // This call only makes the error for an unknown shape, with its suggestion.
                parse_aspect_value(game, Aspect::Shape, rest.split(is_separator).next().unwrap_or(rest))?;
                break;
            }
        }
    }
    if ranking.len() == names.len() && (0..names.len()).all(|shape| ranking.contains(&shape)) {
        return Ok(ranking);
    }
    let message = message!("bad-ranking", "a ranking must list every shape once");
    Err(Problem::new(message, format!("write it like `{}`, or leave it blank", names.join(" > "))))
}

/// Parses a card's slots. A blank cell gives an empty list, and then the slots are dealt.
fn parse_slots(game: &GameDefinition, text: &str, number: usize, has_action: bool) -> Result<Vec<usize>, Problem> {
    let usable = game.usable_slots(has_action);
    if number > usable {
        let message = message!(
            "too-few-slots-on-card",
            "too few slots for the number {number}: this card may use {usable}",
            number,
            usable
        );
        return Err(Problem::new(message, "add slots to templates/slots.toml, or use a smaller number"));
    }
    let range = 0..=game.slots.len() as i64 - 1;
    let slots: Vec<i64> = match parse_whole(text, range.clone()) {
        Ok(slot) if number == 1 => vec![slot],
        _ => text
            .split(['|', ' ', ',', ';'])
            .filter(|slot| !slot.is_empty())
            .map(|slot| parse_whole(slot, range.clone()))
            .collect::<Result<_, _>>()?,
    };
    let slots: Vec<usize> = slots.into_iter().map(|slot| slot as usize).collect();
    let fault =
        |message: Message| Err(Problem::new(message, "correct the list, or clear the cell to have the slots dealt"));
    if !slots.is_empty() && slots.len() != number {
        let message = message!(
            "wrong-slot-count",
            "the card's number is {number}, but it has {slots}",
            number,
            slots = counted(slots.len(), "slot")
        );
        return fault(message);
    }
    for (i, slot) in slots.iter().enumerate() {
        if slots[..i].contains(slot) {
            return fault(message!("repeated-slot", "slot {slot} is listed twice", slot));
        }
        if *slot >= usable {
            return fault(message!(
                "low-slot-with-action",
                "slot {slot} is low, so the action box would cover it",
                slot
            ));
        }
    }
    Ok(slots)
}
