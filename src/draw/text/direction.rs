//! Tells which way a whole text is read, so that its page can be mirrored.

use unicode_bidi::{BidiClass, bidi_class};

/// Paths, names and expressions are in Latin letters in any language, so one letter in this many is enough.
const ONE_LETTER_IN: usize = 3;

pub fn is_right_to_left(character: char) -> bool {
    !character.is_ascii() && matches!(bidi_class(character), BidiClass::R | BidiClass::AL)
}

/// Whether enough of a text's letters run right to left for the whole text to count as such.
pub fn reads_from_the_right(text: &str) -> bool {
    let letters = || text.chars().filter(|character| character.is_alphabetic());
    letters().filter(|&letter| is_right_to_left(letter)).count() * ONE_LETTER_IN > letters().count()
}
