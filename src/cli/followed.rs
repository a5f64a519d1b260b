//! A project's folder that is read again after every save. Pictures and fonts that have not changed are opened once.

use std::collections::HashMap;
use std::fs::Metadata;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use crate::base::files::{Bytes, Files, Shelf};
use crate::base::lock::lock;
use crate::base::problem::Problem;
use crate::disk::Disk;

/// Some disks keep times only to two seconds, so a newer file may change again and keep its time.
const SETTLED: Duration = Duration::from_secs(2);

/// A file's size, when it was written, and when it came to be this file.
type Version = (u64, SystemTime, Option<SystemTime>);

pub struct Followed {
    disk: Disk,
    shelves: Mutex<HashMap<String, (Version, Arc<Shelf>)>>,
}

impl Followed {
    pub fn new(disk: Disk) -> Followed {
        Followed { disk, shelves: Mutex::default() }
    }
}

/// Copying and unpacking can set a file's own time back, but not this one.
#[cfg(unix)]
fn arrival(file: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    Some(SystemTime::UNIX_EPOCH + Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec().try_into().ok()?))
}

#[cfg(not(unix))]
fn arrival(file: &Metadata) -> Option<SystemTime> {
    file.created().ok()
}

impl Files for Followed {
    fn display(&self, path: &str) -> String {
        self.disk.display(path)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.disk.list(folder)
    }

    fn read(&self, path: &str, limit_mb: u64) -> Result<Bytes, Problem> {
        self.disk.read(path, limit_mb)
    }

    fn shelf(&self, path: &str) -> Option<Arc<Shelf>> {
        let file = self.disk.0.join(path).metadata().ok()?;
        let version = (file.len(), file.modified().ok()?, arrival(&file));
        version.1.elapsed().ok().filter(|age| *age > SETTLED)?;
        let mut shelves = lock(&self.shelves);
        let known = shelves.entry(path.into()).or_insert_with(|| (version, Arc::default()));
        if known.0 != version {
            *known = (version, Arc::default());
        }
        Some(known.1.clone())
    }
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File};

    use super::*;
    use crate::base::folder::Folder;

    #[test]
    fn a_file_is_read_again_only_if_it_may_have_changed() {
        let root = tempfile::tempdir().unwrap();
        let (files, path) = (Arc::new(Followed::new(Disk(root.path().into()))), root.path().join("a"));
        let made = |now: u8| Folder::new(files.clone()).made_of("a", "test", || Ok(now)).unwrap();
        let save = |text: &str, age: Duration| {
            fs::write(&path, text).unwrap();
            File::options().write(true).open(&path).unwrap().set_modified(SystemTime::now() - age).unwrap();
        };
        save("old", 100 * SETTLED);
        assert_eq!([made(1), made(2)], [1, 1]);
        save("new", 200 * SETTLED);
        assert_eq!([made(3), made(4)], [3, 3]);
        // A time in the future is no more settled than the present.
        File::options().write(true).open(&path).unwrap().set_modified(SystemTime::now() + 100 * SETTLED).unwrap();
        assert_eq!([made(5), made(6)], [5, 6]);
    }
}
