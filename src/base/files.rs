//! The trait through which the engine reads files, and its implementation in memory. `disk.rs` has the one for a
//! folder on disk.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, Mutex};

pub use bytes::Bytes;

use super::message::message;
use super::problem::Problem;
use super::{built_in, limits};

/// A source of files. Paths are relative to the project, with `/` between their parts.
pub trait Files: Send + Sync {
    /// Returns the file's name in messages.
    fn display(&self, path: &str) -> String;
    /// Returns the names directly inside a folder, in any order. The project's root is `""`.
    fn list(&self, folder: &str) -> Vec<String>;
    /// Returns a file's bytes. A file over the size limit is refused before it is read.
    fn read(&self, path: &str, limit_mb: u64) -> Result<Bytes, Problem>;
    /// Returns a file's cache, which stays the same until the file changes. `None` means that nothing may be cached.
    fn cache(&self, _path: &str) -> Option<Arc<FileCache>> {
        None
    }
}

/// The values that were derived from one file, such as a decoded picture, keyed by their kind.
pub type FileCache = Mutex<HashMap<&'static str, Box<dyn Any + Send + Sync>>>;

/// Each file's new bytes, or `None` if the file is removed.
#[cfg(feature = "page")]
pub type FileChanges = BTreeMap<String, Option<Bytes>>;

pub fn missing(name: &str) -> Problem {
    let is_built_in = built_in::files().iter().any(|(path, _)| name.replace('\\', "/").ends_with(path));
    let init_hint = if is_built_in { "; a fresh project from `smackshapes init DIR` has the game's own" } else { "" };
    let hint = format!("check the name and the folder{init_hint}");
    Problem::new(message!("missing-file", "{file} is missing", file = name), hint)
}

pub fn too_large(name: &str, limit_mb: u64) -> Problem {
    let hint = "check that this is the right file, or make it smaller";
    let message = message!("file-too-large", "{file} is over the limit of {limit} MB", file = name, limit = limit_mb);
    Problem::new(message, hint)
}

/// Files that are held in memory.
#[derive(Clone, Default, PartialEq)]
pub struct Memory {
    /// A prefix for each path in messages.
    pub label: String,
    pub files: BTreeMap<String, Bytes>,
}

impl Memory {
    /// Returns the `art/` and `templates/` that this program was built with.
    pub fn built_in() -> Memory {
        let files = built_in::files().into_iter().map(|(path, bytes)| (path.into(), bytes.into())).collect();
        Memory { label: "built-in ".into(), files }
    }
}

impl Files for Memory {
    fn display(&self, path: &str) -> String {
        format!("{}{path}", self.label)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let inside = self.files.keys().filter_map(|path| path.strip_prefix(&prefix)?.split('/').next());
        inside.map(String::from).collect::<BTreeSet<_>>().into_iter().collect()
    }

    fn read(&self, path: &str, limit_mb: u64) -> Result<Bytes, Problem> {
        let bytes = self.files.get(path).ok_or_else(|| missing(&self.display(path)))?;
        if bytes.len() as u64 > limit_mb * limits::MB {
            return Err(too_large(&self.display(path), limit_mb));
        }
        Ok(bytes.clone())
    }
}
