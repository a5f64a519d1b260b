//! Finds the letters that no font has.

use super::assets::FONTS_FOLDER;
use crate::base::folder::DECK_FILE;
use crate::base::message::message;
use crate::base::problem::{Place, Problem, Severity};
use crate::base::report::Report;
use crate::deck::words::{WordKey, Words};
use crate::draw::text::{Fonts, free_font_for};

/// A text in the wrong language lacks many letters, and a few are enough to show that.
const MAX_NAMED_LETTERS: usize = 8;

/// If a text has letters that no font has, returns the problem and the first of those letters.
pub fn missing_letters(fonts: &Fonts, text: &str) -> Option<(Problem, char)> {
    let missing = fonts.missing(text);
    let first = *missing.first()?;
    let name = |&letter: &char| {
        // A mark or a control character shows nothing by itself.
        let shown = if letter.escape_debug().len() == 1 { format!(" ({letter})") } else { String::new() };
        format!("U+{:04X}{shown}", u32::from(letter))
    };
    let names: Vec<String> = missing.iter().take(MAX_NAMED_LETTERS).map(name).collect();
    let message = message!(
        "missing-letters",
        "no font has {letters}{more}",
        letters = names.join(", "),
        more = if missing.len() > names.len() { " and more" } else { "" }
    );
    let font_suggestion = free_font_for(first).map(|name| format!(", such as the free {name},")).unwrap_or_default();
    let hint =
        format!("put a font that has it{font_suggestion} in {FONTS_FOLDER}, and add it to `fonts` in {DECK_FILE}");
    Some((Problem::new(message, hint).with_severity(Severity::UnlessDraft), first))
}

/// Reports the letters of `text` that no font has. `place` is where the text is written.
pub fn check_letters(fonts: &Fonts, text: &str, place: &Place, report: &Report) {
    if let Some((problem, first)) = missing_letters(fonts, text) {
        report.add(problem.at(&place.narrowed(&first.to_string())));
    }
}

/// Reports the letters that no font has in the printed words with these keys. Borrowed words are skipped.
pub fn check_words(fonts: &Fonts, words: &Words, keys: &[WordKey], report: &Report) {
    for (_, phrase) in words.all().filter(|(key, _)| keys.contains(key) && !words.is_borrowed(*key)) {
        check_letters(fonts, &phrase.value.fill(&[]).to_string(), &phrase.place, report);
    }
}
