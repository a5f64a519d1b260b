//! Chooses pictograms for a table's cards, types and numbers.

use indexmap::IndexMap;

use crate::base::input::folded;
use crate::deck::field::Field;
use crate::draw::art::icons::{Pictogram, Vocabulary, plain_words};

/// The fallbacks for what no pictogram fits. Card types and components get them in this order.
pub const EMBLEMS: [&str; 8] =
    ["sparkles", "compass", "fleur-de-lis", "star", "gem", "sun", "moon", "four-leaf-clover"];
/// The pictograms of things that are paid with.
const RESOURCES: [&str; 16] = [
    "wood",
    "stone",
    "brick",
    "coin",
    "money",
    "gem",
    "wheat",
    "bread",
    "sheep",
    "fish",
    "pick",
    "water",
    "crystal-ball",
    "lightning",
    "leaf",
    "meat-on-bone",
];
/// These words have the pictogram of a resource, but name none.
const NOT_RESOURCES: [&str; 9] =
    ["cost", "price", "action", "actions", "aktion", "aktionen", "reward", "field", "well"];

/// Returns the pictogram of a word that names a resource, in any of the supported languages.
pub fn resource_word(word: &str) -> Option<&'static str> {
    if NOT_RESOURCES.contains(&word) {
        return None;
    }
    let mut icons = Vocabulary::all().filter_map(|vocabulary| vocabulary.word(word));
    icons.find(|icon| RESOURCES.contains(icon))
}

/// Returns the pictogram of the resource that a header such as `Wood` or `stone_cost` names.
pub fn resource_icon(header: &str) -> Option<&'static str> {
    let words: Vec<String> =
        plain_words(header).into_iter().filter(|word| !["cost", "kosten"].contains(&word.as_str())).collect();
    if let [word] = &words[..] { resource_word(word) } else { None }
}

/// Returns the name of the pictogram that fits a text's words, or else of an emoji in the text.
pub fn icon_for(text: &str, vocabulary: Vocabulary) -> Option<String> {
    let fitting = vocabulary.best_match(text).map(String::from);
    fitting.or_else(|| Pictogram::name_of_emoji_in(text).map(String::from))
}

/// Finds a pictogram for each name, where one fits. `hints` are other columns of the cards to try, the best first.
pub fn icons_by_name(names: &[Field], hints: &[&[Field]], vocabulary: Vocabulary) -> IndexMap<String, String> {
    let mut chosen = IndexMap::new();
    for (card, name) in names.iter().enumerate().filter(|(_, name)| !name.is_blank()) {
        let mut texts = [name].into_iter().chain(hints.iter().map(|cells| &cells[card]));
        if let Some(icon) = texts.find_map(|text| icon_for(&text.to_string(), vocabulary)) {
            chosen.entry(folded(&name.to_string())).or_insert((name.to_string(), icon));
        }
    }
    chosen.into_values().collect()
}
