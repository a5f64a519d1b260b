//! Finds the pictogram that fits a word, in each of our six languages.

use std::collections::HashMap;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::pictograms::Pictogram;

/// Each line has a pictogram, and then its words in English, German, Spanish, French, Dutch and Polish.
const WORDS: &str = include_str!("words.txt");
const LANGUAGES: usize = 6;
const ENGLISH: usize = 0;
const GERMAN: usize = 1;
const DUTCH: usize = 4;
/// Each of these endings is stripped from a word in turn, to find its singular.
const ENDINGS: [&str; 12] = ["", "s", "es", "e", "n", "en", "er", "x", "y", "i", "a", "ow"];
/// English uses only this many of the endings.
const ENGLISH_ENDINGS: usize = 3;
const MIN_STEM_LENGTH: usize = 3;
/// A shorter word is found inside too many others.
const MIN_PART_LENGTH: usize = 4;
/// What follows one of these words only describes what stands before it.
const LINK_WORDS: [&str; 9] = ["of", "the", "der", "des", "von", "de", "du", "del", "van"];
/// As English words, the pictograms of these names would nearly always mislead.
const MISLEADING: [&str; 14] = [
    "plus", "minus", "person", "man", "woman", "label", "link", "watch", "ring", "bust", "cancer", "saw", "fly", "seal",
];

/// For each language, a map from a word to its pictogram's name.
static BY_WORD: LazyLock<[HashMap<String, &'static str>; LANGUAGES]> = LazyLock::new(|| {
    let mut by_word: [HashMap<String, &str>; LANGUAGES] = Default::default();
    for name in Pictogram::names().filter(|name| !MISLEADING.contains(name)) {
        by_word[ENGLISH].entry(name.trim_end_matches("-face").into()).or_insert(name);
    }
    by_word[ENGLISH].retain(|word, _| !word.ends_with("ing"));
    for (name, columns) in entries() {
        for (words, column) in by_word.iter_mut().zip(columns) {
            words.extend(plain_words(column).into_iter().map(|word| (word, name)));
        }
    }
    by_word
});

/// Returns each line of the word list, as a pictogram's name and a column of words for each language.
fn entries() -> impl Iterator<Item = (&'static str, impl Iterator<Item = &'static str>)> {
    let lines = WORDS.lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| line.split_once('|')).map(|(name, columns)| (name.trim(), columns.split('|')))
}

/// Returns a text's words in lowercase, without their accents.
pub fn plain_words(text: &str) -> Vec<String> {
    let lowercase = text.to_lowercase().replace('ß', "ss").replace('ł', "l").replace('œ', "oe");
    let letters: String = lowercase.nfd().filter(|&letter| !is_combining_mark(letter)).collect();
    letters.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).map(String::from).collect()
}

/// The words of one language. English is tried after it, since games mix it in.
#[derive(Clone, Copy)]
pub struct Vocabulary(usize);

impl Vocabulary {
    pub fn all() -> impl DoubleEndedIterator<Item = Vocabulary> {
        (0..LANGUAGES).map(Vocabulary)
    }

    /// Returns the vocabulary that knows most of these texts' words, or the earliest in a tie. The language matters,
    /// since `pain` is bread only in French.
    pub fn of(texts: &[String]) -> Vocabulary {
        let words: Vec<String> = texts.iter().flat_map(|text| plain_words(text)).collect();
        let known = |vocabulary: &Vocabulary| words.iter().filter(|word| vocabulary.own_word(word).is_some()).count();
        Vocabulary::all().rev().max_by_key(known).unwrap_or(Vocabulary(ENGLISH))
    }

    /// Looks up a word or its singular in this language alone.
    fn own_word(self, word: &str) -> Option<&'static str> {
        let endings = if self.0 == ENGLISH { &ENDINGS[..ENGLISH_ENDINGS] } else { &ENDINGS[..] };
        let mut stems = endings.iter().filter_map(|ending| {
            word.strip_suffix(ending).filter(|stem| ending.is_empty() || stem.len() >= MIN_STEM_LENGTH)
        });
        stems.find_map(|stem| BY_WORD[self.0].get(stem).copied())
    }

    /// Returns the pictogram for one word, as [`plain_words`] gives it.
    pub fn word(self, word: &str) -> Option<&'static str> {
        self.own_word(word).or_else(|| BY_WORD[ENGLISH].get(word).copied())
    }

    /// Returns the pictogram for a compound's last part, or else for its first: `Feuerdrache` is a dragon, and
    /// `firestorm` a storm.
    fn compound(self, word: &str) -> Option<&'static str> {
        // `Boarding` is no boar, and no `verzekering` is a ring.
        if word.ends_with("ing") {
            return None;
        }
        let cuts =
            || (MIN_STEM_LENGTH..word.len()).filter(|&cut| word.is_char_boundary(cut)).map(|cut| word.split_at(cut));
        let part = |part: &str| BY_WORD[self.0].get(part).copied().filter(|_| part.len() >= MIN_PART_LENGTH);
        let ends = cuts().find_map(|(_, end)| part(end));
        ends.or_else(|| cuts().rev().filter(|(_, end)| end.len() >= MIN_STEM_LENGTH).find_map(|(start, _)| part(start)))
    }

    /// Returns the pictogram that best fits a name such as `Ring of Fire`.
    pub fn best_match(self, name: &str) -> Option<&'static str> {
        let mut words = plain_words(name);
        let whole = words.join("-");
        if words.len() > 1
            && let Some(found) = BY_WORD[ENGLISH].get(&whole)
        {
            return Some(found);
        }
        // These languages put the main noun last, and the others put it first.
        if [ENGLISH, GERMAN, DUTCH].contains(&self.0) {
            let link = words.iter().skip(1).position(|word| LINK_WORDS.contains(&word.as_str()));
            let head = link.map_or(words.len(), |link| link + 1);
            words[..head].reverse();
        }
        words.iter().find_map(|word| self.word(word)).or_else(|| words.iter().find_map(|word| self.compound(word)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_line_names_a_pictogram_and_has_every_language() {
        for (name, columns) in entries() {
            assert!(Pictogram::named(name).is_some(), "{name}");
            assert_eq!(columns.count(), LANGUAGES, "{name}");
        }
    }

    #[test]
    fn a_name_gets_the_pictogram_of_its_main_word() {
        for (others, name, expected) in [
            ("village", "Fire Dragon", Some("dragon")),
            ("village", "Ring of Fire", Some("ring")),
            ("village", "Fireball", Some("fire")),
            ("farm", "Pain", None),
            ("loup forêt", "Pain", Some("bread")),
            ("loup forêt", "Épée du dragon", Some("sword")),
            ("Burg Wald", "Feuerdrache", Some("dragon")),
            ("zamek rycerz", "Wilki", Some("wolf")),
        ] {
            assert_eq!(Vocabulary::of(&[others.into(), name.into()]).best_match(name), expected, "{name}");
        }
    }
}
