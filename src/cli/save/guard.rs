//! Keeps a mistake in `-o` from replacing a project's own files.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use crate::base::message::message;
use crate::base::problem::Problem;
use crate::cli::shipped::FOLDERS;
use crate::disk;
use crate::print::pictures::png;

/// The mark of an exported picture lies within this many bytes of its start.
const HEAD_BYTES: u64 = 2048;

/// The files that this run has read, by their real paths.
pub struct Guard(HashSet<PathBuf>);

impl Guard {
    pub fn new() -> Guard {
        Guard(disk::inputs().iter().filter_map(|path| path.canonicalize().ok()).collect())
    }

    /// Fails if writing to `path` would replace a project's file, or the original that one was copied from.
    pub fn allow(&self, path: &Path) -> Result<(), Problem> {
        let real = destination(path);
        if !real.is_file() {
            return Ok(());
        }
        let named = std::path::absolute(path).unwrap_or_default();
        let what = if self.0.contains(&real) || is_in_a_project(&real) || is_in_a_project(&named) {
            "one of a project's own files"
        } else if is_an_original(&real, &self.0) {
            "the original of a project's own file"
        } else {
            return Ok(());
        };
        let message =
            message!("file-not-replaced", "{path} is {what}, and is not replaced", path = path.display(), what);
        Err(Problem::new(message, "choose another place with -o, such as one in output/"))
    }
}

/// Returns the real path that writing to `path` ends up at, also through folders that do not exist yet and through
/// dangling links.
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

/// Whether a file is a template, or art that this program did not export. A command reads only
/// what it needs, so what it has read is not the whole list.
fn is_in_a_project(file: &Path) -> bool {
    let is_project_subfolder = |folder: &Path| {
        folder.file_name().is_some_and(|name| FOLDERS.iter().any(|own| name.eq_ignore_ascii_case(own)))
            && folder.parent().is_some_and(disk::is_project)
    };
    let is_list = file.extension().is_some_and(|kind| kind == "json" || kind == "csv");
    let is_exported = |head: Vec<u8>| is_list || head.starts_with(b"%PDF") || png::is_exported(&head);
    file.ancestors().any(is_project_subfolder) && !is_exported(head(file))
}

/// Whether a file has the bytes of a picture in a project that this run reads. `init --from` copies
/// a designer's pictures, and an export into their old folder would have the same names.
fn is_an_original(file: &Path, inputs: &HashSet<PathBuf>) -> bool {
    let size = |path: &Path| path.metadata().map(|file| file.len()).ok();
    let mut candidates =
        inputs.iter().filter(|input| input.file_name() == file.file_name() && size(input) == size(file));
    candidates.any(|input| !png::is_exported(&head(file)) && fs::read(input).ok() == fs::read(file).ok())
}

/// Returns a file's first bytes, or none if it cannot be read.
fn head(file: &Path) -> Vec<u8> {
    let mut head = Vec::new();
    if let Ok(file) = File::open(file) {
        let _ = file.take(HEAD_BYTES).read_to_end(&mut head);
    }
    head
}
