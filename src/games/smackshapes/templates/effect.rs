//! What an action does, and what it needs for that. Templates and card tables share these checks, and each passes its
//! own hint.

use crate::base::hints::suggest;
use crate::base::input::folded;
use crate::base::message::message;
use crate::base::problem::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// The named cards cannot win, unless all cards are named.
    Ignore,
    /// The named cards beat all others.
    Trump,
    ReverseShapes,
    ReverseNumbers,
    /// The named cards count as their number plus the action's amount.
    Add,
    /// A stunt: the players do something, and the winner stays the same.
    None,
}

impl Effect {
    pub const ALL: [Effect; 6] =
        [Effect::Ignore, Effect::Trump, Effect::ReverseShapes, Effect::ReverseNumbers, Effect::Add, Effect::None];
    const NAMES: [&str; 6] = ["ignore", "trump", "reverse-shapes", "reverse-numbers", "add", "none"];

    pub fn name(self) -> &'static str {
        Effect::NAMES[self as usize]
    }

    pub fn parse(text: &str) -> Result<Effect, Problem> {
        let name = folded(text).replace([' ', '_', '–'], "-");
        let effect = Effect::ALL.into_iter().find(|effect| effect.name() == name);
        effect.ok_or_else(|| {
            let message = message!("unknown-effect", "unknown effect `{effect}`", effect = text);
            Problem::new(message, suggest(&name, &Effect::NAMES))
        })
    }

    /// Whether the effect applies to some cards only.
    pub fn names_cards(self) -> bool {
        matches!(self, Effect::Ignore | Effect::Trump | Effect::Add)
    }

    /// Checks that an effect that names cards has one way to name them: a formula, or exactly one aspect.
    pub fn check_naming(self, has_formula: bool, aspect_count: usize, hint: &str) -> Result<(), Problem> {
        if !self.names_cards() || has_formula || aspect_count == 1 {
            return Ok(());
        }
        let message = message!(
            "effect-needs-cards",
            "an action with the effect `{effect}` must name cards in exactly one way",
            effect = self.name()
        );
        Err(Problem::new(message, hint))
    }

    pub fn check_takes_formula(self, hint: &str) -> Result<(), Problem> {
        if self.names_cards() {
            return Ok(());
        }
        let message = message!("effect-takes-no-cards", "only the effects `ignore`, `trump` and `add` name cards");
        Err(Problem::new(message, hint))
    }

    pub fn check_takes_amount(self, hint: &str) -> Result<(), Problem> {
        if self == Effect::Add {
            return Ok(());
        }
        let message = message!("effect-takes-no-amount", "only the effect `add` has an amount");
        Err(Problem::new(message, hint))
    }
}
