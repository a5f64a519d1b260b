//! A project's folder with a cache for each file, so that unchanged pictures and fonts are not decoded again after
//! every save.

use std::collections::HashMap;
use std::fs::Metadata;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use crate::base::files::{Bytes, FileCache, Files};
use crate::base::lock::lock;
use crate::base::problem::Problem;
use crate::disk::Disk;

/// Some disks keep times only to two seconds, so a newer file may change again and keep its time.
const TIMESTAMP_RESOLUTION: Duration = Duration::from_secs(2);

/// What tells one version of a file from the next.
#[derive(Clone, Copy, PartialEq)]
struct FileVersion {
    size: u64,
    modified: SystemTime,
    changed: Option<SystemTime>,
}

pub struct CachingDisk {
    disk: Disk,
    caches: Mutex<HashMap<String, (FileVersion, Arc<FileCache>)>>,
}

impl CachingDisk {
    pub fn new(disk: Disk) -> CachingDisk {
        CachingDisk { disk, caches: Mutex::default() }
    }
}

/// Returns when the file's inode last changed. Copying and unpacking can set the modification time back, but not this
/// time.
#[cfg(unix)]
fn change_time(file: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    Some(SystemTime::UNIX_EPOCH + Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec().try_into().ok()?))
}

#[cfg(not(unix))]
fn change_time(file: &Metadata) -> Option<SystemTime> {
    file.created().ok()
}

impl Files for CachingDisk {
    fn display(&self, path: &str) -> String {
        self.disk.display(path)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.disk.list(folder)
    }

    fn read(&self, path: &str, limit_mb: u64) -> Result<Bytes, Problem> {
        self.disk.read(path, limit_mb)
    }

    fn cache(&self, path: &str) -> Option<Arc<FileCache>> {
        let file = self.disk.0.join(path).metadata().ok()?;
        let version = FileVersion { size: file.len(), modified: file.modified().ok()?, changed: change_time(&file) };
        let is_old_enough = version.modified.elapsed().is_ok_and(|age| age > TIMESTAMP_RESOLUTION);
        if !is_old_enough {
            return None;
        }
        let mut caches = lock(&self.caches);
        let (cached_version, cache) = caches.entry(path.into()).or_insert_with(|| (version, Arc::default()));
        if *cached_version != version {
            *cached_version = version;
            *cache = Arc::default();
        }
        Some(cache.clone())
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
        let files = Arc::new(CachingDisk::new(Disk(root.path().into())));
        let path = root.path().join("a");
        let made = |now: u8| Folder::new(files.clone()).cached("a", "test", || Ok(now)).unwrap();
        let save = |text: &str, age: Duration| {
            fs::write(&path, text).unwrap();
            File::options().write(true).open(&path).unwrap().set_modified(SystemTime::now() - age).unwrap();
        };
        save("old", 100 * TIMESTAMP_RESOLUTION);
        assert_eq!([made(1), made(2)], [1, 1]);
        save("new", 200 * TIMESTAMP_RESOLUTION);
        assert_eq!([made(3), made(4)], [3, 3]);
        // A file with a time in the future is not cached either.
        File::options()
            .write(true)
            .open(&path)
            .unwrap()
            .set_modified(SystemTime::now() + 100 * TIMESTAMP_RESOLUTION)
            .unwrap();
        assert_eq!([made(5), made(6)], [5, 6]);
    }
}
