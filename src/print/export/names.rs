//! File names for cards that are safe on every system, whatever a card is called.

use std::collections::HashMap;

use crate::deck::field::words_joined;
use crate::print::printable::Printable;

const TITLE_CHARACTERS: usize = 40;
/// Windows keeps these names for devices, also with a digit after the last two.
const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "COM", "LPT"];

/// One name for each id, without an extension, and distinct even where letter case is not.
pub fn file_stems<'a>(ids: impl Iterator<Item = &'a str>) -> Vec<String> {
    // Each name that is taken, with the last number that was tried after it.
    let mut taken: HashMap<String, usize> = HashMap::new();
    let stem = |id: &str| {
        let is_safe = |c: char| c.is_alphanumeric() || unicode_normalization::char::is_combining_mark(c);
        let safe = |(i, c): (usize, char)| if is_safe(c) || c == '-' && i > 0 { c } else { '_' };
        let mut plain: String = id.chars().enumerate().map(safe).collect();
        if DEVICES.contains(&plain.to_uppercase().trim_end_matches(char::is_numeric)) {
            plain.push('_');
        }
        let mut stem = plain.clone();
        while taken.contains_key(&stem.to_uppercase()) {
            stem = format!("{plain}_{}", taken.entry(plain.to_uppercase()).and_modify(|last| *last += 1).or_default());
        }
        taken.insert(stem.to_uppercase(), 1);
        stem
    };
    ids.map(stem).collect()
}

/// A name for a file of the whole deck: `Moss & Ember` is `moss-ember`.
pub fn deck_stem(deck: &dyn Printable) -> String {
    let title: String = words_joined(&deck.fact("title").to_string(), "-").chars().take(TITLE_CHARACTERS).collect();
    file_stems([if title.is_empty() { "cards" } else { &title }].into_iter()).concat()
}

#[cfg(test)]
mod tests {
    #[test]
    fn odd_ids_become_distinct_plain_names() {
        let ids = ["star-2", "../up-1", "a/b-1", "a:b-1", "A*B-1", "-rf-3", "CON.x-1", "liść-4", "con", "com1"];
        let stems = ["star-2", "___up-1", "a_b-1", "a_b-1_2", "A_B-1_3", "_rf-3", "CON_x-1", "liść-4", "con_", "com1_"];
        assert_eq!(super::file_stems(ids.into_iter()), stems);
    }
}
