//! Writes files whole or not at all.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once};

use tempfile::NamedTempFile;

use crate::base::lock::lock;
use crate::base::problem::Problem;

/// Held while files are being written, so that Ctrl-C waits and leaves nothing half done.
static WRITING: Mutex<()> = Mutex::new(());

/// Writes one file. A name of another kind than `extension` is refused, and so is an
/// existing file of another kind, since `-o cards.csv` is far likelier a slip than a wish.
pub fn file(path: &Path, extension: &str, bytes: &[u8]) -> Result<(), Problem> {
    const KINDS: [&str; 9] = ["csv", "gif", "jpeg", "jpg", "json", "pdf", "png", "svg", "toml"];
    let found = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    let holds_other =
        || fs::metadata(path).is_ok_and(|old| old.is_file() && old.len() > 0) && !starts_like(path, bytes);
    if is_folder || found != extension && (KINDS.contains(&found.as_str()) || holds_other()) {
        let message = format!("{} is not a .{extension} file", path.display());
        return Err(Problem::new(message, format!("choose a file name that ends in .{extension}")));
    }
    files(&[(path.into(), bytes)])
}

fn starts_like(path: &Path, bytes: &[u8]) -> bool {
    let mut start = [0; 4];
    fs::File::open(path).and_then(|mut old| io::Read::read_exact(&mut old, &mut start)).is_ok()
        && bytes.starts_with(&start)
}

/// Writes every file beside its place first, and only then moves them all in. So a full
/// disk leaves the earlier set as it was.
pub fn files(files: &[(PathBuf, impl AsRef<[u8]>)]) -> Result<(), Problem> {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Without the handler, the worst that Ctrl-C leaves is a stray temporary file.
        let _ = ctrlc::set_handler(|| {
            let _finished = lock(&WRITING);
            std::process::exit(130);
        });
    });
    let _writing = lock(&WRITING);
    let mut staged = Vec::new();
    for (path, bytes) in files {
        // Through a link, the file it points to is replaced, and the link stays.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.clone());
        let temporary = stage(&target, bytes.as_ref()).map_err(|error| failure(path, &error))?;
        staged.extend(temporary.map(|temporary| (temporary.into_temp_path(), target, path)));
    }
    staged.into_iter().try_for_each(|(temporary, target, path)| {
        temporary.persist(target).map_err(|failed| failure(path, &failed.error))
    })
}

/// `None` if the target is a device or a pipe, which is written directly.
fn stage(target: &Path, bytes: &[u8]) -> io::Result<Option<NamedTempFile>> {
    let old = fs::metadata(target).ok();
    match &old {
        Some(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        Some(old) if !old.is_file() => return fs::write(target, bytes).map(|()| None),
        Some(old) if old.permissions().readonly() => return Err(io::Error::other("the file is read-only")),
        _ => {}
    }
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Made as any new file is, since a temporary one would be private to its owner.
    let mut file =
        tempfile::Builder::new().prefix(".smackshapes-").make_in(folder, |path| fs::File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        // Some drives have no permissions to keep.
        let _ = file.as_file().set_permissions(old.permissions());
    }
    Ok(Some(file))
}

fn failure(path: &Path, error: &io::Error) -> Problem {
    explain(path, error, cfg!(windows) && path.is_file())
}

/// Windows refuses to replace an open file, with a sharing violation (32), a lock
/// violation (33) or just "access denied" (5).
fn explain(path: &Path, error: &io::Error, is_windows_file: bool) -> Problem {
    let is_locked =
        error.kind() == ErrorKind::ResourceBusy || is_windows_file && matches!(error.raw_os_error(), Some(5 | 32 | 33));
    if is_locked {
        let message = format!("cannot write {}: another program, such as a PDF viewer, has locked it", path.display());
        return Problem::new(message, "close it there and try again, or choose another name with -o");
    }
    let hint = match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "free some space, or choose another disk with -o"
        }
        ErrorKind::IsADirectory => "that is a folder; give -o a file name",
        ErrorKind::NotADirectory | ErrorKind::AlreadyExists => {
            "a file stands where a folder is needed; choose another place with -o"
        }
        _ => "choose a place that you may write to with -o",
    };
    Problem::new(format!("cannot write {}: {error}", path.display()), hint)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_locked_file_and_a_full_disk_are_named() {
        for code in [5, 32, 33] {
            assert!(
                explain(Path::new("a.pdf"), &io::Error::from_raw_os_error(code), true).message.contains("PDF viewer")
            );
        }
        assert!(explain(Path::new("a.pdf"), &ErrorKind::StorageFull.into(), false).hint.contains("free some space"));
    }

    #[test]
    fn one_failure_leaves_every_earlier_file_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let (kept, blocked) = (folder.path().join("kept.png"), folder.path().join("blocked.png"));
        fs::write(&kept, "old").unwrap();
        fs::create_dir(&blocked).unwrap();
        assert!(files(&[(kept.clone(), "new"), (blocked, "new")]).is_err());
        assert_eq!(fs::read_to_string(kept).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
