//! All that the engine knows of files. A folder on disk is one kind, which the command line supplies.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, Mutex};

pub use bytes::Bytes;

use super::message::message;
use super::problem::Problem;
use super::{built_in, limits};

/// Paths are relative to the project, with `/` between their parts.
pub trait Files: Send + Sync {
    /// The file's name in messages.
    fn display(&self, path: &str) -> String;
    /// The names directly inside a folder, in any order. The project's root is `""`.
    fn list(&self, folder: &str) -> Vec<String>;
    /// A file's bytes, refused by its size before any are read.
    fn read(&self, path: &str, limit_mb: u64) -> Result<Bytes, Problem>;
    /// A place for what is made of a file, which is the same place until the file changes.
    fn shelf(&self, _path: &str) -> Option<Arc<Shelf>> {
        None
    }
}

/// What has been made of a file, by its kind.
pub type Shelf = Mutex<HashMap<&'static str, Box<dyn Any + Send + Sync>>>;

pub fn missing(name: &str) -> Problem {
    let is_the_games = built_in::files().iter().any(|(path, _)| name.replace('\\', "/").ends_with(path));
    let further = if is_the_games { "; a fresh project from `smackshapes init DIR` has the game's own" } else { "" };
    let hint = format!("check the name and the folder{further}");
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
    /// Stands before each path in messages.
    pub label: String,
    pub files: BTreeMap<String, Bytes>,
}

impl Memory {
    /// The `art/` and `templates/` that this program was built with.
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
