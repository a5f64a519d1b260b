//! `templates/words.toml`: the printed words that are on no card.

use super::phrase::{Phrase, read_inflected};
use crate::base::folder::Folder;
use crate::base::message::message;
use crate::base::problem::{Located, Problem};
use crate::base::report::Report;
use crate::base::toml_file;
use crate::base::toml_file::Table;
use crate::draw::text::RichText;

pub const WORDS_FILE: &str = "templates/words.toml";
/// The placeholders whose words have grammatical forms.
pub const INFLECTED: [&str; 2] = ["color", "shape"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WordKey {
    pub section: &'static str,
    pub name: &'static str,
    pub placeholders: &'static [&'static str],
    pub if_missing: IfMissing,
}

/// What a project prints for a word that it lacks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum IfMissing {
    /// The built-in English, with a warning.
    Warn,
    /// Nothing, so that a project from before the word existed prints the same.
    Blank,
    /// The built-in word, in the project's language if possible, without a warning. This suits a word that is newer
    /// than some projects.
    Borrow,
}

/// Declares the words that one part prints, each with its section, key and placeholders.
macro_rules! words {
    (pub enum $set:ident; $($section:literal { $($word:ident = $key:literal $(($($placeholder:ident),*))? $(else $missing:ident)?,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        // A build without the command line prints no puzzles and no test sheet.
        #[cfg_attr(not(feature = "cli"), allow(dead_code))]
        pub enum $set { $($($word,)*)* }

        impl $set {
            pub const KEYS: &[$crate::deck::words::WordKey] = &[$($($crate::deck::words::WordKey {
                section: $section,
                name: $key,
                placeholders: &[$($(stringify!($placeholder)),*)?],
                // The first item is the variant after `else` if there is one, and otherwise `Warn`.
                if_missing: [$($crate::deck::words::IfMissing::$missing,)? $crate::deck::words::IfMissing::Warn][0],
            },)*)*];
        }

        impl From<$set> for $crate::deck::words::WordKey {
            fn from(word: $set) -> Self {
                $set::KEYS[word as usize]
            }
        }
    };
}
pub(crate) use words;

#[derive(Clone, Debug, Default)]
pub struct Words {
    phrases: Vec<(WordKey, Located<Phrase>)>,
    /// The `IfMissing::Borrow` words that the project does not define.
    borrowed: Vec<WordKey>,
}

impl Words {
    pub fn fill(&self, word: impl Into<WordKey>, values: &[(&str, RichText)]) -> RichText {
        self.written(word.into()).map(|phrase| phrase.value.fill(values)).unwrap_or_default()
    }

    pub fn get(&self, word: impl Into<WordKey>) -> RichText {
        self.fill(word, &[])
    }

    /// Returns the items of a word that is a list, with one item on each line.
    pub fn lines(&self, word: impl Into<WordKey>) -> Vec<RichText> {
        self.get(word).to_string().lines().map(str::trim).filter(|line| !line.is_empty()).map(RichText::of).collect()
    }

    pub fn written(&self, word: WordKey) -> Option<&Located<Phrase>> {
        self.phrases.iter().find(|(known, _)| *known == word).map(|(_, phrase)| phrase)
    }

    pub fn all(&self) -> impl Iterator<Item = (WordKey, &Located<Phrase>)> {
        self.phrases.iter().map(|(key, phrase)| (*key, phrase))
    }

    /// Reads the project's words, if it has any, and the built-in ones for those that it leaves out.
    pub fn read(folder: Option<&Folder>, keys: &[WordKey], report: &Report) -> Words {
        let mut words = Words::default();
        if let Some(folder) = folder {
            words.add_from(folder, keys, report);
        }
        words.borrowed = keys
            .iter()
            .copied()
            .filter(|&key| key.if_missing == IfMissing::Borrow && words.written(key).is_none())
            .collect();
        if words.phrases.len() < keys.len() {
            words.add_from(&Folder::built_in(), keys, report);
        }
        words
    }

    pub fn is_borrowed(&self, key: WordKey) -> bool {
        self.borrowed.contains(&key)
    }

    /// Replaces the borrowed words with those of `others`, where it has them.
    pub fn borrow_from(&mut self, others: &Words) {
        for (key, phrase) in self.phrases.iter_mut().filter(|(key, _)| self.borrowed.contains(key)) {
            if let Some(replacement) = others.written(*key) {
                *phrase = replacement.clone();
            }
        }
    }

    /// Adds the words from a folder's `words.toml` that are not defined yet.
    fn add_from(&mut self, folder: &Folder, keys: &[WordKey], report: &Report) {
        toml_file::read(folder, WORDS_FILE, &section_names(keys), report, |top| {
            each_word(top, keys, |key, section| self.add_word(key, section, report))
        });
    }

    fn add_word(&mut self, key: WordKey, section: &Table, report: &Report) {
        if self.written(key).is_some() {
            return;
        }
        if let Some(value) = section.get(key.name) {
            if let Some(phrase) = read_inflected(&value, key.placeholders, &INFLECTED) {
                self.phrases.push((key, phrase));
            }
            return;
        }
        if section.has_typo_of(key.name) {
            return;
        }
        match key.if_missing {
            IfMissing::Borrow => {}
            IfMissing::Blank => {
                self.phrases.push((key, Located { value: Phrase::default(), place: section.place.clone() }))
            }
            IfMissing::Warn => {
                let message =
                    message!("missing-word", "`{key}` is missing, so the built-in English is printed", key = key.name);
                let hint = format!("add a line like: {} = \"...\"", key.name);
                report.add(Problem::warning(message, hint).at(&section.place));
            }
        }
    }

    /// Takes the words that a language's file has, and returns the keys of those that it lacks.
    pub fn translate(&mut self, language: &Table, keys: &[WordKey]) -> Vec<WordKey> {
        let mut missing = keys.to_vec();
        each_word(language, keys, |key, section| {
            let value = section.get(key.name);
            if value.is_some() || section.has_typo_of(key.name) {
                missing.retain(|other| *other != key);
            }
            if let Some(phrase) = value.and_then(|value| read_inflected(&value, key.placeholders, &INFLECTED)) {
                self.phrases.retain(|(known, _)| *known != key);
                self.phrases.push((key, phrase));
                self.borrowed.retain(|borrowed| *borrowed != key);
            }
        });
        missing
    }
}

fn sections(keys: &[WordKey]) -> impl Iterator<Item = &[WordKey]> {
    keys.chunk_by(|a, b| a.section == b.section)
}

pub fn section_names(keys: &[WordKey]) -> Vec<&'static str> {
    sections(keys).map(|keys| keys[0].section).collect()
}

/// Visits each key of the sections that a file has.
fn each_word(top: &Table, keys: &[WordKey], mut visit: impl FnMut(WordKey, &Table)) {
    for keys in sections(keys) {
        let names: Vec<&str> = keys.iter().map(|key| key.name).collect();
        if let Some(section) = top.get(keys[0].section).and_then(|value| value.table(&names)) {
            for &key in keys {
                visit(key, &section);
            }
        }
    }
}
