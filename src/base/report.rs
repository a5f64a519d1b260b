//! Collects problems, so that one run can show them all.

use std::sync::Mutex;

use super::lock::lock;
use super::problem::{Error, Problem, Result, Severity};

#[derive(Default)]
pub struct Report(Mutex<Vec<Problem>>);

impl Report {
    pub fn add(&self, problem: Problem) {
        lock(&self.0).push(problem);
    }

    /// Returns the problems that were collected so far.
    pub fn problems(&self) -> Vec<Problem> {
        lock(&self.0).clone()
    }

    /// Whether a problem is an error even in a draft.
    pub fn has_errors(&self) -> bool {
        lock(&self.0).iter().any(|problem| problem.severity == Severity::Error)
    }

    /// Returns the result's value, or else records its problem and returns `None`.
    pub fn keep<T>(&self, result: Result<T, Problem>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(problem) => {
                self.add(problem);
                None
            }
        }
    }

    /// Turns the errors that a draft can mark on its cards into warnings.
    pub fn downgrade_for_draft(&self) {
        for problem in lock(&self.0).iter_mut().filter(|problem| problem.severity == Severity::UnlessDraft) {
            problem.severity = Severity::Warning;
        }
    }

    /// Returns the warnings, or fails with every problem if one is an error. The problems are in reading order,
    /// without duplicates.
    pub fn finish(self) -> Result<Vec<Problem>> {
        let mut problems = std::mem::take(&mut *lock(&self.0));
        problems.sort_by_cached_key(Problem::reading_order);
        problems.dedup_by_key(|problem| problem.identity());
        let has_only_warnings = problems.iter().all(|problem| problem.severity == Severity::Warning);
        if has_only_warnings { Ok(problems) } else { Err(Error::Input(problems)) }
    }
}
