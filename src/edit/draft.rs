//! The changes that one edit makes, before they reach the project.

use std::collections::BTreeMap;

use super::numbering::first_free_name;
use super::toml::TomlText;
use crate::api::Files;
use crate::base::files::Bytes;
use crate::base::folder::{DECK_FILE, Folder, stem_and_extension};
use crate::base::input::{exact_text, with_text};
use crate::base::limits;
use crate::base::problem::Problem;

/// A project's folder, with pending changes on top of it.
pub struct Draft {
    folder: Folder,
    /// Each file's new bytes, or `None` if it is removed.
    pub changes: BTreeMap<String, Option<Bytes>>,
}

impl Draft {
    pub fn new(folder: &Folder) -> Draft {
        Draft { folder: folder.clone(), changes: BTreeMap::new() }
    }

    /// Returns the path as the project spells it, or as given if there is no such file.
    fn stored_path(&self, path: &str) -> String {
        self.folder.find(path).unwrap_or(path.into())
    }

    pub fn has(&self, path: &str) -> bool {
        match self.changes.get(&self.stored_path(path)) {
            Some(change) => change.is_some(),
            None => self.folder.find(path).is_some(),
        }
    }

    pub fn bytes(&self, path: &str) -> Result<Bytes, Problem> {
        match self.changes.get(&self.stored_path(path)) {
            Some(Some(bytes)) => Ok(bytes.clone()),
            _ => self.folder.bytes(path, limits::ART_FILE_MB),
        }
    }

    /// Sets a file's bytes. Bytes that the project already has there count as no change.
    pub fn write(&mut self, path: &str, bytes: impl Into<Bytes>) {
        let path = self.stored_path(path);
        let bytes = bytes.into();
        if self.folder.bytes(&path, limits::ART_FILE_MB).is_ok_and(|old| old == bytes) {
            self.changes.remove(&path);
        } else {
            self.changes.insert(path, Some(bytes));
        }
    }

    /// Writes the new and changed files into a copy of the project.
    pub fn write_to(self, files: &mut Files) -> Result<(), Problem> {
        for (path, change) in self.changes {
            if let Some(bytes) = change {
                files.put(&path, bytes)?;
            }
        }
        Ok(())
    }

    /// Returns a path that has no file yet, or a file with these very bytes: `wolf.png`, or else `wolf-2.png` and so
    /// on.
    pub fn free_path(&self, folder: &str, name: &str, bytes: &[u8]) -> String {
        let (stem, extension) = stem_and_extension(name);
        let numbered = |number| format!("{folder}{stem}-{number}.{extension}");
        let is_free = |path: &str| !self.has(path) || self.bytes(path).is_ok_and(|old| old == bytes);
        first_free_name(&[format!("{folder}{name}")], 2, numbered, is_free)
    }

    /// Changes a TOML file, which keeps its encoding.
    pub fn edit_toml<T>(
        &mut self,
        path: &str,
        edit: impl FnOnce(&mut TomlText) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let bytes = self.bytes(path)?;
        let mut toml = TomlText::parse(&exact_text(&bytes))?;
        let value = edit(&mut toml)?;
        self.write(path, with_text(&bytes, toml.text().into()));
        Ok(value)
    }

    pub fn edit_deck_file<T>(&mut self, edit: impl FnOnce(&mut TomlText) -> Result<T, Problem>) -> Result<T, Problem> {
        self.edit_toml(DECK_FILE, edit)
    }
}
