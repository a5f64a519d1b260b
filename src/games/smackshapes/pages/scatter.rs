//! Sizes and turns a card's shapes so that they fill it and touch nothing.

use super::layout::CardLayout;
use super::style::Style;
use crate::base::dice::Dice;
use crate::draw::art::Art;
use crate::draw::scene::Sprite;
use crate::draw::units::{Mm, Point, Rect};
use crate::games::smackshapes::dealer::Card;

/// In degrees. Much more, and a square would read as a diamond.
const MOST_TURN: usize = 14;
const LEAST_TURN: usize = 4;
/// Between two shapes on a poker card.
const GAP: Mm = Mm(0.7);

pub fn scatter(style: Style, card: &Card, layout: &CardLayout) -> Vec<Sprite> {
    let game = &style.kit.game;
    let art = &style.kit.artwork.shapes[card.shape];
    let centers: Vec<Point> = card.slots.iter().map(|&slot| game.slots[slot].center(layout.size)).collect();
    // Not from the seed, so that a card from a table looks just as it did when dealt.
    let mut dice = Dice::new(card.number as u64, "turns", card.shape as u64);
    let first = dice.below(2);
    let lean = |i: usize| (LEAST_TURN + dice.below(MOST_TURN - LEAST_TURN + 1)) as i32 * [1, -1][(first + i) % 2];
    let turns: Vec<i32> = (0..centers.len()).map(lean).collect();

    let scale = layout.scale * style.optical_scale(card.shape);
    let steps = || game.shape_sizes.iter().map(|&size| size * scale);
    let room =
        |turns: &[i32]| largest_size(art, &centers, turns, layout.field(card.action.is_some()), GAP * layout.scale);
    // Where it is tight, shapes stand straighter before they shrink much.
    let straighter = [1, 2, 4].map(|divisor| turns.iter().map(|turn| turn / divisor).collect::<Vec<_>>());
    let step_for = |turns: &Vec<i32>| {
        let room = room(turns);
        steps().rev().find(|&step| step <= room)
    };
    let fitting = |turns| Some((turns, step_for(turns)?));
    let [full, half, quarter] = [0, 1, 2].map(|i| fitting(&straighter[i]));
    let fitting = full.filter(|full| half.is_none_or(|half| half.1 <= full.1 * 1.1)).or(half).or(quarter);
    let (turns, size) = fitting.unwrap_or_else(|| (&straighter[2], room(&straighter[2]).max(Mm(0.5))));
    let sprite = |(&center, &turn): (&Point, &i32)| Sprite {
        turn: turn as f32,
        ..style.shape(card.shape, Some(card.color), center, size)
    };
    centers.iter().zip(turns).map(sprite).collect()
}

/// The size at which the first shape would meet the field's edge or come within `gap` of another.
fn largest_size(art: &Art, centers: &[Point], turns: &[i32], field: Rect, gap: Mm) -> Mm {
    let directions: Vec<(i32, Point)> =
        (0..360).step_by(5).map(|degrees| (degrees, Point::mm(1.0, 0.0).turned(degrees as f32))).collect();
    let mut largest = Mm(f32::MAX);
    for (i, (&center, &turn)) in centers.iter().zip(turns).enumerate() {
        let walls = [
            (0, field.right - center.x),
            (90, field.bottom - center.y),
            (180, center.x - field.left),
            (270, center.y - field.top),
        ];
        for (degrees, distance) in walls {
            largest = largest.min(distance / art.reach(degrees - turn));
        }
        for (&other, &other_turn) in centers[..i].iter().zip(turns) {
            // Two convex outlines are apart if there is any direction in which they are.
            let apart = |&(degrees, unit): &(i32, Point)| {
                let distance = (other.x - center.x) * unit.x.0 + (other.y - center.y) * unit.y.0;
                (distance - gap) / (art.reach(degrees - turn) + art.reach(degrees + 180 - other_turn)).max(0.01)
            };
            largest = largest.min(directions.iter().map(apart).fold(Mm::ZERO, Mm::max));
        }
    }
    largest
}
