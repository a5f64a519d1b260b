//! Writes the single file that `-o` names, or sends it to standard output.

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
/// The known extensions, each with its file signature if an existing file is recognized by one.
const FILE_TYPES: [(&str, &[u8]); 15] = [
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

/// Writes a PDF, and returns its size.
pub fn pdf(path: &Path, mut pdf: PdfFile) -> Result<u64> {
    write(Batch::new(), path, "pdf", |out| pdf.write_to(out))
}

pub fn file(path: &Path, extension: &str, bytes: &[u8]) -> Result<()> {
    write(Batch::new(), path, extension, |out| out.write_all(bytes)).map(drop)
}

/// Writes a sprite. A sprite is art, so it may replace a project's own file.
pub fn sprite(path: &Path, bytes: &[u8]) -> Result<()> {
    write(Batch::unguarded(), path, "png", |out| out.write_all(bytes)).map(drop)
}

/// Writes a file of the type `extension`, and returns its size. A name or an existing file of another type is
/// refused, since `-o cards.csv` is far more likely a mistake than intended.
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
    let holds_other_type =
        || fs::metadata(&real).is_ok_and(|old| old.is_file() && old.len() > 0) && !has_signature(&real, extension);
    let is_known_type = FILE_TYPES.iter().any(|(known, _)| *known == found);
    if is_folder || found != extension && (is_known_type || holds_other_type()) {
        let message =
            message!("wrong-extension", "{path} is not a .{extension} file", path = path.display(), extension);
        return Err(Problem::new(message, format!("choose a file name that ends in .{extension}")).into());
    }
    batch.add(path, fill)?;
    Ok(batch.commit()?.iter().map(|(_, size)| size).sum())
}

fn has_signature(path: &Path, extension: &str) -> bool {
    let mut start = [0; 4];
    fs::File::open(path).and_then(|mut old| old.read_exact(&mut start)).is_ok()
        && FILE_TYPES.contains(&(extension, &start))
}
