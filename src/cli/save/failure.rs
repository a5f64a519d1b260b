//! Says why a file could not be written.

use std::io::{self, ErrorKind};
use std::path::Path;

use crate::base::message::message;
use crate::base::problem::Problem;

/// Windows refuses to replace an open file with "access denied", a sharing violation or a lock violation.
const WINDOWS_LOCK_ERRORS: [i32; 3] = [5, 32, 33];

pub fn failure(path: &Path, error: &io::Error) -> Problem {
    explain(path, error, cfg!(windows) && path.is_file())
}

/// Words the problem. `is_windows_file` says that the path is an existing file on Windows.
fn explain(path: &Path, error: &io::Error, is_windows_file: bool) -> Problem {
    let has_lock_code = error.raw_os_error().is_some_and(|code| WINDOWS_LOCK_ERRORS.contains(&code));
    let is_locked = error.kind() == ErrorKind::ResourceBusy || is_windows_file && has_lock_code;
    if is_locked {
        let message = message!(
            "file-locked",
            "cannot write {path}: another program, such as a PDF viewer, has locked it",
            path = path.display()
        );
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
    Problem::new(message!("cannot-write", "cannot write {path}: {error}", path = path.display(), error), hint)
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
}
