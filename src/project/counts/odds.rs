//! The exact odds of drawing some cards.

use std::ops::{Range, RangeInclusive};

use crate::base::hints::{counted, listed};
use crate::base::input::count;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::layout::PieceCondition;
use crate::project::rows::{DealtRows, Selection};
use crate::project::source::ProjectSource;

pub const HAND_SIZES: RangeInclusive<usize> = 1..=1000;

pub struct Odds {
    pub hand: usize,
    /// The expression, as it was given.
    pub wanted: String,
    /// The components that are shuffled together, if they have names.
    pub components: Vec<String>,
    /// How many pieces the hand is drawn from, and how many of those are wanted.
    pub pile: usize,
    pub matching: usize,
    /// Of exactly 0, 1, 2 and so on, up to the whole hand.
    pub chances: Vec<f64>,
}

impl Odds {
    pub fn new(
        project: &ProjectSource,
        dealt: &DealtRows,
        selection: &Selection,
        hand: usize,
        wanted: &str,
    ) -> Result<Odds, Problem> {
        count(&hand.to_string(), HAND_SIZES, "cards")
            .map_err(|why| Problem::new(message!("bad-hand-size", "a hand cannot have {hand} cards", hand), why))?;
        let about_want = |problem: Problem| problem.about(&["want"]);
        let condition = PieceCondition::parse(wanted).map_err(about_want)?;
        let meeting = dealt.rows_where(&condition).map_err(about_want)?;
        let shuffled = shuffled_components(project, dealt, selection, &condition, &meeting)?;
        let rows = || shuffled.iter().flat_map(|&component| dealt.components[component].rows.clone());
        let pile = rows().map(|row| dealt.rows[row].copies).sum();
        let matching = rows().filter(|row| meeting.binary_search(row).is_ok()).map(|row| dealt.rows[row].copies).sum();
        if hand > pile {
            let pile = counted(pile, "card");
            let message = message!("hand-too-large", "a hand of {hand} cannot be drawn from {pile}", hand, pile);
            return Err(Problem::new(message, "ask for a smaller hand").about(&["hand"]));
        }
        let components = shuffled.iter().filter_map(|&component| project.components[component].name());
        let (components, chances) = (components.map(String::from).collect(), chances(pile, matching, hand));
        Ok(Odds { hand, wanted: wanted.trim().into(), components, pile, matching, chances })
    }

    pub fn at_least(&self, count: usize) -> f64 {
        self.chances[count..].iter().sum::<f64>().min(1.0)
    }

    /// The counts that a hand can have.
    pub fn possible(&self) -> Range<usize> {
        self.hand.saturating_sub(self.pile - self.matching)..self.hand.min(self.matching) + 1
    }
}

/// The components that were asked for, or else the only one that the condition can be about.
fn shuffled_components(
    project: &ProjectSource,
    dealt: &DealtRows,
    selection: &Selection,
    condition: &PieceCondition,
    meeting: &[usize],
) -> Result<Vec<usize>, Problem> {
    let first_row = |component: usize| dealt.rows[dealt.components[component].rows.clone()].first();
    let mut candidates: Vec<usize> = (0..dealt.components.len()).filter(|&own| first_row(own).is_some()).collect();
    if !selection.components.is_empty() {
        return Ok(candidates);
    }
    let has_fields =
        |own: usize| first_row(own).is_some_and(|row| condition.fields().all(|name| row.fields.contains_key(name)));
    let has_match = |own: usize| meeting.iter().any(|row| dealt.components[own].rows.contains(row));
    for test in [&has_fields as &dyn Fn(usize) -> bool, &has_match, &|own| project.components[own].is_cards()] {
        if candidates.iter().any(|&own| test(own)) {
            candidates.retain(|&own| test(own));
        }
    }
    if candidates.len() > 1 {
        let components = listed(candidates.iter().filter_map(|&own| project.components[own].name()));
        let message = message!("hand-from-several", "a hand could be drawn from any of {components}", components);
        return Err(Problem::new(message, "name one, or several to shuffle them together").about(&["component"]));
    }
    Ok(candidates)
}

/// Draws one card at a time, so that no number grows too large to be exact.
fn chances(pile: usize, matching: usize, hand: usize) -> Vec<f64> {
    let mut chances = vec![0.0; hand + 1];
    chances[0] = 1.0;
    for drawn in 0..hand {
        let left = (pile - drawn) as f64;
        for held in (0..=drawn.min(matching)).rev() {
            let (chance, matching_left) = (chances[held], (matching - held) as f64);
            chances[held + 1] += chance * matching_left / left;
            chances[held] = chance * (left - matching_left).max(0.0) / left;
        }
    }
    chances
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_chances_are_those_of_counting_every_hand() {
        const PILE: usize = 9;
        for (matching, hand) in (0..=PILE).flat_map(|matching| (1..=PILE).map(move |hand| (matching, hand))) {
            let hands: Vec<u32> = (0..1u32 << PILE).filter(|cards| cards.count_ones() as usize == hand).collect();
            for (held, chance) in super::chances(PILE, matching, hand).into_iter().enumerate() {
                let such = hands.iter().filter(|cards| (*cards % (1 << matching)).count_ones() as usize == held);
                assert!((chance - such.count() as f64 / hands.len() as f64).abs() < 1e-14, "{matching} {hand} {held}");
            }
        }
    }
}
