//! The one place that decides a round.
//!
//! A round is a list of indexes into the deck, and a seat is a position in that list.
//! All but the last step of judging is the same whoever starts, so it is done once, as a
//! [`Showdown`], and counting all rounds reuses it for every start player.

use crate::games::smackshapes::bounds;
use crate::games::smackshapes::dealer::{GameCard, GameDeck};
use crate::games::smackshapes::templates::Effect;

pub const SEATS: usize = *bounds::PLAYERS.end();
pub const SHAPES: usize = *bounds::SHAPES.end();
/// A card's strength has room for any printed number, and then for any seat.
const NUMBER_ROOM: i32 = (*bounds::NUMBERS.end() as u32 + 1).next_power_of_two() as i32;
const SEAT_ROOM: i32 = SEATS.next_power_of_two() as i32;

/// What the referee needs of a card.
struct JudgedCard {
    effect: Effect,
    /// For each card of the deck, whether this one's action names it. Empty if it names none.
    names: Vec<bool>,
    amount: i32,
    shape: u8,
    color: u8,
    number: i32,
}

impl JudgedCard {
    fn new(card: &GameCard, deck: &GameDeck) -> JudgedCard {
        let action = card.action.as_ref();
        let naming = action.filter(|action| action.effect.names_cards());
        JudgedCard {
            effect: action.map_or(Effect::None, |action| action.effect),
            names: naming.iter().flat_map(|action| deck.cards.iter().map(|card| action.names(card))).collect(),
            amount: action.map_or(0, |action| action.amount),
            shape: card.shape as u8,
            color: card.color as u8,
            number: card.number as i32,
        }
    }
}

/// What the actions and colors make of the revealed cards. Masks have one bit for each seat.
#[derive(Clone, Copy, Default)]
pub struct Showdown {
    /// Named by an `ignore` action, even if that was all of them and so none was dropped.
    pub ignored: u8,
    /// Not dropped, and named by a `trump` action.
    pub trumps: u8,
    /// Still able to win.
    pub standing: u8,
    pub is_inverted: bool,
    pub lowest_shape_wins: bool,
    pub lowest_number_wins: bool,
    /// What each standing card counts as.
    pub counts: [i32; SEATS],
    /// One bit for each shape that a standing card has.
    pub shapes: u8,
    best_of_shape: [u8; SHAPES],
}

impl Showdown {
    /// Each shape that can still win, with the seat that wins if it does.
    pub fn contenders(&self) -> impl Iterator<Item = (usize, usize)> {
        let standing = (0..SHAPES).filter(|shape| self.shapes >> shape & 1 == 1);
        standing.map(|shape| (shape, usize::from(self.best_of_shape[shape])))
    }
}

pub struct Referee {
    entries: Vec<JudgedCard>,
    /// For each card and each set of shapes, the highest and the lowest on its ranking.
    extremes: Vec<[[u8; 2]; 1 << SHAPES]>,
    has_inversion: bool,
}

impl Referee {
    pub fn new(deck: &GameDeck) -> Referee {
        let extremes = |card: &GameCard| {
            let mut table = [[0; 2]; 1 << SHAPES];
            for (shapes, ends) in table.iter_mut().enumerate().take(1 << card.ranking.len()) {
                let present = || card.ranking.iter().filter(|&&shape| shapes >> shape & 1 == 1);
                *ends = [present().next(), present().next_back()].map(|shape| shape.map_or(0, |&shape| shape as u8));
            }
            table
        };
        Referee {
            entries: deck.cards.iter().map(|card| JudgedCard::new(card, deck)).collect(),
            extremes: deck.cards.iter().map(extremes).collect(),
            has_inversion: deck.has_expansion(),
        }
    }

    /// The winning seat of a round whose first card is the start player's.
    pub fn judge(&self, round: &[usize]) -> usize {
        self.winner(&self.showdown(round, None), round[0])
    }

    /// The winning seat when `start_card` gives the ranking.
    #[inline]
    pub fn winner(&self, showdown: &Showdown, start_card: usize) -> usize {
        let shape = self.extremes[start_card][usize::from(showdown.shapes)][usize::from(showdown.lowest_shape_wins)];
        usize::from(showdown.best_of_shape[usize::from(shape)])
    }

    /// Applies the actions and the inversion. The action of the `muted` seat is left
    /// out, to see what difference it makes.
    #[inline]
    pub fn showdown(&self, round: &[usize], muted: Option<usize>) -> Showdown {
        let seats = || round.iter().map(|&card| &self.entries[card]).enumerate();
        let named_by = |entry: &JudgedCard| {
            round.iter().enumerate().fold(0u8, |named, (seat, &card)| named | u8::from(entry.names[card]) << seat)
        };
        let (mut ignored, mut trumps, mut added, mut flip_shapes, mut flip_numbers) = (0, 0, [0; SEATS], false, false);
        for (_, entry) in seats().filter(|&(seat, entry)| entry.effect != Effect::None && Some(seat) != muted) {
            match entry.effect {
                Effect::Ignore => ignored |= named_by(entry),
                Effect::Trump => trumps |= named_by(entry),
                Effect::Add => added
                    .iter_mut()
                    .zip(round)
                    .for_each(|(sum, &card)| *sum += entry.amount * i32::from(entry.names[card])),
                Effect::ReverseShapes => flip_shapes = !flip_shapes,
                Effect::ReverseNumbers => flip_numbers = !flip_numbers,
                Effect::None => {}
            }
        }

        let everyone = (1u8 << round.len()) - 1;
        let remaining = if ignored == everyone { everyone } else { everyone & !ignored };
        let trumps = trumps & remaining;
        let first_color = self.entries[round[0]].color;
        let is_inverted =
            self.has_inversion & seats().fold(true, |same, (_, entry)| same & (entry.color == first_color));
        let mut showdown = Showdown {
            ignored,
            trumps,
            standing: if trumps == 0 { remaining } else { trumps },
            is_inverted,
            lowest_shape_wins: is_inverted ^ flip_shapes,
            lowest_number_wins: is_inverted ^ flip_numbers,
            ..Showdown::default()
        };

        let direction = if showdown.lowest_number_wins { -1 } else { 1 };
        // The count, then the printed number, then the seat, in one comparable number.
        let mut best = [i32::MIN; SHAPES];
        for (seat, entry) in seats() {
            let count = entry.number + added[seat];
            let is_standing = showdown.standing >> seat & 1;
            let strength = if is_standing == 1 {
                (count * NUMBER_ROOM + entry.number) * direction * SEAT_ROOM + seat as i32
            } else {
                i32::MIN
            };
            let shape = usize::from(entry.shape) % SHAPES;
            best[shape] = best[shape].max(strength);
            showdown.shapes |= is_standing << shape;
            showdown.counts[seat] = count;
        }
        showdown.best_of_shape = best.map(|strength| (strength & (SEAT_ROOM - 1)) as u8);
        showdown
    }
}
