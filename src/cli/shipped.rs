//! The files in `art/` and `templates/`: those of a checkout are built in, and those of a project are watched.
//! `build.rs` uses this file too.

use std::path::{Path, PathBuf};
use std::{fs, io};

pub const FOLDERS: [&str; 2] = ["art", "templates"];
/// Links can make a folder endless.
const DEEPEST: usize = 6;

/// Each one's path from the checkout, with its bytes.
pub fn files(checkout: &Path) -> io::Result<Vec<(String, Vec<u8>)>> {
    FOLDERS.iter().try_for_each(|folder| checkout.join(folder).read_dir().map(drop))?;
    let read = |file: PathBuf| {
        let parts = file.strip_prefix(checkout).unwrap_or(&file).iter().map(|part| part.to_string_lossy());
        Ok((parts.collect::<Vec<_>>().join("/"), fs::read(&file)?))
    };
    let mut files = paths(checkout).into_iter().map(read).collect::<io::Result<Vec<_>>>()?;
    files.sort();
    Ok(files)
}

/// Without the hidden files and backups that editors and file managers leave about.
pub fn paths(root: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    FOLDERS.iter().for_each(|folder| add(&root.join(folder), 0, &mut paths));
    paths
}

fn add(folder: &Path, depth: usize, paths: &mut Vec<PathBuf>) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
        if name.starts_with(['.', '#']) || name.ends_with('~') {
            continue;
        }
        if !path.is_dir() {
            paths.push(path);
        } else if depth < DEEPEST {
            add(&path, depth + 1, paths);
        }
    }
}
