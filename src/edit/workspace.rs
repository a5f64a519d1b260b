//! Holds a project's files while it is edited. A decoded picture or font is cached until its file changes.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use crate::api;
use crate::base::files::{Bytes, FileCache, FileChanges, Files};
use crate::base::lock::lock;
use crate::base::problem::Problem;

#[derive(Default)]
pub struct Workspace {
    files: Mutex<api::Files>,
    /// The cache of each file, by its path.
    caches: Mutex<HashMap<String, Arc<FileCache>>>,
}

impl Workspace {
    pub fn files(&self) -> api::Files {
        lock(&self.files).clone()
    }

    /// Makes all of the changes or none of them. Returns the changes that undo them.
    pub fn change(&self, changes: &FileChanges) -> Result<FileChanges, Problem> {
        let mut files = self.files();
        let undo = changes.keys().map(|path| (path.clone(), files.memory.files.get(path).cloned())).collect();
        for path in changes.keys() {
            files.remove(path);
        }
        for (path, bytes) in changes {
            if let Some(bytes) = bytes {
                files.put(path, bytes.clone())?;
            }
        }
        *lock(&self.files) = files;
        lock(&self.caches).retain(|path, _| !changes.contains_key(path));
        Ok(undo)
    }

    /// Removes every file. The cached values refer to this workspace, which could otherwise never be freed.
    pub fn clear(&self) {
        *lock(&self.files) = api::Files::new();
        lock(&self.caches).clear();
    }
}

impl Files for Workspace {
    fn display(&self, path: &str) -> String {
        path.into()
    }

    fn list(&self, folder: &str) -> Vec<String> {
        lock(&self.files).memory.list(folder)
    }

    fn read(&self, path: &str, limit_mb: u64) -> Result<Bytes, Problem> {
        lock(&self.files).memory.read(path, limit_mb)
    }

    fn cache(&self, path: &str) -> Option<Arc<FileCache>> {
        Some(lock(&self.caches).entry(path.into()).or_default().clone())
    }
}
