//! The built-in game as a project to edit, in English or in another language.

use std::collections::BTreeMap;

use crate::base::files::{Bytes, Files, Memory};
use crate::base::folder::{DECK_FILE, Folder};
use crate::base::problem::{Place, Result};
use crate::deck::settings::FORMAT;
use crate::project::language::LANGUAGES_FOLDER;
use crate::project::source::{ProjectFiles, ProjectSource, unreported};

/// Returns the game's files. A translation is written into the templates, so that there is only one place to edit.
pub fn game_files(language: Option<&str>) -> Result<BTreeMap<String, Bytes>> {
    let mut built_in = Memory::built_in();
    built_in.files.retain(|path, _| !path.starts_with(LANGUAGES_FOLDER));
    let Some(language) = language else { return Ok(built_in.files) };
    let mut edits = translations(language)?;
    // Editing from the end keeps the earlier offsets valid.
    edits.sort_by_key(|(place, _)| std::cmp::Reverse(place.position()));
    for path in built_in.files.keys().cloned().collect::<Vec<_>>() {
        let name = built_in.display(&path);
        let mut edits = edits.iter().filter(|(place, _)| place.position().0 == name).peekable();
        if edits.peek().is_some() {
            let mut text = Folder::built_in().text(&path)?.text.clone();
            for (place, translated) in edits {
                let start = place.position().1;
                text.replace_range(start..start + place.text().len(), translated);
            }
            built_in.files.insert(path, text.into_bytes().into());
        }
    }
    if let Some(deck_file) = built_in.files.get_mut(DECK_FILE) {
        *deck_file = with_language(&String::from_utf8_lossy(deck_file), language).into_bytes().into();
    }
    Ok(built_in.files)
}

/// Adds the `language` key below `format`. `language` may be a locale, such as `de_DE.UTF-8`.
fn with_language(deck_file: &str, language: &str) -> String {
    let code = language.split(['-', '_', '.']).next().unwrap_or(language).trim().to_lowercase();
    let with_key = |line: &str| {
        if line.starts_with(&format!("format = {FORMAT}")) {
            format!("{line}language = \"{code}\"\n")
        } else {
            line.into()
        }
    };
    deck_file.split_inclusive('\n').map(with_key).collect()
}

/// Returns each place in the English templates, with the text to write there.
fn translations(language: &str) -> Result<Vec<(Place, String)>> {
    let english = ProjectSource::load(&ProjectFiles::built_in())?;
    let translated =
        ProjectSource::load(&ProjectFiles { language: Some(language.into()), ..ProjectFiles::built_in() })?;
    let (from, to) = english.game().zip(translated.game()).ok_or_else(unreported)?;
    Ok(from.translation_edits(to))
}
