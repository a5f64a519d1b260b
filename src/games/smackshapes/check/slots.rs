//! Slots must leave room for the smallest shape on a poker card.

use super::trial::Trial;
use crate::base::message::{Message, message};
use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::draw::units::{Mm, POKER, Rect, Size, safe_zone};

/// Ranges are given to three places, rounded inward.
const LAST_PLACE: f32 = 0.001;

pub fn slots(trial: &Trial, report: &Report) {
    let (game, rooms) =
        (trial.game, |has_action| trial.guides(has_action, POKER).into_iter().find_map(|guide| guide.slots));
    let (Some(&size), Some(area)) = (game.shape_sizes.first(), rooms(false)) else { return };
    let (whole, field) = (area.parent, area.field);
    let (half, above_action) = (size / 2.0, rooms(true).map_or(field, |area| area.field));
    let has_actions = !game.numbers.expansion.is_empty();
    for (i, slot) in game.slots.iter().enumerate() {
        let fault = |message: Message, hint: String| report.add(Problem::new(message, hint).at(&slot.place));
        let shape = Rect::around(slot.center(whole), Size::new(size, size));
        let range = |low: Mm, high: Mm, start: Mm, length: Mm| {
            format!(
                "{:.3} to {:.3}",
                (low + half - start) / length + LAST_PLACE / 2.0,
                (high - half - start) / length - LAST_PLACE / 2.0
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
        if let Some((other, distance)) =
            distances.filter(|(_, distance)| *distance < size).min_by(|a, b| a.1.0.total_cmp(&b.1.0))
        {
            let hint = format!("they are {distance} apart; move them at least {size} apart, or add a smaller size");
            let message =
                message!("slots-overlap", "this slot overlaps the one on line {line}", line = other.place.line());
            fault(message, hint);
        }
    }
}
