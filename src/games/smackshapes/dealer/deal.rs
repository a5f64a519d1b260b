//! The symmetric deal, which makes every shape and color win equally often.
//!
//! The shapes stand in a random ring. Each number has one ranking, and the card of
//! the shape `s` places along the ring gets that ranking, and a color, shifted by `s`.
//! Shifting the whole deck by one place then gives the same deck, so no shape or color
//! can be favored.

use rayon::prelude::*;

use super::card::{GameCard, GameDeck, card_id};
use super::{actions, slots};
use crate::base::dice::Dice;
use crate::base::problem::Located;
use crate::deck::row::Set;
use crate::games::smackshapes::templates::GameDefinition;

/// Where a card ranks its own shape (0 is the top, of four), from the lowest base number
/// to the highest. High numbers win their shape, so they rank it low. Of the choices that
/// keep the numbers within 5 points at 4 players, this one is also close at 2 and 3.
const OWN_PLACES: [usize; 6] = [0, 0, 1, 1, 2, 3];

/// Deals the cards of `sets`. Each card is the same whichever sets are asked for.
pub fn deal(game: &GameDefinition, seed: u64, sets: &[Set]) -> GameDeck {
    let mut deck = deal_without_slots(game, seed, sets);
    deck.cards.par_iter_mut().for_each(|card| card.slots = slots::pick(game, seed, card));
    deck
}

/// Deals cards that can be judged but not drawn. It is much quicker than `deal`.
pub fn deal_without_slots(game: &GameDefinition, seed: u64, sets: &[Set]) -> GameDeck {
    let mut dice = Dice::new(seed, "rings", 0);
    let rings = Rings { shapes: dice.order(game.shapes.len()), colors: dice.order(game.colors.len()) };
    let mut cards = Vec::new();
    for &set in sets {
        let mut dealt = deal_set(game, seed, set, &rings);
        if set == Set::Expansion {
            actions::deal(game, seed, &mut dealt);
        }
        cards.append(&mut dealt);
    }
    GameDeck { seed, cards }
}

/// The random circular orders of the shapes and of the colors, as indexes.
struct Rings {
    shapes: Vec<usize>,
    colors: Vec<usize>,
}

/// Deals one set without slots or actions. A row is the cards of one number.
fn deal_set(game: &GameDefinition, seed: u64, set: Set, rings: &Rings) -> Vec<GameCard> {
    let (numbers, rows_before) = match set {
        Set::Base => (&game.numbers.base, 0),
        Set::Expansion => (&game.numbers.expansion, game.numbers.base.len()),
    };
    let count = rings.shapes.len();
    let mut dice = Dice::new(seed, set.name(), 0);
    let rows = dice.order(numbers.len());
    let mut families = Vec::new();
    let mut cards = Vec::new();
    for (number, row) in numbers.iter().map(|number| number.value).zip(rows) {
        let ranking = new_ranking(&mut dice, count, own_place(&game.numbers.base, number, count), &mut families);
        for (shift, &shape) in rings.shapes.iter().enumerate() {
            cards.push(GameCard {
                id: card_id(game, shape, number),
                set,
                shape,
                number,
                color: rings.colors[color_index(rows_before + row, shift, count, rings.colors.len())],
                ranking: ranking.iter().map(|place| rings.shapes[(place + shift) % count]).collect(),
                slots: Vec::new(),
                action: None,
            });
        }
    }
    cards.sort_by_key(|card| (card.shape, card.number));
    cards
}

/// Returns where a card with this number ranks its own shape, by stretching `OWN_PLACES` to the game's counts of
/// numbers and shapes.
fn own_place(base: &[Located<usize>], number: usize, shapes: usize) -> usize {
    let rank = base.iter().filter(|other| other.value < number).count().min(base.len() - 1);
    let place = OWN_PLACES[(2 * rank + 1) * OWN_PLACES.len() / (2 * base.len())];
    (place * (shapes - 1) + 1) / 3
}

/// Returns a ranking with 0 at `own_place`, from a family that is not yet `used`, while any is left. A family is a
/// ranking with all its shifts.
fn new_ranking(dice: &mut Dice, shapes: usize, own_place: usize, used: &mut Vec<Vec<usize>>) -> Vec<usize> {
    if used.len() == (1..shapes).product::<usize>() {
        used.clear();
    }
    loop {
        let family: Vec<usize> = [0].into_iter().chain(dice.order(shapes - 1).iter().map(|place| place + 1)).collect();
        if !used.contains(&family) {
            let ranking = family.iter().map(|place| (place + shapes - family[own_place]) % shapes).collect();
            used.push(family);
            return ranking;
        }
    }
}

/// Returns a card's position in the ring of colors.
///
/// Colors run on from row to row, which keeps their counts within 1 in any stretch of
/// rows. Whenever that run would repeat, the row turns by one shape, so that each shape
/// meets every color. With as many colors as shapes, this is `row + shift`.
fn color_index(row: usize, shift: usize, shapes: usize, colors: usize) -> usize {
    let rows_per_repeat = (1..colors).find(|rows| (rows * shapes).is_multiple_of(colors)).unwrap_or(colors);
    (row * shapes + (shift + row / rows_per_repeat) % shapes) % colors
}
