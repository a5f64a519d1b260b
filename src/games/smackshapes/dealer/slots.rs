//! Picks a card's slots: the best balanced of many random picks, improved by a few swaps.
//!
//! Only exactly rounded arithmetic is used, so every platform picks the same.

use super::card::GameCard;
use crate::base::dice::Dice;
use crate::games::smackshapes::templates::Game;

const PICKS: usize = 120;
const ROOMY_PICKS: usize = 50;
const SWAPS: usize = 40;

// The room for shapes on a poker card, in millimeters. These are copies, not the
// design's own figures, because a new design must not change a seed's deal.
const CARD: (f64, f64) = (63.5, 88.9);
const SIDE: f64 = 5.0;
const TOP: f64 = 14.0;
const BOTTOM: f64 = 84.0;
const ABOVE_ACTION: f64 = 69.5;
const LARGEST_SHAPE: f64 = 24.0;

// What counts for and against a pick, beside the size of shape that it has room for. Every deal depends on these.
const FOR_SPACING: f64 = 0.25;
const AGAINST_LEANING: f64 = 0.7;
const AGAINST_HOLES: f64 = 0.3;
const AGAINST_A_HOLLOW_MIDDLE: f64 = 0.12;
/// Each card likes each slot by up to so many hundredths, so that cards of one number differ.
const MOST_LIKING: usize = 150;

type Center = (f64, f64);

pub fn pick(game: &Game, seed: u64, card: &GameCard) -> Vec<usize> {
    let usable = &game.slots[..game.usable_slots(card.action.is_some())];
    let spots: Vec<Center> = usable.iter().map(|slot| (slot.x * CARD.0, slot.y * CARD.1)).collect();
    let bottom = if card.action.is_some() { ABOVE_ACTION } else { BOTTOM };
    let mut distances: Vec<Vec<f64>> =
        spots.iter().map(|&from| spots.iter().map(|&to| distance(from, to)).collect()).collect();
    distances.iter_mut().enumerate().for_each(|(slot, row)| row[slot] = LARGEST_SHAPE);
    let mut dice = Dice::new(seed, "slots", (card.shape * 1000 + card.number) as u64);
    let likings = spots.iter().map(|_| dice.below(MOST_LIKING) as f64 / 100.0).collect();
    let area = Room { spots, bottom, distances, likings };
    let spots = &area.spots;
    // A pick is the front of this list, and the rest are the free slots.
    let mut order: Vec<usize> = (0..spots.len()).collect();
    order.sort_by(|&a, &b| area.to_edge(b).total_cmp(&area.to_edge(a)));
    let mut best = (f64::MIN, order.clone());
    let count = card.number;
    for attempt in 0..PICKS + SWAPS {
        if attempt < PICKS {
            // The first picks are among the roomiest slots, which chance alone seldom brings together.
            let pool = if attempt < ROOMY_PICKS { spots.len().min(count + 2 + attempt % 2) } else { spots.len() };
            (0..count).for_each(|i| order.swap(i, i + dice.below(pool - i)));
        } else if count < spots.len() {
            order.copy_from_slice(&best.1);
            order.swap(dice.below(count), count + dice.below(spots.len() - count));
        }
        let score = score(&order[..count], &order[count..], &area);
        if score > best.0 {
            best = (score, order.clone());
        }
    }
    best.1.truncate(count);
    best.1.sort_unstable();
    best.1
}

struct Room {
    spots: Vec<Center>,
    bottom: f64,
    /// Between each two slots. A slot is not its own neighbor, so it counts as far from itself.
    distances: Vec<Vec<f64>>,
    /// A random bonus for each slot, or cards of one number would all pick alike.
    likings: Vec<f64>,
}

impl Room {
    fn to_edge(&self, slot: usize) -> f64 {
        let (x, y) = self.spots[slot];
        (x - SIDE).min(CARD.0 - SIDE - x).min(y - TOP).min(self.bottom - y)
    }
}

/// Rewards room for large shapes and even spacing, and punishes a lopsided or hollow card.
fn score(picked: &[usize], free: &[usize], area: &Room) -> f64 {
    // Past the largest shape, more distance makes no difference.
    let mut nearest = vec![LARGEST_SHAPE; area.spots.len()];
    for &slot in picked {
        for (least, &distance) in nearest.iter_mut().zip(&area.distances[slot]) {
            *least = if distance < *least { distance } else { *least };
        }
    }
    let (mut room, mut spacing, mut liking, mut sum) = (LARGEST_SHAPE, 0.0, 0.0, (0.0, 0.0));
    for &slot in picked {
        let ((x, y), to_neighbor) = (area.spots[slot], nearest[slot]);
        room = room.min(2.0 * area.to_edge(slot)).min(to_neighbor);
        (spacing, liking, sum) = (spacing + to_neighbor, liking + area.likings[slot], (sum.0 + x, sum.1 + y));
    }
    let count = picked.len() as f64;
    let middle = (CARD.0 / 2.0, (TOP + area.bottom) / 2.0);
    let off_center = distance((sum.0 / count, sum.1 / count), middle);
    let largest_hole = free.iter().map(|&slot| nearest[slot]).fold(0.0, f64::max);
    let hollow = picked.iter().map(|&slot| distance(area.spots[slot], middle)).fold(f64::MAX, f64::min);
    room + FOR_SPACING * spacing / count + liking
        - AGAINST_LEANING * off_center
        - AGAINST_HOLES * largest_hole
        - AGAINST_A_HOLLOW_MIDDLE * hollow
}

/// Halfway between the room that two circles and two squares would have.
fn distance(a: Center, b: Center) -> f64 {
    let (across, down) = ((a.0 - b.0).abs(), (a.1 - b.1).abs());
    ((across * across + down * down).sqrt() + across.max(down)) / 2.0
}
