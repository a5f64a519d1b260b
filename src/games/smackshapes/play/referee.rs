//! The one place that decides a round.
//!
//! A round is a list of indexes into the deck, and a seat is a position in that list.
//! All but the last step of judging is the same whoever starts, so it is done once, as a
//! [`Showdown`], and counting all rounds reuses it for every start player.

use crate::games::smackshapes::bounds;
use crate::games::smackshapes::dealer::{Card, Deck, Named};
use crate::games::smackshapes::templates::{Aspect, Effect};

const SEATS: usize = *bounds::PLAYERS.end();
const SHAPES: usize = *bounds::SHAPES.end();

/// A card as bit masks, with one bit for each shape, color and number.
struct Entry {
    is: u128,
    ignores: u128,
    trumps: u128,
    adds_to: u128,
    amount: i32,
    reverses_shapes: bool,
    reverses_numbers: bool,
    shape: u8,
    color: u8,
    number: i32,
}

fn bit((aspect, value): Named) -> u128 {
    1 << match aspect {
        Aspect::Shape => value,
        Aspect::Color => SHAPES + value,
        Aspect::Number => SHAPES + *bounds::COLORS.end() + value,
    }
}

impl Entry {
    fn new(card: &Card) -> Entry {
        let with = |effect: Effect| card.action.as_ref().filter(|action| action.effect == effect);
        let named_by = |effect: Effect| with(effect).and_then(|action| action.target()).map_or(0, bit);
        Entry {
            is: Aspect::ALL.iter().map(|&aspect| bit((aspect, card.value(aspect)))).sum(),
            ignores: named_by(Effect::Ignore),
            trumps: named_by(Effect::Trump),
            adds_to: named_by(Effect::Add),
            amount: with(Effect::Add).map_or(0, |action| action.amount),
            reverses_shapes: with(Effect::ReverseShapes).is_some(),
            reverses_numbers: with(Effect::ReverseNumbers).is_some(),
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
    shapes: u8,
    best_of_shape: [u8; SHAPES],
}

pub struct Referee {
    entries: Vec<Entry>,
    /// For each card and each set of shapes, the highest and the lowest on its ranking.
    extremes: Vec<[[u8; 2]; 1 << SHAPES]>,
    has_inversion: bool,
}

impl Referee {
    pub fn new(deck: &Deck) -> Referee {
        let extremes = |card: &Card| {
            let mut table = [[0; 2]; 1 << SHAPES];
            for (shapes, ends) in table.iter_mut().enumerate().take(1 << card.ranking.len()) {
                let present = || card.ranking.iter().filter(|&&shape| shapes >> shape & 1 == 1);
                *ends = [present().next(), present().next_back()].map(|shape| shape.map_or(0, |&shape| shape as u8));
            }
            table
        };
        Referee {
            entries: deck.cards.iter().map(Entry::new).collect(),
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
        let acting = || seats().filter(|&(seat, _)| Some(seat) != muted).map(|(_, entry)| entry);
        let named = |mask: u128| match mask {
            0 => 0,
            _ => seats().fold(0u8, |named, (seat, entry)| named | u8::from(entry.is & mask != 0) << seat),
        };
        let (mut ignores, mut trumps, mut adds_to, mut flip_shapes, mut flip_numbers) = (0, 0, 0, false, false);
        for entry in acting() {
            (ignores, trumps, adds_to) = (ignores | entry.ignores, trumps | entry.trumps, adds_to | entry.adds_to);
            (flip_shapes, flip_numbers) = (flip_shapes ^ entry.reverses_shapes, flip_numbers ^ entry.reverses_numbers);
        }

        let everyone = (1u8 << round.len()) - 1;
        let ignored = named(ignores);
        let remaining = if ignored == everyone { everyone } else { everyone & !ignored };
        let trumps = named(trumps) & remaining;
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
            let mut count = entry.number;
            if entry.is & adds_to != 0 {
                count += acting().filter(|other| entry.is & other.adds_to != 0).map(|other| other.amount).sum::<i32>();
            }
            let is_standing = showdown.standing >> seat & 1;
            let strength =
                if is_standing == 1 { (count * 128 + entry.number) * direction * 8 + seat as i32 } else { i32::MIN };
            let shape = usize::from(entry.shape) % SHAPES;
            best[shape] = best[shape].max(strength);
            showdown.shapes |= is_standing << shape;
            showdown.counts[seat] = count;
        }
        showdown.best_of_shape = best.map(|strength| (strength & 7) as u8);
        showdown
    }
}
