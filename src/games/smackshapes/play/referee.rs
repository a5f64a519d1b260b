//! The one place that decides a round.
//!
//! A round is a list of indexes into the deck, and a seat is a position in that list.
//! All but the last step of judging is the same whoever starts, so it is done once, as a
//! [`Showdown`], and counting all rounds reuses it for every start player.

use crate::games::smackshapes::bounds;
use crate::games::smackshapes::dealer::{GameCard, GameDeck};
use crate::games::smackshapes::templates::Effect;

pub const MAX_SEATS: usize = *bounds::PLAYERS.end();
pub const MAX_SHAPES: usize = *bounds::SHAPES.end();
/// A card's strength packs its count, its printed number and its seat into one integer. These are the radixes of the
/// last two.
const NUMBER_RADIX: i32 = (*bounds::NUMBERS.end() as u32 + 1).next_power_of_two() as i32;
const SEAT_RADIX: i32 = MAX_SEATS.next_power_of_two() as i32;

/// What the referee needs of a card.
struct JudgedCard {
    effect: Effect,
    /// For each card of the deck, whether this card's action names it. It is empty if the effect names no cards.
    names: Vec<bool>,
    amount: i32,
    shape: u8,
    color: u8,
    number: i32,
}

impl JudgedCard {
    fn new(card: &GameCard, deck: &GameDeck) -> JudgedCard {
        let action = card.action.as_ref();
        let naming_action = action.filter(|action| action.effect.names_cards());
        JudgedCard {
            effect: action.map_or(Effect::None, |action| action.effect),
            names: naming_action
                .iter()
                .flat_map(|action| deck.cards.iter().map(|card| action.applies_to(card)))
                .collect(),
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
    /// The seats that an `ignore` action names. If that is all of them, none is dropped.
    pub ignored: u8,
    /// The seats that a `trump` action names, and that are not dropped.
    pub trumps: u8,
    /// The seats that can still win.
    pub standing: u8,
    /// Whether the expansion is in play and all cards have one color, which reverses both orders.
    pub is_inverted: bool,
    pub lowest_shape_wins: bool,
    pub lowest_number_wins: bool,
    /// Each seat's number, plus what actions add to it.
    pub counts: [i32; MAX_SEATS],
    /// One bit for each shape that a standing card has.
    pub shapes: u8,
    /// For each shape, the seat of its best standing card.
    best_of_shape: [u8; MAX_SHAPES],
}

impl Showdown {
    /// Returns each shape that can still win, with the seat that wins if it does.
    pub fn contenders(&self) -> impl Iterator<Item = (usize, usize)> {
        let standing = (0..MAX_SHAPES).filter(|shape| self.shapes >> shape & 1 == 1);
        standing.map(|shape| (shape, usize::from(self.best_of_shape[shape])))
    }
}

pub struct Referee {
    cards: Vec<JudgedCard>,
    /// For each card and each set of shapes, the highest and the lowest on its ranking.
    extremes: Vec<[[u8; 2]; 1 << MAX_SHAPES]>,
    has_inversion: bool,
}

impl Referee {
    pub fn new(deck: &GameDeck) -> Referee {
        let extremes = |card: &GameCard| {
            let mut table = [[0; 2]; 1 << MAX_SHAPES];
            for (shapes, ends) in table.iter_mut().enumerate().take(1 << card.ranking.len()) {
                let present = || card.ranking.iter().filter(|&&shape| shapes >> shape & 1 == 1);
                *ends = [present().next(), present().next_back()].map(|shape| shape.map_or(0, |&shape| shape as u8));
            }
            table
        };
        Referee {
            cards: deck.cards.iter().map(|card| JudgedCard::new(card, deck)).collect(),
            extremes: deck.cards.iter().map(extremes).collect(),
            has_inversion: deck.has_expansion(),
        }
    }

    /// Returns the winning seat of a round whose first card is the start player's.
    pub fn judge(&self, round: &[usize]) -> usize {
        self.winner(&self.showdown(round, None), round[0])
    }

    /// Returns the winning seat when `start_card` gives the ranking.
    #[inline]
    pub fn winner(&self, showdown: &Showdown, start_card: usize) -> usize {
        let shape = self.extremes[start_card][usize::from(showdown.shapes)][usize::from(showdown.lowest_shape_wins)];
        usize::from(showdown.best_of_shape[usize::from(shape)])
    }

    /// Applies the actions and the inversion. The action of the `muted` seat is left
    /// out, to see what difference it makes.
    #[inline]
    pub fn showdown(&self, round: &[usize], muted: Option<usize>) -> Showdown {
        let seats = || round.iter().map(|&card| &self.cards[card]).enumerate();
        let named_by = |judged: &JudgedCard| {
            round.iter().enumerate().fold(0u8, |named, (seat, &card)| named | u8::from(judged.names[card]) << seat)
        };
        let mut ignored = 0;
        let mut trumps = 0;
        let mut added = [0; MAX_SEATS];
        let mut flip_shapes = false;
        let mut flip_numbers = false;
        for (_, judged) in seats().filter(|&(seat, judged)| judged.effect != Effect::None && Some(seat) != muted) {
            match judged.effect {
                Effect::Ignore => ignored |= named_by(judged),
                Effect::Trump => trumps |= named_by(judged),
                Effect::Add => {
                    for (sum, &card) in added.iter_mut().zip(round) {
                        *sum += judged.amount * i32::from(judged.names[card]);
                    }
                }
                Effect::ReverseShapes => flip_shapes = !flip_shapes,
                Effect::ReverseNumbers => flip_numbers = !flip_numbers,
                Effect::None => {}
            }
        }

        let everyone = (1u8 << round.len()) - 1;
        let remaining = if ignored == everyone { everyone } else { everyone & !ignored };
        let trumps = trumps & remaining;
        let first_color = self.cards[round[0]].color;
        // Counting a deck runs this millions of times, so it uses `&` to avoid branches.
        let is_inverted =
            self.has_inversion & seats().fold(true, |same, (_, judged)| same & (judged.color == first_color));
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
        // A strength compares by the count, then by the printed number. Its lowest bits hold the seat.
        let mut best = [i32::MIN; MAX_SHAPES];
        for (seat, judged) in seats() {
            let count = judged.number + added[seat];
            let is_standing = showdown.standing >> seat & 1;
            let strength = if is_standing == 1 {
                (count * NUMBER_RADIX + judged.number) * direction * SEAT_RADIX + seat as i32
            } else {
                i32::MIN
            };
            // The remainder changes nothing, but lets the compiler drop the bounds checks.
            let shape = usize::from(judged.shape) % MAX_SHAPES;
            best[shape] = best[shape].max(strength);
            showdown.shapes |= is_standing << shape;
            showdown.counts[seat] = count;
        }
        showdown.best_of_shape = best.map(|strength| (strength & (SEAT_RADIX - 1)) as u8);
        showdown
    }
}
