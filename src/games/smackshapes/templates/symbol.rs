//! The game's pictures in `art/icons/`.

use super::effect::Effect;
use crate::draw::art::icons::ICONS_FOLDER;

#[derive(Clone, Copy, PartialEq)]
pub enum Symbol {
    Effect(Effect),
    /// The effect `add` with a negative amount.
    Subtract,
    /// The dab of paint that shows a color.
    Swatch,
}

impl Symbol {
    pub fn all() -> impl Iterator<Item = Symbol> {
        Effect::ALL.into_iter().map(Symbol::Effect).chain([Symbol::Subtract, Symbol::Swatch])
    }

    pub fn path(self) -> String {
        let name = match self {
            Symbol::Effect(effect) => effect.name(),
            Symbol::Subtract => "subtract",
            Symbol::Swatch => "swatch",
        };
        format!("{ICONS_FOLDER}/{name}")
    }
}
