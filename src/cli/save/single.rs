//! One file that `-o` names, or standard output.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use super::batch::Batch;
use super::guard::destination;
use crate::base::message::message;
use crate::base::problem::{Problem, Result};
use crate::cli::terminal;
use crate::print::pdf::PdfFile;

const STANDARD_OUTPUT: [&str; 4] = ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];
/// The kinds of file that a name's ending may promise, each with how it starts where we write that kind.
const KINDS: [(&str, &[u8]); 15] = [
    ("gif", b"GIF8"),
    ("pdf", b"%PDF"),
    ("png", b"\x89PNG"),
    ("csv", b""),
    ("dxf", b""),
    ("jpeg", b""),
    ("jpg", b""),
    ("json", b""),
    ("ods", b""),
    ("svg", b""),
    ("toml", b""),
    ("tsv", b""),
    ("webp", b""),
    ("xls", b""),
    ("xlsx", b""),
];

/// Returns the file's size.
pub fn pdf(path: &Path, mut pdf: PdfFile) -> Result<u64> {
    write(Batch::new(), path, "pdf", |out| pdf.write_to(out))
}

pub fn file(path: &Path, extension: &str, bytes: &[u8]) -> Result<()> {
    write(Batch::new(), path, extension, |out| out.write_all(bytes)).map(drop)
}

/// A sprite is art, so it may replace a project's own.
pub fn sprite(path: &Path, bytes: &[u8]) -> Result<()> {
    write(Batch::unguarded(), path, "png", |out| out.write_all(bytes)).map(drop)
}

/// A name of another kind than `extension` is refused, and so is an existing file of another
/// kind, since `-o cards.csv` is far likelier a slip than a wish.
fn write(
    batch: Batch,
    path: &Path,
    extension: &str,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<u64> {
    if STANDARD_OUTPUT.iter().any(|name| path == Path::new(name)) {
        return terminal::file(fill);
    }
    let found = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    let real = destination(path);
    let holds_other =
        || fs::metadata(&real).is_ok_and(|old| old.is_file() && old.len() > 0) && !starts_like(&real, extension);
    if is_folder || found != extension && (KINDS.iter().any(|(kind, _)| *kind == found) || holds_other()) {
        let message =
            message!("wrong-extension", "{path} is not a .{extension} file", path = path.display(), extension);
        return Err(Problem::new(message, format!("choose a file name that ends in .{extension}")).into());
    }
    batch.add(path, fill)?;
    Ok(batch.commit()?.iter().map(|(_, size)| size).sum())
}

fn starts_like(path: &Path, extension: &str) -> bool {
    let mut start = [0; 4];
    fs::File::open(path).and_then(|mut old| old.read_exact(&mut start)).is_ok() && KINDS.contains(&(extension, &start))
}
