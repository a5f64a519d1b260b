//! Files as one zip.

use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::base::files::too_large;
use crate::base::limits;
use crate::base::problem::Problem;

pub fn pack<'a>(files: impl Iterator<Item = (&'a str, &'a [u8])>) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(path, SimpleFileOptions::DEFAULT.unix_permissions(0o644))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Hands each wanted file to `take`. A zip can lie about its sizes, so the limit is held to as it is read.
pub fn unpack(
    bytes: &[u8],
    is_wanted: impl Fn(&str) -> bool,
    mut take: impl FnMut(&str, Vec<u8>) -> Result<(), Problem>,
) -> Result<(), Problem> {
    let damaged = |error: &dyn std::fmt::Display| {
        Problem::new(format!("this zip cannot be read: {error}"), "pack it again, without a password")
    };
    let (mut zip, mut room) =
        (ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?, limits::PROJECT_MB * limits::MB);
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(|error| damaged(&error))?;
        // Many programs write UTF-8 names and do not say so.
        let path = String::from_utf8(entry.name_raw().into()).or_else(|_| entry.name().map(String::from));
        let path = path.map_err(|error| damaged(&error))?.replace('\\', "/");
        if !entry.is_file() || path.ends_with('/') || !is_wanted(&path) {
            continue;
        }
        let over = || too_large("this zip, unpacked,", limits::PROJECT_MB);
        let mut contents =
            Vec::with_capacity(Some(entry.size()).filter(|size| *size <= room).ok_or_else(over)? as usize);
        entry.take(room + 1).read_to_end(&mut contents).map_err(|error| damaged(&error))?;
        room = room.checked_sub(contents.len() as u64).ok_or_else(over)?;
        take(&path, contents)?;
    }
    Ok(())
}
