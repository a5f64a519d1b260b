//! Keeps a slip in `-o` from replacing a project's own files.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use crate::base::folder::DECK_FILE;
use crate::base::problem::Problem;
use crate::disk;
use crate::print::pictures::png;

/// Our mark is within this many bytes of a picture's start.
const HEAD_BYTES: u64 = 2048;

/// The files that this run has read, by their real paths.
pub struct Guard(HashSet<PathBuf>);

impl Guard {
    pub fn new() -> Guard {
        Guard(disk::inputs().iter().filter_map(|path| path.canonicalize().ok()).collect())
    }

    pub fn allow(&self, path: &Path) -> Result<(), Problem> {
        let Some(real) = Some(destination(path)).filter(|real| real.is_file()) else { return Ok(()) };
        let named = std::path::absolute(path).unwrap_or_default();
        if self.0.contains(&real) || is_in_a_project(&real) || is_in_a_project(&named) {
            let message = format!("{} is one of a project's own files, and is not replaced", path.display());
            return Err(Problem::new(message, "choose another place with -o, such as one in output/"));
        }
        Ok(())
    }
}

/// Where writing to `path` ends up, also through folders that are yet to be made and links
/// that point nowhere yet.
pub fn destination(path: &Path) -> PathBuf {
    if path.exists() {
        // A pipe has no real path.
        return path.canonicalize().unwrap_or_else(|_| path.into());
    }
    let mut real = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.into()).components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
        }
        let linked = || Some(real.parent()?.join(real.read_link().ok()?));
        real = real.canonicalize().ok().or_else(linked).unwrap_or(real);
    }
    real
}

/// Whether it is a template, or art that this program did not export. A command reads only
/// what it needs, so what it has read is not the whole list.
fn is_in_a_project(file: &Path) -> bool {
    let is_under = |name: &str| {
        file.ancestors()
            .any(|folder| folder.ends_with(name) && folder.parent().is_some_and(|root| root.join(DECK_FILE).exists()))
    };
    let is_exported = || {
        let mut head = Vec::new();
        let _ = File::open(file).map(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
        let is_list = file.extension().is_some_and(|kind| kind == "json" || kind == "csv");
        is_list || head.starts_with(b"%PDF") || png::is_exported(&head)
    };
    (is_under("templates") || is_under("art")) && !is_exported()
}
