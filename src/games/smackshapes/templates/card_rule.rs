//! An action's `cards`: the expression that says which cards it names.

use std::sync::Arc;

use super::aspect::{Aspect, Named};
use super::formula::{CardFormula, NAMED, Traits};
use super::game::Game;
use crate::base::hints::slip_for;
use crate::base::input::folded;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::deck::field::Field;

/// An expression is tried on this many cards at most, when it is read.
const MOST_TRIALS: usize = 2000;

/// An expression, with all that it needs to judge a card by itself.
#[derive(Clone, Debug, PartialEq)]
pub struct CardRule {
    pub formula: CardFormula,
    named: Field,
    shapes: Arc<[String]>,
    colors: Arc<[String]>,
}

impl CardRule {
    pub fn new(game: &Game, formula: &CardFormula, named: &[Named]) -> CardRule {
        let names = |aspect| game.values(aspect).into_iter().map(|value| game.name(aspect, value)).collect();
        let field = |&(aspect, value): &Named| match aspect {
            Aspect::Number => (aspect.name(), Field::whole(value as u64)),
            _ => (aspect.name(), Field::text(game.name(aspect, value))),
        };
        let named = Field::record(named.iter().map(field));
        CardRule { formula: formula.clone(), named, shapes: names(Aspect::Shape), colors: names(Aspect::Color) }
    }

    pub fn names(&self, card: Traits) -> Result<bool, Problem> {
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

    /// A name in quotes that is nearly that of a shape or color, and so is never equal to one.
    fn slip(&self) -> Option<Problem> {
        let names: Vec<&str> = self.shapes.iter().chain(self.colors.iter()).map(String::as_str).collect();
        let mut quoted = self.formula.source.split(['\'', '"']).skip(1).step_by(2).filter(|text| !names.contains(text));
        quoted.find_map(|text| {
            let meant =
                names.iter().copied().find(|name| folded(name) == folded(text)).or_else(|| slip_for(text, &names))?;
            let message = message!("unknown-shape-or-color", "`{text}` is no shape or color", text);
            Some(Problem::warning(message, format!("did you mean `{meant}`?")))
        })
    }

    /// Its first fault on these cards, or a warning if it names none of them.
    pub fn fault(&self, cards: &[Traits]) -> Option<Problem> {
        let mut names_any = cards.len() > MOST_TRIALS;
        for &card in cards.iter().take(MOST_TRIALS) {
            match self.names(card) {
                Ok(is_named) => names_any |= is_named,
                Err(problem) => return Some(problem),
            }
        }
        let hint = "compare shapes and colors with their names in deck.toml, as in: color == 'red'";
        (!names_any)
            .then(|| {
                let message = message!("action-names-no-card", "this is true of no card, so the action does nothing");
                Problem::warning(message, hint)
            })
            .or_else(|| self.slip())
    }
}

/// The card and the referee disagree unless the text and the expression use the same dealt values.
pub fn disagreement(formula: &CardFormula, in_text: &[Aspect]) -> Option<Problem> {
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
