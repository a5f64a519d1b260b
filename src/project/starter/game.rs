//! The built-in game as a project to edit, in English or in another language.

use std::collections::BTreeMap;

use super::new_project::{toml_key, toml_string};
use crate::base::files::{Bytes, Files, Memory};
use crate::base::folder::Folder;
use crate::base::problem::{Place, Result};
use crate::games::smackshapes::templates::{Aspect, Noun};
use crate::project::language::LANGUAGES_FOLDER;
use crate::project::open::{Project, ProjectFiles, unreported};

/// A project has one language, which is written into its templates, so that there is one place to edit.
pub fn game_files(language: Option<&str>) -> Result<BTreeMap<String, Bytes>> {
    let mut built_in = Memory::built_in();
    built_in.files.retain(|path, _| !path.starts_with(LANGUAGES_FOLDER));
    let Some(language) = language else { return Ok(built_in.files) };
    let mut edits = translations(language)?;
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
    Ok(built_in.files)
}

/// Each place in the English templates, with what to write there.
fn translations(language: &str) -> Result<Vec<(Place, String)>> {
    let english = Project::load(&ProjectFiles::built_in())?;
    let translated = Project::load(&ProjectFiles { language: Some(language.into()), ..ProjectFiles::built_in() })?;
    let (from, to) = english.game().zip(translated.game()).ok_or_else(unreported)?;
    let words = from.words.all().filter_map(|(key, phrase)| Some((phrase, to.words.written(key)?)));
    let phrases = words.chain(from.actions.iter().zip(&to.actions).map(|(from, to)| (&from.text, &to.text)));
    let mut edits: Vec<_> = phrases.map(|(from, to)| (from.place.clone(), to.place.text().into())).collect();
    for aspect in [Aspect::Shape, Aspect::Color] {
        let nouns = from.values(aspect).into_iter().filter_map(|i| from.noun((aspect, i)).zip(to.noun((aspect, i))));
        // In English a name is its own word, so the word's lines go after it.
        for (name, noun) in nouns.filter(|(from, to)| from.plain.place.position() != to.plain.place.position()) {
            edits.push((name.plain.place.clone(), format!("{}{}", name.plain.place.text(), lines_of(noun))));
        }
    }
    Ok(edits)
}

fn lines_of(noun: &Noun) -> String {
    let forms: Vec<String> =
        noun.forms.iter().map(|(name, word)| format!("{} = {}", toml_key(name), toml_string(&word.value))).collect();
    let forms = if forms.is_empty() { String::new() } else { format!("\nforms = {{ {} }}", forms.join(", ")) };
    format!("\nword = {}{forms}", toml_string(&noun.plain.value))
}
