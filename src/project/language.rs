//! `templates/languages/`: one file for each language that a project can be printed in.

use std::sync::Arc;

use crate::base::folder::{Folder, stem_and_extension};
use crate::base::hints::listed;
use crate::base::input::folded;
use crate::base::problem::{Located, Problem, Source};
use crate::base::report::Report;
use crate::base::toml_file;
use crate::deck::phrase::Phrase;
use crate::deck::words::{WORDS_FILE, WordKey, Words, section_names};
use crate::games::shapez::words::PuzzleWord;
use crate::games::smackshapes::templates::{Game, LANGUAGE_SECTIONS};
use crate::games::smackshapes::words::GameWord;
use crate::print::words::PrintWord;

pub const LANGUAGES_FOLDER: &str = "templates/languages";
/// The language of the built-in templates, which needs no file.
pub const ENGLISH: &str = "en";

pub fn every_word() -> Vec<WordKey> {
    [GameWord::KEYS, PrintWord::KEYS, PuzzleWord::KEYS].concat()
}

pub fn languages_in(folder: &Folder) -> Vec<String> {
    let names = folder.names_in(LANGUAGES_FOLDER);
    let files = names.iter().map(|name| stem_and_extension(name)).filter(|(_, extension)| folded(extension) == "toml");
    files.map(|(stem, _)| folded(stem)).collect()
}

/// A project's own file for a language, or else the built-in one. `de-AT` and `de_DE.UTF-8` fall back to `de`.
fn file_for(folder: &Folder, language: &str, words: &Words) -> Result<Option<Arc<Source>>, Problem> {
    let exact = folded(language).replace('_', "-");
    let codes = [exact.as_str(), exact.split(['-', '.']).next().unwrap_or_default()];
    let (built_in, path) = (Folder::built_in(), |code: &str| format!("{LANGUAGES_FOLDER}/{code}.toml"));
    let code_in =
        |folder: &Folder| codes.into_iter().find(|code| languages_in(folder).iter().any(|known| known == code));
    if let Some(code) = code_in(folder) {
        return folder.text(&path(code)).map(Some);
    }
    let Some(code) = code_in(&built_in) else {
        let mut known = [languages_in(folder), languages_in(&built_in), vec![ENGLISH.into()]].concat();
        known.sort();
        known.dedup();
        let hint = format!("use one of {}, or add a file for it to {LANGUAGES_FOLDER}", known.join(", "));
        return if codes[1] == ENGLISH {
            Ok(None)
        } else {
            Err(Problem::new(format!("unknown language `{language}`"), hint))
        };
    };
    // The built-in file would print the built-in rules in place of the designer's own.
    let english = Words::read(None, &every_word(), &Report::default());
    let is_own = |(key, phrase): &(WordKey, &Located<Phrase>)| {
        *key != GameWord::Title.into() && english.written(*key).is_none_or(|english| english.value != phrase.value)
    };
    match words.all().find(is_own) {
        None => built_in.text(&path(code)).map(Some),
        Some((_, phrase)) => Err(Problem::new(
            format!("{} has words of its own, and the project has no {}", folder.display(WORDS_FILE), path(code)),
            "add that file with their translation, or start a project in that language with `smackshapes init`",
        )
        .about(&["lang"])
        .at(&phrase.place)),
    }
}

/// Puts a language's words in place of the project's. What it leaves out stays, with a warning.
pub fn translate(folder: &Folder, language: &str, words: &mut Words, game: Option<&mut Game>, report: &Report) {
    let Some(Some(source)) = report.keep(file_for(folder, language, words)) else { return };
    let keys = every_word();
    toml_file::read_open(&source, report, |top| {
        let top = top.with_keys(&[&section_names(&keys)[..], &LANGUAGE_SECTIONS].concat());
        let is_printed = |key: &WordKey| {
            let is_blank = words.get(*key).spans().is_empty() && key.is_optional;
            !is_blank && *key != GameWord::Title.into() && (game.is_some() || PrintWord::KEYS.contains(key))
        };
        let printed: Vec<WordKey> = keys.iter().copied().filter(is_printed).collect();
        let missing = words.translate(&top, &keys).into_iter().filter(|key| printed.contains(key));
        let missing: Vec<String> = missing.map(|key| format!("{}.{}", key.section, key.name)).collect();
        if !missing.is_empty() {
            let message = format!("{} does not translate {}", source.name, listed(missing));
            report.add(Problem::warning(message, format!("add each under its section, as in {WORDS_FILE}")));
        }
        let Some(game) = game else { return };
        game.words = words.clone();
        for place in game.translate(&top) {
            let hint = format!(
                "add it under [shape], [color] or [actions] in the project's {LANGUAGES_FOLDER}/{language}.toml"
            );
            report.add(Problem::warning(format!("{} does not translate this", source.name), hint).at(&place));
        }
    });
}
