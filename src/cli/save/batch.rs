//! Writes a set of files atomically: either all are replaced, or none is.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once};
use std::time::Duration;

use super::failure::failure;
use super::guard::{Guard, destination};
use crate::base::counting::write_counted;
use crate::base::fingerprint::fingerprint;
use crate::base::lock::lock;
use crate::base::problem::Problem;

const TEMPORARY_PREFIX: &str = ".smackshapes-";
/// No run takes this long, so an older temporary file was left by one that was killed.
const STRAY_AGE: Duration = Duration::from_secs(3600);
const INTERRUPTED_EXIT_CODE: i32 = 130;

/// Every temporary file of this run. The list is locked while files move into place, so that
/// the Ctrl-C handler waits for the move before it removes what is left.
static TEMPORARY_FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

struct StagedFile {
    /// The path as the user named it.
    path: PathBuf,
    /// The real path. For a link, the file that it points to is replaced, and the link stays.
    target: PathBuf,
    /// The file that is written first, or `None` for a device or a pipe, which is written directly.
    temporary: Option<PathBuf>,
    size: u64,
}

/// Writes each file to a temporary one beside its target, and moves them all into place on commit.
pub struct Batch {
    guard: Option<std::sync::LazyLock<Guard>>,
    staged: Mutex<Vec<StagedFile>>,
}

impl Batch {
    pub fn new() -> Batch {
        let mut batch = Batch::unguarded();
        // The guard is created at the first write, when the project's files have been read.
        batch.guard = Some(std::sync::LazyLock::new(Guard::new));
        batch
    }

    /// Creates a batch that may overwrite a project's files, for commands whose job that is.
    pub fn unguarded() -> Batch {
        static HANDLER: Once = Once::new();
        HANDLER.call_once(|| {
            // Without the handler, the worst that a signal leaves is a stray temporary file.
            let _ = ctrlc::set_handler(|| {
                let temporary = lock(&TEMPORARY_FILES);
                for path in temporary.iter() {
                    let _ = fs::remove_file(path);
                }
                std::process::exit(INTERRUPTED_EXIT_CODE);
            });
        });
        Batch { guard: None, staged: Mutex::default() }
    }

    pub fn add(&self, path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Problem> {
        if let Some(guard) = &self.guard {
            guard.allow(path)?;
        }
        let target = destination(path);
        let mut staged = StagedFile { path: path.into(), target, temporary: None, size: 0 };
        let written = staged.open().and_then(|file| write_counted(file, fill));
        staged.size = *written.as_ref().unwrap_or(&0);
        // A file that failed is recorded too, so that dropping the batch removes it.
        lock(&self.staged).push(staged);
        written.map(drop).map_err(|error| failure(path, &error))
    }

    /// Commits while no other run does so in `folder`, which then has the files of one run and not a mix.
    pub fn commit_exclusively(self, folder: &Path) -> Result<Vec<(PathBuf, u64)>, Problem> {
        // Windows cannot open a folder as a file, so there a file in the temporary folder stands for it.
        let lock_file = || {
            let name = format!("{TEMPORARY_PREFIX}{:x}.lock", fingerprint(folder.canonicalize()?));
            File::create(std::env::temp_dir().join(name))
        };
        // Some drives have no locks, and an export there is still better than none.
        let _folder_lock = File::open(folder).or_else(|_| lock_file()).and_then(|file| file.lock().map(|()| file));
        self.commit()
    }

    /// Moves the files into place, and returns each with its size. After a failure, it restores the old files.
    pub fn commit(self) -> Result<Vec<(PathBuf, u64)>, Problem> {
        let staged = lock(&self.staged);
        let _blocks_interrupt = lock(&TEMPORARY_FILES);
        let mut moved: Vec<(&StagedFile, Option<PathBuf>)> = Vec::new();
        let mut result = Ok(());
        for file in staged.iter().filter(|file| file.temporary.is_some()) {
            match file.move_in(staged.len() > 1) {
                Ok(backup) => moved.push((file, backup)),
                Err(error) => {
                    result = Err(failure(&file.path, &error));
                    break;
                }
            }
        }
        for (file, backup) in moved {
            // If even this fails, the first error is still the one to report.
            let _ = match (&result, backup) {
                (Ok(()), Some(backup)) => fs::remove_file(backup),
                (Ok(()), None) => Ok(()),
                (Err(_), Some(backup)) => fs::rename(backup, &file.target),
                (Err(_), None) => fs::remove_file(&file.target),
            };
        }
        let folders: HashSet<&Path> = staged.iter().filter_map(|file| file.temporary.as_ref()?.parent()).collect();
        for folder in folders {
            remove_stray_files(folder);
        }
        result.map(|()| staged.iter().map(|file| (file.path.clone(), file.size)).collect())
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        let own: HashSet<PathBuf> = lock(&self.staged).drain(..).filter_map(|file| file.temporary).collect();
        for path in &own {
            let _ = fs::remove_file(path);
        }
        lock(&TEMPORARY_FILES).retain(|path| !own.contains(path));
    }
}

impl StagedFile {
    fn open(&mut self) -> io::Result<File> {
        let old = fs::metadata(&self.target).ok();
        match &old {
            Some(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Some(old) if !old.is_file() => return File::create(&self.target),
            Some(old) if old.permissions().readonly() => return Err(io::Error::other("the file is read-only")),
            _ => {}
        }
        let folder = self.target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut temporary_files = lock(&TEMPORARY_FILES);
        // The file is created with the usual permissions, since tempfile's own would be private to its owner.
        let (file, path) =
            tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, |path| File::create_new(path))?.keep()?;
        temporary_files.push(path.clone());
        self.temporary = Some(path);
        if let Some(old) = old {
            // Some drives have no permissions to keep.
            let _ = file.set_permissions(old.permissions());
        }
        Ok(file)
    }

    /// Moves the temporary file to its target. With `keeps_backup`, an old file is moved aside, and its new path is
    /// returned.
    fn move_in(&self, keeps_backup: bool) -> io::Result<Option<PathBuf>> {
        let Some(temporary) = &self.temporary else { return Ok(None) };
        if !keeps_backup || !self.target.exists() {
            fs::rename(temporary, &self.target)?;
            return Ok(None);
        }
        let backup = temporary.with_added_extension("old");
        fs::rename(&self.target, &backup)?;
        if let Err(error) = fs::rename(temporary, &self.target) {
            let _ = fs::rename(&backup, &self.target);
            return Err(error);
        }
        Ok(Some(backup))
    }
}

/// Removes the temporary files that killed runs left in a folder.
fn remove_stray_files(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX) && age().is_some_and(|age| age > STRAY_AGE)
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn new(out: &mut dyn Write) -> io::Result<()> {
        out.write_all(b"new")
    }

    #[test]
    fn one_failure_leaves_every_earlier_file_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let (kept, blocked) = (folder.path().join("kept.png"), folder.path().join("blocked.png"));
        fs::write(&kept, "old").unwrap();
        fs::create_dir(&blocked).unwrap();
        let batch = Batch::new();
        assert!(batch.add(&kept, new).is_ok() && batch.add(&blocked, new).is_err());
        drop(batch);
        assert_eq!(fs::read_to_string(kept).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[test]
    fn a_file_that_cannot_be_moved_in_brings_the_others_back() {
        let folder = tempfile::tempdir().unwrap();
        let [kept, fresh, last] = ["kept.png", "fresh.png", "last.png"].map(|name| folder.path().join(name));
        for path in [&kept, &last] {
            fs::write(path, "old").unwrap();
        }
        let batch = Batch::new();
        for path in [&kept, &fresh, &last] {
            batch.add(path, new).unwrap();
        }
        fs::remove_file(lock(&batch.staged)[2].temporary.as_ref().unwrap()).unwrap();
        assert!(batch.commit().unwrap_err().message.contains("last.png"));
        assert_eq!([&kept, &last].map(|path| fs::read_to_string(path).unwrap()), ["old", "old"]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
