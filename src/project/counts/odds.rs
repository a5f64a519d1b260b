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
    /// How many pieces the hand is drawn from.
    pub pile: usize,
    /// How many pieces of the pile are wanted.
    pub matching: usize,
    /// The chances of exactly 0, 1, 2 and so on wanted pieces, up to the whole hand.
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
        let matching_rows = dealt.rows_where(&condition).map_err(about_want)?;
        let shuffled = shuffled_components(project, dealt, selection, &condition, &matching_rows)?;
        let rows = || shuffled.iter().flat_map(|&component| dealt.components[component].rows.clone());
        let pile = rows().map(|row| dealt.rows[row].copies).sum();
        let matching =
            rows().filter(|row| matching_rows.binary_search(row).is_ok()).map(|row| dealt.rows[row].copies).sum();
        if hand > pile {
            let pile = counted(pile, "card");
            let message = message!("hand-too-large", "a hand of {hand} cannot be drawn from {pile}", hand, pile);
            return Err(Problem::new(message, "ask for a smaller hand").about(&["hand"]));
        }
        let components = shuffled.iter().filter_map(|&component| project.components[component].name());
        let components = components.map(String::from).collect();
        let chances = chances(pile, matching, hand);
        Ok(Odds { hand, wanted: wanted.trim().into(), components, pile, matching, chances })
    }

    pub fn at_least(&self, count: usize) -> f64 {
        self.chances[count..].iter().sum::<f64>().min(1.0)
    }

    /// Returns the numbers of wanted pieces that a hand can hold.
    pub fn possible(&self) -> Range<usize> {
        self.hand.saturating_sub(self.pile - self.matching)..self.hand.min(self.matching) + 1
    }
}

/// Returns the components that were asked for, or else the only one that the condition can be about.
fn shuffled_components(
    project: &ProjectSource,
    dealt: &DealtRows,
    selection: &Selection,
    condition: &PieceCondition,
    matching_rows: &[usize],
) -> Result<Vec<usize>, Problem> {
    let first_row = |component: usize| dealt.rows[dealt.components[component].rows.clone()].first();
    let mut candidates: Vec<usize> = (0..dealt.components.len()).filter(|&index| first_row(index).is_some()).collect();
    if !selection.components.is_empty() {
        return Ok(candidates);
    }
    let has_fields =
        |index: usize| first_row(index).is_some_and(|row| condition.fields().all(|name| row.fields.contains_key(name)));
    let has_match = |index: usize| matching_rows.iter().any(|row| dealt.components[index].rows.contains(row));
    let is_cards = |index: usize| project.components[index].is_cards();
    // Each test narrows the candidates down, unless it would leave none.
    let tests: [&dyn Fn(usize) -> bool; 3] = [&has_fields, &has_match, &is_cards];
    for test in tests {
        if candidates.iter().any(|&index| test(index)) {
            candidates.retain(|&index| test(index));
        }
    }
    if candidates.len() > 1 {
        let components = listed(candidates.iter().filter_map(|&index| project.components[index].name()));
        let message = message!("hand-from-several", "a hand could be drawn from any of {components}", components);
        return Err(Problem::new(message, "name one, or several to shuffle them together").about(&["component"]));
    }
    Ok(candidates)
}

/// Returns the hypergeometric distribution. It draws one card at a time, so that no number grows too large to be exact.
fn chances(pile: usize, matching: usize, hand: usize) -> Vec<f64> {
    let mut chances = vec![0.0; hand + 1];
    chances[0] = 1.0;
    for drawn in 0..hand {
        let left = (pile - drawn) as f64;
        for held in (0..=drawn.min(matching)).rev() {
            let chance = chances[held];
            let matching_left = (matching - held) as f64;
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
