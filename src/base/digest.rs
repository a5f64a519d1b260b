//! Problems as people want to read them: each cause once, and the warnings on one screen.

use indexmap::IndexMap;

use super::problem::{Problem, render};

/// So many other places of a cause are named.
const EXAMPLES: usize = 3;
/// Up to so many errors with one cause are each shown, since each has a cell to mend.
const SEPARATE_ERRORS: usize = 5;
/// Warnings that take more lines are merged by their kind, and those that still do get one line each.
const FULL_LINES: usize = 28;
const BRIEF_LINES: usize = 8;
const LONGEST_BRIEF: usize = 100;

/// One problem that stands for others too.
struct Alike<'a> {
    first: &'a Problem,
    others: Vec<&'a Problem>,
}

fn grouped<'a, Key: std::hash::Hash + Eq>(
    problems: &[&'a Problem],
    key: impl Fn(&'a Problem) -> Key,
) -> Vec<Alike<'a>> {
    let mut groups: IndexMap<Key, Alike> = IndexMap::new();
    for &problem in problems {
        groups
            .entry(key(problem))
            .and_modify(|group| group.others.push(problem))
            .or_insert(Alike { first: problem, others: Vec::new() });
    }
    groups.into_values().collect()
}

/// What a problem is, wherever it lies.
fn cause(problem: &Problem) -> (&str, Vec<&str>) {
    let values = problem.arguments.iter().filter(|(name, _)| *name != Problem::WITHIN);
    (problem.code, values.map(|(_, value)| value.as_str()).collect())
}

impl Alike<'_> {
    /// The first problem, with a count of the others and a few of them.
    fn merged(&self) -> Problem {
        let Alike { first, others } = self;
        if others.is_empty() {
            return (*first).clone();
        }
        let example = |other: &&Problem| {
            let within =
                other.arguments.iter().rfind(|(name, _)| *name == Problem::WITHIN).map(|(_, value)| value.clone());
            let line = other.places.first().map(|place| format!("{}:{}", place.position().0, place.line()));
            within.or(line).filter(|_| cause(other) == cause(first)).unwrap_or_else(|| brief(&other.message))
        };
        let examples: Vec<String> = others.iter().take(EXAMPLES).map(example).collect();
        let such_as = if others.len() > EXAMPLES { ", such as" } else { ":" };
        let more = format!("{} more like this{such_as} {}", others.len(), examples.join("; "));
        Problem {
            note: if first.note.is_empty() { more } else { format!("{}; {more}", first.note) },
            ..(*first).clone()
        }
    }
}

fn brief(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    match text.char_indices().nth(LONGEST_BRIEF) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

/// The problems as text. `name_setting` words the setting `all-warnings`, which shows what is left out here.
pub fn digest(problems: &[Problem], in_color: bool, name_setting: fn(&str) -> String) -> String {
    let show = |problems: &[Problem]| render(problems, in_color, name_setting);
    let (errors, warnings): (Vec<&Problem>, Vec<&Problem>) = problems.iter().partition(|problem| problem.is_error());
    let shown_errors =
        grouped(&errors, cause).into_iter().flat_map(|group| match group.others.len() < SEPARATE_ERRORS {
            true => [group.first].into_iter().chain(group.others).cloned().collect(),
            false => vec![group.merged()],
        });
    let shown_errors: Vec<Problem> = shown_errors.collect();

    let fits = |warnings: &[Problem]| warnings.len() <= FULL_LINES && show(warnings).lines().count() <= FULL_LINES;
    let mut merged: Vec<Problem> = grouped(&warnings, cause).iter().map(Alike::merged).collect();
    let mut counts = vec![1; merged.len()];
    if !fits(&merged) {
        let kinds = grouped(&warnings, |warning| warning.code);
        (merged, counts) = kinds.iter().map(|kind| (kind.merged(), 1 + kind.others.len())).unzip();
    }
    let full = (1..merged.len()).find(|&count| !fits(&merged[..=count])).unwrap_or(merged.len());
    let line = |(warning, count): (&Problem, &usize)| {
        format!(
            "warning: {}{}",
            brief(&warning.message),
            if *count > 1 { format!(", and {} more like it", count - 1) } else { String::new() }
        )
    };
    let mut lines: Vec<String> = merged.iter().zip(&counts).skip(full).take(BRIEF_LINES).map(line).collect();
    if full + shown_errors.len() < problems.len() {
        lines.push(format!("{} shows all {} in full", name_setting("all-warnings"), problems.len()));
    }
    // Errors come after the warnings, so that they are in sight when the terminal stops.
    let parts = [show(&merged[..full]), show(&shown_errors), lines.join("\n")];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}
