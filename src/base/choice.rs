//! Settings that are one of a few words.

use super::hints::suggest;
use super::input::folded;

pub trait Choice: Copy + PartialEq + 'static {
    /// Every choice, with the word that names it and its help text.
    const ALL: &'static [(Self, &'static str, &'static str)];

    fn name(self) -> &'static str {
        Self::ALL.iter().find(|(choice, ..)| *choice == self).map_or("", |(_, name, _)| name)
    }

    /// Finds the choice that `word` names, in any letter case. The error is a hint for the user.
    fn parse(word: &str) -> Result<Self, String> {
        let found = Self::ALL.iter().find(|(_, name, _)| *name == folded(word)).map(|(choice, ..)| *choice);
        found.ok_or_else(|| suggest(word, &Self::ALL.iter().map(|(_, name, _)| *name).collect::<Vec<_>>()))
    }
}
