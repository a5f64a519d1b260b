//! Translates a project with a file from `templates/languages/`, which has one file for each language.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::base::folder::{Folder, stem_and_extension};
use crate::base::hints::listed;
use crate::base::input::folded;
use crate::base::message::message;
use crate::base::problem::{Located, Place, Problem, Source};
use crate::base::report::Report;
use crate::base::toml_file;
use crate::deck::phrase::Phrase;
use crate::deck::words::{IfMissing, WORDS_FILE, WordKey, Words, section_names};
use crate::games::{BuiltInGame, GAMES, word_keys};
use crate::print::words::PrintWord;

pub const LANGUAGES_FOLDER: &str = "templates/languages";
/// The language of the built-in templates, which needs no file.
pub const ENGLISH: &str = "en";
/// A project that numbers its sheets with this phrase is taken to be in English.
const ENGLISH_SHEET_PHRASE: &str = "\"sheet %sheet% of %sheets%\"";

pub fn all_word_keys() -> Vec<WordKey> {
    [&word_keys(), PrintWord::KEYS].concat()
}

fn is_title(key: WordKey) -> bool {
    GAMES.iter().any(|game| game.title_word == key)
}

/// Returns the code of each language that a folder has a file for.
pub fn languages_in(folder: &Folder) -> Vec<String> {
    let names = folder.names_in(LANGUAGES_FOLDER);
    let files = names.iter().map(|name| stem_and_extension(name)).filter(|(_, extension)| folded(extension) == "toml");
    files.map(|(stem, _)| folded(stem)).collect()
}

fn path_of(code: &str) -> String {
    format!("{LANGUAGES_FOLDER}/{code}.toml")
}

fn built_in_words(code: &str) -> Words {
    let keys = all_word_keys();
    let report = Report::default();
    let mut words = Words::read(None, &keys, &report);
    if let Ok(source) = Folder::built_in().text(&path_of(code)) {
        toml_file::read_with_any_keys(&source, &report, |top| words.translate(&top, &keys));
    }
    words
}

/// Fills in the newer printed words that a project lacks, from the built-in translation into its own language.
/// That language is recognized by the phrase that numbers the sheets.
pub fn borrow_words(words: &mut Words) {
    let sheet_key = PrintWord::Sheet.into();
    let Some(own) = words.written(sheet_key).filter(|own| own.place.text() != ENGLISH_SHEET_PHRASE) else { return };
    if !PrintWord::KEYS.iter().any(|key| words.is_borrowed(*key)) {
        return;
    }
    let mut translations = languages_in(&Folder::built_in()).into_iter().map(|code| built_in_words(&code));
    let has_same_phrase = |other: &Words| other.written(sheet_key).is_some_and(|word| word.value == own.value);
    if let Some(translation) = translations.find(has_same_phrase) {
        words.borrow_from(&translation);
    }
}

/// Returns where a project's words differ from the built-in words of a language. The title does not count.
fn custom_word_places<'a>(words: &'a Words, code: &str) -> Vec<&'a Place> {
    let built_in = built_in_words(code);
    let is_own = |(key, phrase): &(WordKey, &Located<Phrase>)| {
        !is_title(*key)
            && !words.is_borrowed(*key)
            && built_in.written(*key).is_none_or(|built_in| built_in.value != phrase.value)
    };
    words.all().filter(is_own).map(|(_, phrase)| &phrase.place).collect()
}

/// Returns a project's own file for a language, or else the built-in file. Returns `None` if the project is in that
/// language already. `de-AT` and `de_DE.UTF-8` fall back to `de`.
fn file_for(
    folder: &Folder,
    language: &str,
    words: &Words,
    game: Option<&dyn BuiltInGame>,
) -> Result<Option<Arc<Source>>, Problem> {
    let exact = folded(language).replace('_', "-");
    let codes = [exact.as_str(), exact.split(['-', '.']).next().unwrap_or_default()];
    let own = languages_in(folder);
    let built_in = [languages_in(&Folder::built_in()), vec![ENGLISH.into()]].concat();
    let code_among = |known: &[String]| codes.into_iter().find(|code| known.iter().any(|known| known == code));
    if let Some(code) = code_among(&own) {
        return folder.text(&path_of(code)).map(Some);
    }
    let code = code_among(&built_in).ok_or_else(|| {
        let known: BTreeSet<&str> = own.iter().chain(&built_in).map(String::as_str).collect();
        let hint =
            format!("use one of {}, or add a file for it to {LANGUAGES_FOLDER}", Vec::from_iter(known).join(", "));
        Problem::new(message!("unknown-language", "unknown language `{language}`", language), hint)
    })?;
    // A project is in the language that it shares the most words with.
    let written_in = built_in.iter().min_by_key(|code| custom_word_places(words, code).len());
    if written_in.is_some_and(|written| written == code) || code == ENGLISH && !own.is_empty() {
        return Ok(None);
    }
    // The built-in file would print the built-in words in place of the designer's own.
    let renamed = game.into_iter().flat_map(|game| game.custom_word_places());
    match custom_word_places(words, ENGLISH).into_iter().chain(renamed).next() {
        None => Folder::built_in().text(&path_of(code)).map(Some),
        Some(place) => {
            let message = message!(
                "missing-translation-file",
                "this project has words of its own, and no {file}",
                file = path_of(code)
            );
            Err(Problem::new(
                message,
                "add that file with their translation, or start a project in that language with `smackshapes init`",
            )
            .about(&["lang"])
            .at(place))
        }
    }
}

/// Replaces the project's words with those of a language. A word without a translation stays, with a warning.
pub fn translate(
    folder: &Folder,
    language: &str,
    words: &mut Words,
    game: Option<&mut dyn BuiltInGame>,
    report: &Report,
) {
    let Some(Some(source)) = report.keep(file_for(folder, language, words, game.as_deref())) else { return };
    let keys = all_word_keys();
    toml_file::read_with_any_keys(&source, report, |top| {
        let game_sections = GAMES.iter().flat_map(|game| game.language_sections).copied();
        let top = top.with_keys(&section_names(&keys).into_iter().chain(game_sections).collect::<Vec<_>>());
        let is_printed = |key: &WordKey| {
            let is_blank = words.get(*key).spans().is_empty() && key.if_missing == IfMissing::Blank;
            !is_blank
                && key.if_missing != IfMissing::Borrow
                && !is_title(*key)
                && (game.is_some() || PrintWord::KEYS.contains(key))
        };
        let printed: Vec<WordKey> = keys.iter().copied().filter(is_printed).collect();
        let missing = words.translate(&top, &keys).into_iter().filter(|key| printed.contains(key));
        let missing: Vec<String> = missing.map(|key| format!("{}.{}", key.section, key.name)).collect();
        if !missing.is_empty() {
            let message = message!(
                "missing-translations",
                "{file} does not translate {keys}",
                file = source.name,
                keys = listed(missing)
            );
            report.add(Problem::warning(message, format!("add each under its section, as in {WORDS_FILE}")));
        }
        let Some(game) = game else { return };
        for place in game.translate(&top, words) {
            let hint = format!(
                "add it under [shape], [color] or [actions] in the project's {LANGUAGES_FOLDER}/{language}.toml"
            );
            let message = message!("missing-translation", "{file} does not translate this", file = source.name);
            report.add(Problem::warning(message, hint).at(&place));
        }
    });
}
