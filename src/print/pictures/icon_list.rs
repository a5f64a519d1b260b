//! Finds icons by a word.

use indexmap::IndexMap;

use crate::draw::art::Pictures;
use crate::draw::art::icons::{ICONS_FOLDER, Pictogram, Vocabulary, plain_words};

/// Returns the name and the source of each icon that matches `word`. Of several icons with one name, only the one that
/// a layout would get is listed.
pub fn matching_icons(pictures: &Pictures, word: &str) -> Vec<(String, String)> {
    let wanted = plain_words(word);
    let own = pictures.own_icons();
    let vocabulary_names: Vec<&str> =
        Vocabulary::all().filter_map(|vocabulary| vocabulary.word(&wanted.join("-"))).collect();
    let is_match = |name: &str| match Pictogram::named(word) {
        // An emoji has no letters to look for.
        Some(emoji) if wanted.is_empty() => Pictogram::named(name) == Some(emoji),
        _ => vocabulary_names.contains(&name) || wanted.iter().all(|word| plain_words(name).join("-").contains(word)),
    };
    let all = own.iter().map(|name| (name.as_str(), ICONS_FOLDER)).chain(pictures.packs().names());
    let mut found = IndexMap::new();
    for (name, source) in all.chain(Pictogram::names().map(|name| -> (&str, &str) { (name, "pictogram") })) {
        if is_match(name) {
            found.entry(name.to_string()).or_insert_with(|| source.to_string());
        }
    }
    found.into_iter().collect()
}
