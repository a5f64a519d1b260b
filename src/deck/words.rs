//! `templates/words.toml`: the printed words that are on no card.

use super::phrase::{Phrase, read_phrase};
use crate::base::folder::Folder;
use crate::base::problem::{Located, Problem};
use crate::base::report::Report;
use crate::base::toml_file;
use crate::draw::text::RichText;

pub const WORDS_FILE: &str = "templates/words.toml";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WordKey {
    pub section: &'static str,
    pub name: &'static str,
    pub placeholders: &'static [&'static str],
}

/// Declares the words that one part prints, each with its section, key and placeholders.
macro_rules! words {
    (pub enum $set:ident; $($section:literal { $($word:ident = $key:literal $(($($placeholder:ident),*))?,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum $set { $($($word,)*)* }

        impl $set {
            pub const KEYS: &[$crate::deck::words::WordKey] = &[$($($crate::deck::words::WordKey {
                section: $section,
                name: $key,
                placeholders: &[$($(stringify!($placeholder)),*)?],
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
pub struct Words(Vec<(WordKey, Located<Phrase>)>);

impl Words {
    pub fn fill(&self, word: impl Into<WordKey>, values: &[(&str, RichText)]) -> RichText {
        self.written(word.into()).map(|phrase| phrase.value.fill(values)).unwrap_or_default()
    }

    pub fn get(&self, word: impl Into<WordKey>) -> RichText {
        self.fill(word, &[])
    }

    /// A word that is a list, with one item on each line.
    pub fn lines(&self, word: impl Into<WordKey>) -> Vec<RichText> {
        self.get(word).to_string().lines().map(str::trim).filter(|line| !line.is_empty()).map(RichText::of).collect()
    }

    fn written(&self, word: WordKey) -> Option<&Located<Phrase>> {
        self.0.iter().find(|(known, _)| *known == word).map(|(_, phrase)| phrase)
    }

    pub fn all(&self) -> impl Iterator<Item = (WordKey, &Located<Phrase>)> {
        self.0.iter().map(|(key, phrase)| (*key, phrase))
    }

    /// The project's words, if it has any, and the built-in ones for those that it leaves out.
    pub fn read(folder: Option<&Folder>, keys: &[WordKey], report: &Report) -> Words {
        let mut words = Words::default();
        for folder in folder.into_iter().chain([&Folder::built_in()]) {
            if words.0.len() < keys.len() {
                words.add_from(folder, keys, report);
            }
        }
        words
    }

    fn add_from(&mut self, folder: &Folder, keys: &[WordKey], report: &Report) {
        let sections = || keys.chunk_by(|a, b| a.section == b.section);
        let names: Vec<&str> = sections().map(|keys| keys[0].section).collect();
        toml_file::read(folder, WORDS_FILE, &names, report, |top| {
            for keys in sections() {
                let names: Vec<&str> = keys.iter().map(|key| key.name).collect();
                let Some(table) = top.get(keys[0].section).and_then(|value| value.table(&names)) else { continue };
                for &key in keys {
                    match table.get(key.name) {
                        _ if self.written(key).is_some() => {}
                        Some(value) => self.0.extend(read_phrase(&value, key.placeholders).map(|phrase| (key, phrase))),
                        None if table.has_slip_for(key.name) => {}
                        None => {
                            let message = format!("`{}` is missing, so the built-in English is printed", key.name);
                            let hint = format!("add a line like: {} = \"...\"", key.name);
                            report.add(Problem::warning(message, hint).at(&table.place));
                        }
                    }
                }
            }
        });
    }
}
