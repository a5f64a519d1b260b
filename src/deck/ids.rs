//! Finds cards by their ids.

use crate::base::hints::nearest;
use crate::base::input;
use crate::base::problem::{Problem, Result};
use crate::base::report::Report;

/// The place of a card in `ids`, whatever the letter case.
pub fn find_card(ids: &[&str], wanted: &str) -> Result<usize, Problem> {
    let found = ids
        .iter()
        .position(|id| *id == wanted)
        .or_else(|| ids.iter().position(|id| input::folded(id) == input::folded(wanted)));
    found.ok_or_else(|| {
        let hint = nearest(wanted, ids.iter().copied()).map(|(id, _)| format!("did you mean `{id}`?"));
        Problem::new(format!("this deck has no card `{wanted}`"), hint.unwrap_or_default())
    })
}

/// The cards that `--only` names, in the deck's order; all `count` of them without it.
pub fn choose(count: usize, only: &[String], find: impl Fn(&str) -> Result<usize, Problem>) -> Result<Vec<usize>> {
    let report = Report::default();
    let named: Vec<usize> = only
        .iter()
        .map(|id| id.trim())
        .filter(|id| !id.is_empty())
        .filter_map(|id| report.keep(find(id).map_err(|problem| problem.within("--only"))))
        .collect();
    report.finish()?;
    if named.is_empty() && !only.is_empty() {
        return Err(Problem::new("--only names no card", "give ids, such as --only star-2,circle-8").into());
    }
    Ok((0..count).filter(|card| only.is_empty() || named.contains(card)).collect())
}
