//! Summarizes problems for the terminal: each cause is shown once, and the warnings fit on one screen.

use indexmap::IndexMap;

use super::problem::{Problem, render};

/// A merged problem names at most this many of the others in its group.
const MAX_EXAMPLES: usize = 3;
/// Up to this many errors with one cause are shown separately, since each has its own cell to fix.
const MAX_SEPARATE_ERRORS: usize = 5;
/// Warnings that need more lines than this are merged by their code. Those that still do not fit get one line each.
const MAX_FULL_LINES: usize = 28;
/// At most this many warnings get such a single line.
const MAX_BRIEF_LINES: usize = 8;
const MAX_BRIEF_CHARACTERS: usize = 100;

/// Similar problems, which the first one represents.
struct ProblemGroup<'a> {
    first: &'a Problem,
    others: Vec<&'a Problem>,
}

fn group_by<'a, Key: std::hash::Hash + Eq>(
    problems: &[&'a Problem],
    key: impl Fn(&'a Problem) -> Key,
) -> Vec<ProblemGroup<'a>> {
    let mut groups: IndexMap<Key, ProblemGroup> = IndexMap::new();
    for &problem in problems {
        groups
            .entry(key(problem))
            .and_modify(|group| group.others.push(problem))
            .or_insert(ProblemGroup { first: problem, others: Vec::new() });
    }
    groups.into_values().collect()
}

/// Returns what identifies a problem apart from its location: its code and its other arguments.
fn cause(problem: &Problem) -> (&str, Vec<&str>) {
    let values = problem.arguments.iter().filter(|(name, _)| *name != Problem::WITHIN);
    (problem.code, values.map(|(_, value)| value.as_str()).collect())
}

impl ProblemGroup<'_> {
    /// Returns the first problem, with a note that counts the others and names a few.
    fn merged(&self) -> Problem {
        let ProblemGroup { first, others } = self;
        if others.is_empty() {
            return (*first).clone();
        }
        let examples: Vec<String> = others.iter().take(MAX_EXAMPLES).map(|other| example_text(other, first)).collect();
        let such_as = if others.len() > MAX_EXAMPLES { ", such as" } else { ":" };
        let more = format!("{} more like this{such_as} {}", others.len(), examples.join("; "));
        Problem {
            note: if first.note.is_empty() { more } else { format!("{}; {more}", first.note) },
            ..(*first).clone()
        }
    }
}

/// Names another problem of a group: by its location if it has the cause of the first, or else by its message.
fn example_text(other: &Problem, first: &Problem) -> String {
    if cause(other) == cause(first) {
        if let Some((_, within)) = other.arguments.iter().rfind(|(name, _)| *name == Problem::WITHIN) {
            return within.clone();
        }
        if let Some(place) = other.places.first() {
            let (file, _) = place.position();
            return format!("{file}:{}", place.line());
        }
    }
    shortened(&other.message)
}

/// Merges each large group of errors that have one cause, and keeps the other errors separate.
fn merge_repeated_errors(errors: &[&Problem]) -> Vec<Problem> {
    let mut shown = Vec::new();
    for group in group_by(errors, cause) {
        if group.others.len() < MAX_SEPARATE_ERRORS {
            shown.push(group.first.clone());
            shown.extend(group.others.into_iter().cloned());
        } else {
            shown.push(group.merged());
        }
    }
    shown
}

/// Formats a warning that stands for `count` warnings as a single line.
fn brief_line(warning: &Problem, count: usize) -> String {
    let others = if count > 1 { format!(", and {} more like it", count - 1) } else { String::new() };
    format!("warning: {}{others}", shortened(&warning.message))
}

fn shortened(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    match text.char_indices().nth(MAX_BRIEF_CHARACTERS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

/// Renders the summary. `name_setting` turns a setting into the name that the user knows, such as a flag.
pub fn digest(problems: &[Problem], in_color: bool, name_setting: fn(&str) -> String) -> String {
    let show = |problems: &[Problem]| render(problems, in_color, name_setting);
    let (errors, warnings): (Vec<&Problem>, Vec<&Problem>) = problems.iter().partition(|problem| problem.is_error());
    let shown_errors = merge_repeated_errors(&errors);

    let fits =
        |warnings: &[Problem]| warnings.len() <= MAX_FULL_LINES && show(warnings).lines().count() <= MAX_FULL_LINES;
    let mut merged: Vec<Problem> = group_by(&warnings, cause).iter().map(ProblemGroup::merged).collect();
    let mut counts = vec![1; merged.len()];
    if !fits(&merged) {
        let kinds = group_by(&warnings, |warning| warning.code);
        (merged, counts) = kinds.iter().map(|kind| (kind.merged(), 1 + kind.others.len())).unzip();
    }
    // The first warning is always shown in full, and then as many as fit.
    let full_count = (1..merged.len()).find(|&count| !fits(&merged[..=count])).unwrap_or(merged.len());
    let brief_warnings = merged.iter().zip(counts).skip(full_count).take(MAX_BRIEF_LINES);
    let mut lines: Vec<String> = brief_warnings.map(|(warning, count)| brief_line(warning, count)).collect();
    if full_count + shown_errors.len() < problems.len() {
        lines.push(format!("{} shows all {} in full", name_setting("all-warnings"), problems.len()));
    }
    // Errors come after the warnings, so that they are in sight when the terminal stops.
    let parts = [show(&merged[..full_count]), show(&shown_errors), lines.join("\n")];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}
