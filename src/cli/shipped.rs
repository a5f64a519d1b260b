//! The files of a checkout that are built in. `build.rs` uses this file too.

use std::path::Path;
use std::{fs, io};

pub const FOLDERS: [&str; 2] = ["art", "templates"];

/// Each one's path from the checkout, with its bytes.
pub fn files(checkout: &Path) -> io::Result<Vec<(String, Vec<u8>)>> {
    let mut files = Vec::new();
    FOLDERS.iter().try_for_each(|folder| add(checkout, folder, &mut files))?;
    files.sort();
    Ok(files)
}

fn add(checkout: &Path, folder: &str, files: &mut Vec<(String, Vec<u8>)>) -> io::Result<()> {
    for entry in fs::read_dir(checkout.join(folder))? {
        let (name, file) = entry.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path()))?;
        // Editors and file managers leave hidden files and backups about.
        if name.starts_with(['.', '#']) || name.ends_with('~') {
            continue;
        }
        let path = format!("{folder}/{name}");
        if file.is_dir() { add(checkout, &path, files)? } else { files.push((path, fs::read(file)?)) }
    }
    Ok(())
}
