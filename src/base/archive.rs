//! Packs files into a zip, and unpacks a zip within a size limit.

use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::limits;
use super::problem::Problem;

pub struct ZipEntry {
    /// The entry's path, with `/` between its parts.
    pub path: String,
    /// False for a folder or a link.
    pub is_file: bool,
}

pub enum ZipFault {
    Damaged(String),
    TooLarge,
}

pub fn pack<'a>(files: impl Iterator<Item = (&'a str, &'a [u8])>) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(path, SimpleFileOptions::DEFAULT.unix_permissions(0o644))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Hands each wanted entry to `take`. A zip can lie about its sizes, so the limit is enforced while reading.
/// `to_problem` describes a fault in words that suit the kind of file that this zip is.
pub fn unpack(
    bytes: &[u8],
    limit_mb: u64,
    is_wanted: impl Fn(&ZipEntry) -> bool,
    mut take: impl FnMut(&str, Vec<u8>) -> Result<(), Problem>,
    to_problem: impl Fn(ZipFault) -> Problem,
) -> Result<(), Problem> {
    let damaged = |error: &dyn std::fmt::Display| to_problem(ZipFault::Damaged(error.to_string()));
    let too_large = || to_problem(ZipFault::TooLarge);
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    let mut bytes_left = limit_mb * limits::MB;
    for index in 0..zip.len() {
        let packed = zip.by_index(index).map_err(|error| damaged(&error))?;
        // Many programs write UTF-8 names and do not say so.
        let path = String::from_utf8(packed.name_raw().into()).or_else(|_| packed.name().map(String::from));
        let path = path.map_err(|error| damaged(&error))?.replace('\\', "/");
        let entry = ZipEntry { is_file: packed.is_file() && !path.ends_with('/'), path };
        if !is_wanted(&entry) {
            continue;
        }
        if packed.size() > bytes_left {
            return Err(too_large());
        }
        let mut contents = Vec::with_capacity(packed.size() as usize);
        packed.take(bytes_left + 1).read_to_end(&mut contents).map_err(|error| damaged(&error))?;
        bytes_left = bytes_left.checked_sub(contents.len() as u64).ok_or_else(too_large)?;
        take(&entry.path, contents)?;
    }
    Ok(())
}
