//! What an action does, and what it needs for that. Templates and card tables are held to the same checks,
//! each with a hint of its own.

use crate::base::hints::suggest;
use crate::base::input::folded;
use crate::base::message::message;
use crate::base::problem::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Ignore,
    Trump,
    ReverseShapes,
    ReverseNumbers,
    Add,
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

    /// Whether it applies to some cards only.
    pub fn names_cards(self) -> bool {
        matches!(self, Effect::Ignore | Effect::Trump | Effect::Add)
    }

    /// Checks that it has one way to name its cards, if it needs one: a formula, or else one of the `aspects`.
    pub fn check_naming(self, has_formula: bool, aspects: usize, hint: &str) -> Result<(), Problem> {
        if !self.names_cards() || has_formula || aspects == 1 {
            return Ok(());
        }
        let message = message!(
            "effect-needs-cards",
            "an action with the effect `{effect}` must name cards in exactly one way",
            effect = self.name()
        );
        Err(Problem::new(message, hint))
    }

    pub fn allow_formula(self, hint: &str) -> Result<(), Problem> {
        let refusal = || {
            let message = message!("effect-takes-no-cards", "only the effects `ignore`, `trump` and `add` name cards");
            Problem::new(message, hint)
        };
        self.names_cards().then_some(()).ok_or_else(refusal)
    }

    pub fn allow_amount(self, hint: &str) -> Result<(), Problem> {
        (self == Effect::Add).then_some(()).ok_or_else(|| {
            let message = message!("effect-takes-no-amount", "only the effect `add` has an amount");
            Problem::new(message, hint)
        })
    }
}
