//! Problems as the page gets them. The page translates those whose codes it knows.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::api::{Error, Problem};

/// A file of the wrong kind can have a fault on each of its lines.
const MAX_PROBLEMS: usize = 200;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ProblemView {
    code: String,
    arguments: BTreeMap<String, String>,
    message: String,
    hint: String,
    /// The whole problem, as the command line shows it.
    text: String,
    file: Option<String>,
    line: Option<usize>,
    is_warning: bool,
    /// The settings that could mend it.
    settings: Vec<String>,
}

pub fn views(problems: &[Problem]) -> Vec<ProblemView> {
    let view = |problem: &Problem| {
        let (file, line) = problem.location().map(|at| (at.file, at.line)).unzip();
        ProblemView {
            code: problem.code().into(),
            arguments: problem.arguments().map(|(name, value)| (name.into(), value.into())).collect(),
            message: problem.message().into(),
            hint: problem.hint().into(),
            text: problem.to_string(),
            file,
            line,
            is_warning: problem.is_warning(),
            settings: problem.0.settings.iter().map(|name| name.to_string()).collect(),
        }
    };
    problems.iter().take(MAX_PROBLEMS).map(view).collect()
}

/// The problems of an error, or none.
pub fn error_views(error: Option<&Error>) -> Vec<ProblemView> {
    views(error.map_or(&[], Error::problems))
}
