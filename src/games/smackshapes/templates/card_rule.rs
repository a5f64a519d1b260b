//! An action's `cards`: the expression that says which cards it names.

use std::sync::Arc;

use super::aspect::{Aspect, AspectValue};
use super::formula::{CardFormula, NAMED, Traits};
use super::game::GameDefinition;
use crate::base::hints::typo_of;
use crate::base::input::folded;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::field::Field;

/// When an expression is read, it is tried on this many cards at most.
const MAX_TRIAL_CARDS: usize = 2000;

/// An expression, with all that it needs to judge a card by itself.
#[derive(Clone, Debug, PartialEq)]
pub struct CardRule {
    pub formula: CardFormula,
    /// The record `named`, which holds the values that were dealt into the action's text.
    named: Field,
    shapes: Arc<[String]>,
    colors: Arc<[String]>,
}

impl CardRule {
    pub fn new(game: &GameDefinition, formula: &CardFormula, named: &[AspectValue]) -> CardRule {
        let names = |aspect| game.values(aspect).into_iter().map(|value| game.name(aspect, value)).collect();
        let field = |&(aspect, value): &AspectValue| match aspect {
            Aspect::Number => (aspect.name(), Field::whole(value as u64)),
            _ => (aspect.name(), Field::text(game.name(aspect, value))),
        };
        let named = Field::record(named.iter().map(field));
        CardRule { formula: formula.clone(), named, shapes: names(Aspect::Shape), colors: names(Aspect::Color) }
    }

    /// Whether the expression is true of a card.
    pub fn matches(&self, card: Traits) -> Result<bool, Problem> {
        let mut facts = card.record(&self.shapes[card.shape], &self.colors[card.color]);
        facts.insert(NAMED.into(), self.named.clone());
        match self.formula.evaluate(&facts)? {
            Field::Flag(is_named) => Ok(is_named),
            other => {
                let message = message!(
                    "rule-not-true-or-false",
                    "this gives `{value}`, and must give true or false",
                    value = other
                );
                Err(Problem::new(message, "compare something, as in: number % 2 == 1"))
            }
        }
    }

    /// Warns of a quoted text that is nearly the name of a shape or color, and so never equals one.
    fn misspelled_name(&self) -> Option<Problem> {
        let names: Vec<&str> = self.shapes.iter().chain(self.colors.iter()).map(String::as_str).collect();
        let mut quoted = self.formula.source.split(['\'', '"']).skip(1).step_by(2).filter(|text| !names.contains(text));
        quoted.find_map(|text| {
            let meant =
                names.iter().copied().find(|name| folded(name) == folded(text)).or_else(|| typo_of(text, &names))?;
            let message = message!("unknown-shape-or-color", "`{text}` is no shape or color", text);
            Some(Problem::warning(message, format!("did you mean `{meant}`?")))
        })
    }

    /// Returns the expression's first error on these cards, or else a warning if it names none of them or has a typo.
    pub fn validate(&self, cards: &[Traits]) -> Option<Problem> {
        // A card that is not tried might be named.
        let mut may_name_a_card = cards.len() > MAX_TRIAL_CARDS;
        for &card in cards.iter().take(MAX_TRIAL_CARDS) {
            match self.matches(card) {
                Ok(is_named) => may_name_a_card |= is_named,
                Err(problem) => return Some(problem),
            }
        }
        if may_name_a_card {
            return self.misspelled_name();
        }
        let message = message!("action-names-no-card", "this is true of no card, so the action does nothing");
        let hint = "compare shapes and colors with their names in deck.toml, as in: color == 'red'";
        Some(Problem::warning(message, hint))
    }
}

/// Returns a problem unless an action's text and its expression use the same dealt values. Otherwise the card and the
/// referee would disagree.
pub fn placeholder_mismatch(formula: &CardFormula, in_text: &[Aspect]) -> Option<Problem> {
    // Without punctuation, `named.color` and `named['color']` look alike.
    let source: String = formula.source.chars().filter(|c| c.is_alphanumeric()).collect();
    Aspect::ALL.into_iter().find_map(|aspect| {
        let name = aspect.name();
        match (in_text.contains(&aspect), source.contains(&format!("{NAMED}{name}"))) {
            (true, false) => {
                let message =
                    message!("unused-placeholder", "the text has a %{name}%, which this expression does not use", name);
                Some(Problem::new(message, format!("add something like: and {name} == {NAMED}.{name}")))
            }
            (false, true) => {
                let message = message!(
                    "rule-needs-placeholder",
                    "`{record}.{name}` has no value, because the text has no %{name}%",
                    record = NAMED,
                    name
                );
                Some(Problem::new(message, format!("put %{name}% in the text")))
            }
            _ => None,
        }
    })
}
