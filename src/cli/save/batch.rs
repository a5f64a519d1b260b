//! A set of files that ends up all new, or stays all old.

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
const INTERRUPTED: i32 = 130;

/// Every temporary file of this run. It is locked while files move into their places, so
/// that a signal waits for that, and then finds what there is to clear away.
static TEMPORARY: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

struct Staged {
    /// As the user named it.
    path: PathBuf,
    /// Through a link, the file it points to is replaced, and the link stays.
    target: PathBuf,
    /// `None` for a device or a pipe, which is written directly.
    temporary: Option<PathBuf>,
    size: u64,
}

/// Every file is written beside its place first, and only then are they all moved in.
pub struct Batch {
    guard: Option<std::sync::LazyLock<Guard>>,
    staged: Mutex<Vec<Staged>>,
}

impl Batch {
    pub fn new() -> Batch {
        let mut batch = Batch::unguarded();
        // By the first file, the project has been read.
        batch.guard = Some(std::sync::LazyLock::new(Guard::new));
        batch
    }

    /// For commands whose job is to write a project's files.
    pub fn unguarded() -> Batch {
        static HANDLER: Once = Once::new();
        HANDLER.call_once(|| {
            // Without the handler, the worst that a signal leaves is a stray temporary file.
            let _ = ctrlc::set_handler(|| {
                let temporary = lock(&TEMPORARY);
                temporary.iter().for_each(|path| drop(fs::remove_file(path)));
                std::process::exit(INTERRUPTED);
            });
        });
        Batch { guard: None, staged: Mutex::default() }
    }

    pub fn add(&self, path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Problem> {
        self.guard.iter().try_for_each(|guard| guard.allow(path))?;
        let target = destination(path);
        let mut staged = Staged { path: path.into(), target, temporary: None, size: 0 };
        let written = staged.open().and_then(|file| write_counted(file, fill));
        staged.size = *written.as_ref().unwrap_or(&0);
        lock(&self.staged).push(staged);
        written.map(drop).map_err(|error| failure(path, &error))
    }

    /// Commits while no other run does so in `folder`, which then has the files of one run and not a mix.
    pub fn commit_alone(self, folder: &Path) -> Result<Vec<(PathBuf, u64)>, Problem> {
        // Windows cannot open a folder as a file, so there a file in the temporary folder stands for it.
        let stand_in = || {
            let name = format!("{TEMPORARY_PREFIX}{:x}.lock", fingerprint(folder.canonicalize()?));
            File::create(std::env::temp_dir().join(name))
        };
        // Some drives have no locks, and an export there is still better than none.
        let _turn = File::open(folder).or_else(|_| stand_in()).and_then(|file| file.lock().map(|()| file));
        self.commit()
    }

    /// Returns each file with its size.
    pub fn commit(self) -> Result<Vec<(PathBuf, u64)>, Problem> {
        let (staged, _moving) = (lock(&self.staged), lock(&TEMPORARY));
        let mut moved: Vec<(&Staged, Option<PathBuf>)> = Vec::new();
        let result = staged.iter().filter(|file| file.temporary.is_some()).try_for_each(|file| {
            moved.push((file, file.move_in(staged.len() > 1).map_err(|error| failure(&file.path, &error))?));
            Ok(())
        });
        for (file, old) in moved {
            // If even this fails, the first error is still the one to report.
            let _ = match (&result, old) {
                (Ok(()), old) => old.map_or(Ok(()), fs::remove_file),
                (Err(_), Some(old)) => fs::rename(old, &file.target),
                (Err(_), None) => fs::remove_file(&file.target),
            };
        }
        staged
            .iter()
            .filter_map(|file| file.temporary.as_ref()?.parent())
            .collect::<HashSet<_>>()
            .into_iter()
            .for_each(clear_strays);
        result.map(|()| staged.iter().map(|file| (file.path.clone(), file.size)).collect())
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        let own: HashSet<PathBuf> = lock(&self.staged).drain(..).filter_map(|file| file.temporary).collect();
        own.iter().for_each(|path| drop(fs::remove_file(path)));
        lock(&TEMPORARY).retain(|path| !own.contains(path));
    }
}

impl Staged {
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
        let mut known = lock(&TEMPORARY);
        // Made as any new file is, since a temporary one would be private to its owner.
        let (file, path) =
            tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, |path| File::create_new(path))?.keep()?;
        known.push(self.temporary.insert(path).clone());
        // Some drives have no permissions to keep.
        let _ = old.map(|old| file.set_permissions(old.permissions()));
        Ok(file)
    }

    /// Returns where the old file is kept, if there was one and it may have to come back.
    fn move_in(&self, keeps_old: bool) -> io::Result<Option<PathBuf>> {
        let Some(temporary) = &self.temporary else { return Ok(None) };
        let old = (keeps_old && self.target.exists()).then(|| temporary.with_added_extension("old"));
        old.iter().try_for_each(|old| fs::rename(&self.target, old))?;
        fs::rename(temporary, &self.target)
            .inspect_err(|_| old.iter().for_each(|old| drop(fs::rename(old, &self.target))))?;
        Ok(old)
    }
}

fn clear_strays(folder: &Path) {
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
        [&kept, &last].iter().for_each(|path| fs::write(path, "old").unwrap());
        let batch = Batch::new();
        [&kept, &fresh, &last].iter().for_each(|path| batch.add(path, new).unwrap());
        fs::remove_file(lock(&batch.staged)[2].temporary.as_ref().unwrap()).unwrap();
        assert!(batch.commit().unwrap_err().message.contains("last.png"));
        assert_eq!([&kept, &last].map(|path| fs::read_to_string(path).unwrap()), ["old", "old"]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
