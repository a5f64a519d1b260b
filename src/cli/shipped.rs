//! The files in `art/` and `templates/`: those of a checkout are built in, and those of a project are watched.
//! `build.rs` uses this file too.

use std::path::{Path, PathBuf};
use std::{fs, io};

pub const FOLDERS: [&str; 2] = ["art", "templates"];
/// Links can form a cycle, so the depth of folders is limited.
const MAX_DEPTH: usize = 6;

/// Returns each file's path from the checkout with its bytes, sorted by path.
pub fn files(checkout: &Path) -> io::Result<Vec<(String, Vec<u8>)>> {
    // `paths` skips a folder that it cannot read, which must be an error here.
    for folder in FOLDERS {
        checkout.join(folder).read_dir()?;
    }
    let read = |file: PathBuf| {
        let parts = file.strip_prefix(checkout).unwrap_or(&file).iter().map(|part| part.to_string_lossy());
        Ok((parts.collect::<Vec<_>>().join("/"), fs::read(&file)?))
    };
    let mut files = paths(checkout).into_iter().map(read).collect::<io::Result<Vec<_>>>()?;
    files.sort();
    Ok(files)
}

/// Lists the files, without the hidden files and backups that editors and file managers leave behind.
pub fn paths(root: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for folder in FOLDERS {
        collect_paths(&root.join(folder), 0, &mut paths);
    }
    paths
}

fn collect_paths(folder: &Path, depth: usize, paths: &mut Vec<PathBuf>) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let path = entry.path();
        if name.starts_with(['.', '#']) || name.ends_with('~') {
            continue;
        }
        if !path.is_dir() {
            paths.push(path);
        } else if depth < MAX_DEPTH {
            collect_paths(&path, depth + 1, paths);
        }
    }
}
