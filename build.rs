//! Lists the files in `art/` and `templates/`, for the library to embed.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let mut paths = Vec::new();
    for folder in ["art", "templates"] {
        println!("cargo::rerun-if-changed={folder}");
        list(folder, &mut paths)?;
    }
    paths.sort();
    let entry = |path: &String| {
        format!("({path:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))),\n")
    };
    let out = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&out).join("built_in.rs"), format!("&[\n{}]", paths.iter().map(entry).collect::<String>()))
}

fn list(folder: &str, paths: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let path = format!("{folder}/{name}");
        // Editors and file managers leave hidden files and backups about.
        if name.starts_with(['.', '#']) || name.ends_with('~') {
            continue;
        }
        if Path::new(&path).is_dir() { list(&path, paths)? } else { paths.push(path) }
    }
    Ok(())
}
