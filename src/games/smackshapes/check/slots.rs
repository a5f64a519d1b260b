//! Slots must leave room for the smallest shape on a poker card.

use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::draw::units::{Mm, POKER, Rect, SAFE_INSET, Size};
use crate::games::smackshapes::pages::CardLayout;
use crate::games::smackshapes::templates::Game;

pub fn slots(game: &Game, report: &Report) {
    let Some(&size) = game.shape_sizes.first() else { return };
    let layout = CardLayout::new(POKER);
    let half = size / 2.0;
    let (field, above_action) = (layout.field(false), layout.field(true));
    let has_actions = !game.numbers.expansion.is_empty();
    for (i, slot) in game.slots.iter().enumerate() {
        let fault = |message: String, hint: String| report.add(Problem::new(message, hint).at(&slot.place));
        let shape = Rect::around(slot.center(POKER), Size::new(size, size));
        let range = |low: Mm, high: Mm, whole: Mm| {
            format!("{:.3} to {:.3}", (low + half) / whole + 0.0005, (high - half) / whole - 0.0005)
        };
        if !field.contains(shape) {
            let fate = if POKER.rect().inset(SAFE_INSET).contains(shape) {
                "runs into the ranking or the frame"
            } else {
                "leaves the card's safe zone"
            };
            let hint = format!(
                "keep x within {} and y within {}",
                range(field.left, field.right, POKER.width),
                range(field.top, field.bottom, POKER.height)
            );
            fault(format!("a {size} shape in this slot {fate}"), hint);
        } else if has_actions && !slot.low && !above_action.contains(shape) {
            let hint = format!(
                "add `low = true` and list it last, or keep y within {}",
                range(field.top, above_action.bottom, POKER.height)
            );
            fault("this slot is under the action box, but is not marked low".into(), hint);
        }
        let distances =
            game.slots[..i].iter().map(|other| (other, (other.center(POKER) - slot.center(POKER)).length()));
        if let Some((other, distance)) =
            distances.filter(|(_, distance)| *distance < size).min_by(|a, b| a.1.0.total_cmp(&b.1.0))
        {
            let hint = format!("they are {distance} apart; move them at least {size} apart, or add a smaller size");
            fault(format!("this slot overlaps the one on line {}", other.place.line()), hint);
        }
    }
}
