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

    /// All that it has so far.
    pub fn problems(&self) -> Vec<Problem> {
        lock(&self.0).clone()
    }

    pub fn has_errors(&self) -> bool {
        lock(&self.0).iter().any(|problem| problem.severity == Severity::Error)
    }

    /// Keeps the value, or notes the problem.
    pub fn keep<T>(&self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.add(problem)).ok()
    }

    /// Turns the errors that a draft can mark on its cards into warnings.
    pub fn forgive(&self) {
        for problem in lock(&self.0).iter_mut().filter(|problem| problem.severity == Severity::UnlessDraft) {
            problem.severity = Severity::Warning;
        }
    }

    /// The warnings in reading order, or every problem if one is an error. Each is there once.
    pub fn finish(self) -> Result<Vec<Problem>> {
        let mut problems = std::mem::take(&mut *lock(&self.0));
        problems.sort_by_cached_key(Problem::reading_order);
        problems.dedup_by_key(|problem| problem.identity());
        let is_sound = problems.iter().all(|problem| problem.severity == Severity::Warning);
        if is_sound { Ok(problems) } else { Err(Error::Input(problems)) }
    }
}
