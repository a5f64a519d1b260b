//! Picks a card's slots: the best balanced of many random picks, improved by a few swaps.
//!
//! Only exactly rounded arithmetic is used, so every platform picks the same.

use super::Card;
use crate::dice::Dice;
use crate::project::Project;

const PICKS: usize = 160;
const SWAPS: usize = 40;

// The room for shapes on a poker card, in millimeters. These are copies, not the
// design's own figures, because a new design must not change a seed's deal.
const CARD: (f64, f64) = (63.5, 88.9);
const SIDE: f64 = 5.0;
const TOP: f64 = 14.0;
const BOTTOM: f64 = 84.0;
const ABOVE_ACTION: f64 = 69.5;
const LARGEST_SHAPE: f64 = 24.0;

type Spot = (f64, f64);

pub fn pick(project: &Project, seed: u64, card: &Card) -> Vec<usize> {
    let usable = &project.slots[..project.usable_slots(card.action.is_some())];
    let spots: Vec<Spot> = usable.iter().map(|slot| (slot.x * CARD.0, slot.y * CARD.1)).collect();
    let bottom = if card.action.is_some() { ABOVE_ACTION } else { BOTTOM };
    let distances = spots.iter().map(|&from| spots.iter().map(|&to| distance(from, to)).collect()).collect();
    let mut dice = Dice::new(seed, "slots", (card.shape * 1000 + card.number) as u64);
    let likings = spots.iter().map(|_| dice.below(200) as f64 / 100.0).collect();
    let field = Field { spots, bottom, distances, likings };
    let spots = &field.spots;
    // A pick is the front of this list, and the rest are the free slots.
    let mut order = dice.order(spots.len());
    let mut best = (f64::MIN, order.clone());
    let count = card.number;
    for attempt in 0..PICKS + SWAPS {
        if attempt < PICKS {
            (0..count).for_each(|i| order.swap(i, i + dice.below(spots.len() - i)));
        } else if count < spots.len() {
            order.copy_from_slice(&best.1);
            order.swap(dice.below(count), count + dice.below(spots.len() - count));
        }
        let score = score(&order[..count], &order[count..], &field);
        if score > best.0 {
            best = (score, order.clone());
        }
    }
    best.1.truncate(count);
    best.1.sort_unstable();
    best.1
}

struct Field {
    spots: Vec<Spot>,
    bottom: f64,
    /// Between each two slots.
    distances: Vec<Vec<f64>>,
    /// A random bonus for each slot, or cards of one number would all pick alike.
    likings: Vec<f64>,
}

/// Rewards room for large shapes, and punishes a lopsided card and empty patches.
fn score(picked: &[usize], free: &[usize], field: &Field) -> f64 {
    let nearest = |slot: usize, others: &[usize]| {
        others.iter().map(|&other| field.distances[slot][other]).fold(f64::MAX, f64::min)
    };
    let (mut room, mut sum) = (LARGEST_SHAPE, (0.0, 0.0));
    for (i, &slot) in picked.iter().enumerate() {
        let (x, y) = field.spots[slot];
        let to_edge = (x - SIDE).min(CARD.0 - SIDE - x).min(y - TOP).min(field.bottom - y);
        room = room.min(2.0 * to_edge).min(nearest(slot, &picked[..i]));
        sum = (sum.0 + x, sum.1 + y);
    }
    let count = picked.len() as f64;
    let off_center = distance((sum.0 / count, sum.1 / count), (CARD.0 / 2.0, (TOP + field.bottom) / 2.0));
    let largest_hole = free.iter().map(|&slot| nearest(slot, picked)).fold(0.0, f64::max);
    room - 0.6 * off_center - 0.35 * largest_hole + picked.iter().map(|&slot| field.likings[slot]).sum::<f64>()
}

/// Halfway between the room that two circles and two squares would have.
fn distance(a: Spot, b: Spot) -> f64 {
    let (across, down) = ((a.0 - b.0).abs(), (a.1 - b.1).abs());
    ((across * across + down * down).sqrt() + across.max(down)) / 2.0
}
