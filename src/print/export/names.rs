//! File names for cards that are safe on every system, whatever a card is called.

use std::collections::HashMap;

use crate::deck::field::words_joined;
use crate::print::printable::Printable;

const MAX_TITLE_CHARACTERS: usize = 40;
/// Windows keeps these names for devices, also with a digit after the last two.
const RESERVED_NAMES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "COM", "LPT"];

/// Returns a file name without an extension for each id. The names are distinct even on a system that ignores letter
/// case.
pub fn file_stems<'a>(ids: impl Iterator<Item = &'a str>) -> Vec<String> {
    // This maps each name that is taken, in capitals, to the last suffix that was tried for it.
    let mut taken: HashMap<String, usize> = HashMap::new();
    let mut stems = Vec::new();
    for id in ids {
        let plain = sanitized(id);
        let mut stem = plain.clone();
        while taken.contains_key(&stem.to_uppercase()) {
            let suffix = taken.entry(plain.to_uppercase()).and_modify(|last| *last += 1).or_default();
            stem = format!("{plain}_{suffix}");
        }
        taken.insert(stem.to_uppercase(), 1);
        stems.push(stem);
    }
    stems
}

/// Replaces each character that is unsafe in a file name with `_`, and appends `_` to a reserved name.
fn sanitized(id: &str) -> String {
    let is_safe = |c: char| c.is_alphanumeric() || unicode_normalization::char::is_combining_mark(c);
    let safe = |(i, c): (usize, char)| if is_safe(c) || (c == '-' && i > 0) { c } else { '_' };
    let mut name: String = id.chars().enumerate().map(safe).collect();
    if RESERVED_NAMES.contains(&name.to_uppercase().trim_end_matches(char::is_numeric)) {
        name.push('_');
    }
    name
}

/// Returns a name for a file of the whole deck: `Moss & Ember` gives `moss-ember`.
pub fn deck_stem(deck: &dyn Printable) -> String {
    let title: String = words_joined(&deck.fact("title").to_string(), "-").chars().take(MAX_TITLE_CHARACTERS).collect();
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
