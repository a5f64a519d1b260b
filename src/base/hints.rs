//! Wording for hints: what the user may have meant.

use super::limits;

/// Edit distances are slow on long words, so only this many characters are compared.
const MAX_COMPARED_CHARACTERS: usize = 100;

/// Returns the choice that takes the fewest edits to reach, with that number of edits.
pub fn nearest<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<(&'a str, usize)> {
    let word: String = word.to_lowercase().chars().take(MAX_COMPARED_CHARACTERS).collect();
    let edits = |choice: &'a str| (choice, strsim::osa_distance(&word, &choice.to_lowercase()));
    choices.into_iter().map(edits).min_by_key(|&(_, edits)| edits)
}

/// Returns the choice that `word` is probably a typo of. About a third of the choice's letters may be wrong.
pub fn typo_of<'a>(word: &str, choices: &[&'a str]) -> Option<&'a str> {
    let (choice, edits) = nearest(word, choices.iter().copied())?;
    let length = choice.chars().count();
    (edits <= length.div_ceil(3) && edits < length).then_some(choice)
}

/// Returns a hint for a word that is none of the choices.
pub fn suggest(word: &str, choices: &[&str]) -> String {
    match typo_of(word, choices) {
        Some(choice) => format!("did you mean `{choice}`?"),
        None if choices.is_empty() => "remove it".into(),
        None => format!("use one of: {}", choices.join(", ")),
    }
}

/// Returns the hint `otherwise`, with "did you mean" before it if `word` looks like a typo of a choice.
pub fn suggest_or(word: &str, choices: &[&str], otherwise: String) -> String {
    match typo_of(word, choices) {
        Some(meant) => format!("did you mean `{meant}`? If not, {otherwise}"),
        None => otherwise,
    }
}

/// Cuts a text to the length that a message may quote.
pub fn excerpt(text: &str) -> String {
    text.chars().take(limits::QUOTED_CHARACTERS).collect()
}

/// Formats a number with its noun, such as `1 card` or `36 cards`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Joins names with commas, each in backticks. A long list ends with the count of the rest.
pub fn listed<T: std::fmt::Display>(names: impl IntoIterator<Item = T>) -> String {
    const MAX_NAMES: usize = 30;
    let names: Vec<String> = names.into_iter().map(|name| format!("`{name}`")).collect();
    let more = if names.len() > MAX_NAMES { format!(" and {} more", names.len() - MAX_NAMES) } else { String::new() };
    names[..names.len().min(MAX_NAMES)].join(", ") + &more
}

/// Formats a size in KB, or in MB if it would round to 1000 KB or more.
pub fn file_size(bytes: u64) -> String {
    if bytes < 999_500 { format!("{:.0} KB", bytes as f64 / 1e3) } else { format!("{:.1} MB", bytes as f64 / 1e6) }
}
