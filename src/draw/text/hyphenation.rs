//! Finds where a word may be split at the end of a line.

use hypher::Lang;

/// Shorter words are not worth a hyphen, and longer ones are not real words.
const WORD_LETTERS: std::ops::RangeInclusive<usize> = 6..=80;
const MIN_LETTERS_BEFORE: usize = 2;
const MIN_LETTERS_AFTER: usize = 3;

/// The patterns of one language.
#[derive(Clone, Copy)]
pub struct Hyphenation(Lang);

impl Hyphenation {
    pub const LANGUAGES: [&str; 6] = ["de", "en", "es", "fr", "nl", "pl"];

    /// Returns the patterns for a code such as `de` or `de-AT`, or `None` for a language that has none here.
    pub fn of(language: &str) -> Option<Hyphenation> {
        let code = language.split(['-', '_', '.']).next()?.to_ascii_lowercase();
        Lang::from_iso(code.as_bytes().try_into().ok()?).map(Hyphenation)
    }

    /// Returns the byte offsets in a text at which a hyphen may go.
    pub(super) fn points(self, text: &str) -> Vec<usize> {
        let mut points = Vec::new();
        let mut start = 0;
        for piece in text.split_inclusive(|letter: char| !letter.is_alphabetic()) {
            let word = piece.trim_end_matches(|letter: char| !letter.is_alphabetic());
            if WORD_LETTERS.contains(&word.chars().count()) {
                let mut end = start;
                for syllable in hypher::hyphenate_bounded(word, self.0, MIN_LETTERS_BEFORE, MIN_LETTERS_AFTER) {
                    end += syllable.len();
                    points.push(end);
                }
                // The last syllable ends with the word.
                points.pop();
            }
            start += piece.len();
        }
        points
    }
}
