//! Checks that each slot leaves room for the smallest shape on a poker card.

use super::trial::Trial;
use crate::base::message::{Message, message};
use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::draw::units::{Mm, POKER, Rect, Size, safe_zone};

/// Hints give ranges to three decimals, rounded inward.
const LAST_DECIMAL: f32 = 0.001;

pub fn check_slots(trial: &Trial, report: &Report) {
    let game = trial.game;
    let slot_area = |has_action| trial.guides(has_action, POKER).into_iter().find_map(|guide| guide.slots);
    let (Some(&size), Some(area)) = (game.shape_sizes.first(), slot_area(false)) else { return };
    // A slot's fractions are of `whole`, and its shape must stay within `field`.
    let whole = area.parent;
    let field = area.field;
    let above_action = slot_area(true).map_or(field, |area| area.field);
    let half = size / 2.0;
    let has_actions = !game.numbers.expansion.is_empty();
    for (i, slot) in game.slots.iter().enumerate() {
        let fault = |message: Message, hint: String| report.add(Problem::new(message, hint).at(&slot.place));
        let shape = Rect::around(slot.center(whole), Size::new(size, size));
        let range = |low: Mm, high: Mm, start: Mm, length: Mm| {
            format!(
                "{:.3} to {:.3}",
                (low + half - start) / length + LAST_DECIMAL / 2.0,
                (high - half - start) / length - LAST_DECIMAL / 2.0
            )
        };
        if !field.contains(shape) {
            let fate = if safe_zone(POKER).contains(shape) {
                "leaves the box that the layout has for shapes"
            } else {
                "leaves the card's safe zone"
            };
            let hint = format!(
                "keep x within {} and y within {}",
                range(field.left, field.right, whole.left, whole.width()),
                range(field.top, field.bottom, whole.top, whole.height())
            );
            fault(message!("slot-out-of-bounds", "a {size} shape in this slot {fate}", size, fate), hint);
        } else if has_actions && !slot.low && !above_action.contains(shape) {
            let hint = format!(
                "add `low = true` and list it last, or keep y within {}",
                range(field.top, above_action.bottom, whole.top, whole.height())
            );
            fault(message!("slot-under-action", "this slot is under the action box, but is not marked low"), hint);
        }
        let distances =
            game.slots[..i].iter().map(|other| (other, (other.center(whole) - slot.center(whole)).length()));
        let nearest_overlap =
            distances.filter(|(_, distance)| *distance < size).min_by(|(_, a), (_, b)| a.0.total_cmp(&b.0));
        if let Some((other, distance)) = nearest_overlap {
            let hint = format!("they are {distance} apart; move them at least {size} apart, or add a smaller size");
            let message =
                message!("slots-overlap", "this slot overlaps the one on line {line}", line = other.place.line());
            fault(message, hint);
        }
    }
}
