//! Picks a card's slots: the best balanced of many random picks, improved by a few swaps.
//!
//! Only exactly rounded arithmetic is used, so every platform picks the same.

use super::card::{GameCard, card_key};
use crate::base::dice::Dice;
use crate::games::smackshapes::templates::GameDefinition;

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

// The weights in a pick's score, relative to the size of shape that it has room for. Every deal depends on these.
const SPACING_WEIGHT: f64 = 0.25;
const OFF_CENTER_WEIGHT: f64 = 0.7;
const HOLE_WEIGHT: f64 = 0.3;
const HOLLOW_WEIGHT: f64 = 0.12;
/// Each card gives each slot a random bonus below this many hundredths, so that cards of one number differ.
const MAX_BONUS: usize = 150;

type Center = (f64, f64);

/// Returns the sorted indexes of a card's slots, as many as its number.
pub fn pick(game: &GameDefinition, seed: u64, card: &GameCard) -> Vec<usize> {
    let usable = &game.slots[..game.usable_slots(card.action.is_some())];
    let centers: Vec<Center> = usable.iter().map(|slot| (slot.x * CARD.0, slot.y * CARD.1)).collect();
    let bottom = if card.action.is_some() { ABOVE_ACTION } else { BOTTOM };
    let mut distances: Vec<Vec<f64>> =
        centers.iter().map(|&from| centers.iter().map(|&to| distance(from, to)).collect()).collect();
    for (slot, row) in distances.iter_mut().enumerate() {
        row[slot] = LARGEST_SHAPE;
    }
    let mut dice = Dice::new(seed, "slots", card_key(card.shape, card.number));
    let bonuses = centers.iter().map(|_| dice.below(MAX_BONUS) as f64 / 100.0).collect();
    let area = SlotGeometry { centers, bottom, distances, bonuses };
    let centers = &area.centers;
    // A pick is the front of this list, and the rest are the free slots.
    let mut order: Vec<usize> = (0..centers.len()).collect();
    order.sort_by(|&a, &b| area.distance_to_edge(b).total_cmp(&area.distance_to_edge(a)));
    let mut best_score = f64::MIN;
    let mut best_order = order.clone();
    let count = card.number;
    for attempt in 0..PICKS + SWAPS {
        if attempt < PICKS {
            // The first picks are among the roomiest slots, which chance alone seldom brings together.
            let pool = if attempt < ROOMY_PICKS { centers.len().min(count + 2 + attempt % 2) } else { centers.len() };
            for i in 0..count {
                order.swap(i, i + dice.below(pool - i));
            }
        } else if count < centers.len() {
            order.copy_from_slice(&best_order);
            order.swap(dice.below(count), count + dice.below(centers.len() - count));
        }
        let score = score(&order[..count], &order[count..], &area);
        if score > best_score {
            best_score = score;
            best_order = order.clone();
        }
    }
    best_order.truncate(count);
    best_order.sort_unstable();
    best_order
}

struct SlotGeometry {
    centers: Vec<Center>,
    bottom: f64,
    /// The distance between each two slots. A slot is not its own neighbor, so it counts as far from itself.
    distances: Vec<Vec<f64>>,
    /// A random bonus for each slot, or cards of one number would all pick alike.
    bonuses: Vec<f64>,
}

impl SlotGeometry {
    fn distance_to_edge(&self, slot: usize) -> f64 {
        let (x, y) = self.centers[slot];
        (x - SIDE).min(CARD.0 - SIDE - x).min(y - TOP).min(self.bottom - y)
    }
}

/// Rewards room for large shapes and even spacing, and punishes a lopsided or hollow card.
fn score(picked: &[usize], free: &[usize], area: &SlotGeometry) -> f64 {
    // Past the largest shape, more distance makes no difference.
    let mut nearest = vec![LARGEST_SHAPE; area.centers.len()];
    for &slot in picked {
        for (least, &distance) in nearest.iter_mut().zip(&area.distances[slot]) {
            *least = if distance < *least { distance } else { *least };
        }
    }
    let mut largest_fit = LARGEST_SHAPE;
    let mut spacing = 0.0;
    let mut bonus = 0.0;
    let mut sum = (0.0, 0.0);
    for &slot in picked {
        let (x, y) = area.centers[slot];
        let to_neighbor = nearest[slot];
        largest_fit = largest_fit.min(2.0 * area.distance_to_edge(slot)).min(to_neighbor);
        spacing += to_neighbor;
        bonus += area.bonuses[slot];
        sum = (sum.0 + x, sum.1 + y);
    }
    let count = picked.len() as f64;
    let middle = (CARD.0 / 2.0, (TOP + area.bottom) / 2.0);
    let off_center = distance((sum.0 / count, sum.1 / count), middle);
    let largest_hole = free.iter().map(|&slot| nearest[slot]).fold(0.0, f64::max);
    let hollow = picked.iter().map(|&slot| distance(area.centers[slot], middle)).fold(f64::MAX, f64::min);
    largest_fit + SPACING_WEIGHT * spacing / count + bonus
        - OFF_CENTER_WEIGHT * off_center
        - HOLE_WEIGHT * largest_hole
        - HOLLOW_WEIGHT * hollow
}

/// Returns the mean of the Euclidean and the Chebyshev distance, which are the room that two circles and two squares
/// would have.
fn distance(a: Center, b: Center) -> f64 {
    let (across, down) = ((a.0 - b.0).abs(), (a.1 - b.1).abs());
    ((across * across + down * down).sqrt() + across.max(down)) / 2.0
}
