//! Reads files from disk.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
pub use std::path::Path;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use crate::base::files::{Bytes, Files, missing, too_large};
use crate::base::folder::{DECK_FILE, Folder};
use crate::base::limits;
use crate::base::lock::lock;
use crate::base::message::message;
use crate::base::problem::Problem;

/// Every file that a project has asked for. The command line watches these, and refuses to overwrite them.
static INPUTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn inputs() -> Vec<PathBuf> {
    lock(&INPUTS).iter().cloned().collect()
}

/// Splits the path of a file that a flag names into its folder and its name in that folder.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn locate(path: &Path) -> (Arc<dyn Files>, String) {
    let (folder, name) = match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => (folder, name),
        _ => (Path::new(""), path.as_os_str()),
    };
    (Arc::new(Disk(folder.into())), name.to_string_lossy().into())
}

/// Whether a folder has `templates/deck.toml`, in any letter case.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn is_project(folder: &Path) -> bool {
    Folder::new(Arc::new(Disk(folder.into()))).find(DECK_FILE).is_some()
}

/// A folder on disk.
pub struct Disk(pub PathBuf);

impl Files for Disk {
    fn display(&self, path: &str) -> String {
        self.0.join(path).display().to_string()
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(Path::new(".").join(&self.0).join(folder)).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    fn read(&self, path: &str, limit_mb: u64) -> Result<Bytes, Problem> {
        let file = self.0.join(path);
        lock(&INPUTS).insert(file.clone());
        if !file.exists() {
            return Err(missing(&self.display(path)));
        }
        read(&file, limit_mb).map(Bytes::from)
    }
}

/// Returns a file's bytes. A file over the size limit is refused before it is read.
pub fn read(path: &Path, limit_mb: u64) -> Result<Vec<u8>, Problem> {
    let limit = limit_mb * limits::MB;
    let name = path.display().to_string();
    let unreadable = |error: io::Error| {
        let hint = match error.kind() {
            io::ErrorKind::NotFound => "check the name and the folder",
            // Windows says only that access to a folder is denied.
            _ if path.is_dir() => "name a file, not a folder",
            _ => "check that you may read the file, and that no other program has locked it",
        };
        Problem::new(message!("unreadable-file", "cannot read {file}: {error}", file = name, error), hint)
    };
    let file = File::open(path).map_err(unreadable)?;
    let length = file.metadata().map_err(unreadable)?.len();
    if length > limit {
        return Err(too_large(&name, limit_mb));
    }
    // Pipes and devices report no length, so the limit also applies while reading.
    let mut bytes = Vec::with_capacity(length as usize + 1);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > limit { Err(too_large(&name, limit_mb)) } else { Ok(bytes) }
}
