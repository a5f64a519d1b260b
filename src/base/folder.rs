//! Finds and reads a project's files, whatever the letter case or the Unicode form of their names.

use std::collections::HashMap;
use std::sync::Arc;

use super::files::{Bytes, Files, Memory};
use super::input::{composed, folded};
use super::lock::lock;
use super::memo::Memo;
use super::message::message;
use super::problem::{Problem, Source};
use super::{input, limits};

pub const DECK_FILE: &str = "templates/deck.toml";
/// Holds the JSON schemas for the designer's text editor. Dealing and printing do not read them.
pub const SCHEMAS_FOLDER: &str = "templates/schemas";

/// A folder's names, by their folded form.
type FolderNames = HashMap<String, Vec<String>>;

/// A project's folder. Directory listings are cached, so create a new `Folder` to see new files.
#[derive(Clone)]
pub struct Folder {
    files: Arc<dyn Files>,
    listings: Arc<Memo<String, FolderNames>>,
}

impl Folder {
    pub fn new(files: Arc<dyn Files>) -> Folder {
        Folder { files, listings: Arc::default() }
    }

    pub fn built_in() -> Folder {
        Folder::new(Arc::new(Memory::built_in()))
    }

    pub fn empty() -> Folder {
        Folder::new(Arc::new(Memory::default()))
    }

    /// Returns the file's name in messages.
    pub fn display(&self, path: &str) -> String {
        self.files.display(path)
    }

    fn listing(&self, folder: &str) -> Arc<FolderNames> {
        self.listings.get(folder.into(), || {
            let mut names = self.files.list(folder);
            names.sort();
            let mut listing = FolderNames::new();
            for name in names {
                listing.entry(folded(&name)).or_default().push(name);
            }
            listing
        })
    }

    /// Returns the names in a folder, sorted, without hidden ones.
    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let listing = self.find(folder).map(|folder| self.listing(&folder)).unwrap_or_default();
        let mut names: Vec<String> =
            listing.values().flatten().filter(|name| !name.starts_with('.')).cloned().collect();
        names.sort();
        names
    }

    /// Returns the path as it is stored, or `None` if nothing is there. Windows ignores letter case and macOS
    /// decomposes accents, and a project that works there must work everywhere.
    pub fn find(&self, path: &str) -> Option<String> {
        path.split('/').filter(|part| !part.is_empty()).try_fold(String::new(), |folder, part| {
            let listing = self.listing(&folder);
            let names = listing.get(&folded(part))?;
            let name = names.iter().find(|name| composed(name) == part).or(names.first())?;
            Some(if folder.is_empty() { name.clone() } else { format!("{folder}/{name}") })
        })
    }

    pub fn bytes(&self, path: &str, limit_mb: u64) -> Result<Bytes, Problem> {
        self.files.read(self.find(path).as_deref().unwrap_or(path), limit_mb)
    }

    /// Returns the cached value of this `kind` for an unchanged file, or else calls `make` and caches its value.
    pub fn cached<T: Clone + Send + Sync + 'static>(
        &self,
        path: &str,
        kind: &'static str,
        make: impl FnOnce() -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let Some(cache) = self.find(path).and_then(|path| self.files.cache(&path)) else { return make() };
        let cached = lock(&cache).get(kind).and_then(|cached| cached.downcast_ref::<T>()).cloned();
        if let Some(value) = cached {
            return Ok(value);
        }
        let value = make()?;
        lock(&cache).insert(kind, Box::new(value.clone()));
        Ok(value)
    }

    /// Reads a template's text, which must be in Unicode.
    pub fn text(&self, path: &str) -> Result<Arc<Source>, Problem> {
        let decoded = input::decode(&self.bytes(path, limits::TEXT_FILE_MB)?);
        let source = Source::new(self.display(path), decoded.text);
        // Guessing a code page would silently print the wrong letters in a translation.
        let Some(line) = decoded.legacy_line else { return Ok(source) };
        let line_start: usize = source.text.split_inclusive('\n').take(line - 1).map(str::len).sum();
        let offset = line_start + source.text[line_start..].find(|c: char| !c.is_ascii()).unwrap_or(0);
        let message = message!("file-not-utf8", "this file's encoding is not UTF-8");
        Err(Problem::new(message, "save it again, and choose UTF-8 as the encoding")
            .at(&source.place(offset..offset + 1)))
    }
}

/// Normalizes a path from a template or a cell. The path must stay inside the project,
/// so that a project can be shared and a shared project reads nothing else.
pub fn project_path(written: &str) -> Result<String, Problem> {
    let parts: Vec<&str> = written.trim().split(['/', '\\']).filter(|part| *part != ".").collect();
    let leaves_project = |part: &&str| part.trim() == ".." || part.contains(':');
    if parts.first().is_none_or(|first| first.is_empty()) || parts.iter().any(leaves_project) {
        let hint = "put the file in the project's folder, and give a path from there, like \"art/heart.png\"";
        let message = message!("path-outside-project", "`{path}` is not a path inside the project", path = written);
        return Err(Problem::new(message, hint));
    }
    Ok(parts.join("/"))
}

/// Normalizes a path as [`project_path`] does, and requires it to be in `art/`.
pub fn art_path(written: &str) -> Result<String, Problem> {
    project_path(written).ok().filter(|path| path.starts_with("art/")).ok_or_else(|| {
        let hint = "put the file in the project's art folder, and give a path like \"art/shapes/heart.png\"";
        Problem::new(message!("path-outside-art", "`{path}` is not a path inside art/", path = written), hint)
    })
}

/// Splits a path's file name into its stem and its extension, which may be empty.
pub fn stem_and_extension(path: &str) -> (&str, &str) {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()).unwrap_or((name, ""))
}
