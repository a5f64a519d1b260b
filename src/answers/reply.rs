//! What goes back to the page: JSON, and files beside it.

use serde::Serialize;
use serde_json::json;

use super::problems::views;
use crate::api::Error;
use crate::base::files::{Bytes, FileChanges};
use crate::base::problem::Problem;

/// An answer, or a refusal with its problems.
pub struct Reply {
    /// `{"ask": …, "answer": …}`, or `{"refusal": […]}`.
    pub json: String,
    /// The attached files, by their paths. A file without bytes is to be removed.
    pub files: FileChanges,
}

impl Reply {
    /// `answer` may add files to those that it is given.
    pub(super) fn of<A: Serialize>(answer: impl FnOnce(&mut FileChanges) -> Result<A, Error>) -> Reply {
        let mut files = FileChanges::new();
        match answer(&mut files) {
            Ok(answer) => Reply { json: serde_json::to_string(&answer).expect("an answer's keys are texts"), files },
            Err(error) => {
                Reply { json: json!({"refusal": views(error.problems())}).to_string(), files: FileChanges::new() }
            }
        }
    }
}

pub fn attach(files: &mut FileChanges, name: impl Into<String>, bytes: impl Into<Bytes>) {
    files.insert(name.into(), Some(bytes.into()));
}

/// The page and its engine are built together, so a question that cannot be read is a bug.
pub fn unreadable(error: serde_json::Error) -> Error {
    Error::of(Problem::bug(format!("the page's question cannot be read: {error}")))
}
