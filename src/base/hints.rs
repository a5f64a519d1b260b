//! Wording for hints: what the user may have meant.

use super::limits;

/// The choice that takes the fewest edits to reach, with that number of edits.
pub fn nearest<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<(&'a str, usize)> {
    let word: String = word.to_lowercase().chars().take(100).collect();
    let edits = |choice: &'a str| (choice, strsim::osa_distance(&word, &choice.to_lowercase()));
    choices.into_iter().map(edits).min_by_key(|&(_, edits)| edits)
}

/// The choice that `word` is probably a slip for.
pub fn slip_for<'a>(word: &str, choices: &[&'a str]) -> Option<&'a str> {
    let (choice, edits) = nearest(word, choices.iter().copied())?;
    (edits <= choice.chars().count().div_ceil(3) && edits < choice.chars().count()).then_some(choice)
}

/// A hint for a word that is none of the choices.
pub fn suggest(word: &str, choices: &[&str]) -> String {
    match slip_for(word, choices) {
        Some(choice) => format!("did you mean `{choice}`?"),
        None if choices.is_empty() => "remove it".into(),
        None => format!("use one of: {}", choices.join(", ")),
    }
}

/// The hint `otherwise`, after the choice that `word` may be a slip for.
pub fn slip_or(word: &str, choices: &[&str], otherwise: String) -> String {
    match slip_for(word, choices) {
        Some(meant) => format!("did you mean `{meant}`? If not, {otherwise}"),
        None => otherwise,
    }
}

/// As much of a text as a message quotes.
pub fn excerpt(text: &str) -> String {
    text.chars().take(limits::QUOTED_CHARACTERS).collect()
}

/// A number with its noun, such as `1 card` or `36 cards`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A few names in a sentence, each in backticks.
pub fn listed<T: std::fmt::Display>(names: impl IntoIterator<Item = T>) -> String {
    const MOST: usize = 30;
    let names: Vec<String> = names.into_iter().map(|name| format!("`{name}`")).collect();
    let more = if names.len() > MOST { format!(" and {} more", names.len() - MOST) } else { String::new() };
    names[..names.len().min(MOST)].join(", ") + &more
}

pub fn file_size(bytes: u64) -> String {
    if bytes < 999_500 { format!("{:.0} KB", bytes as f64 / 1e3) } else { format!("{:.1} MB", bytes as f64 / 1e6) }
}
