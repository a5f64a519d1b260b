//! Results go to standard output, and messages to standard error.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::base::counting::write_counted;
use crate::base::digest::digest;
pub use crate::base::hints::file_size;
use crate::base::message::message;
use crate::base::problem;
use crate::base::problem::{Error, Problem, Result};

/// Once a file has gone to standard output, results go to standard error.
static STDOUT_HOLDS_FILE: AtomicBool = AtomicBool::new(false);

/// Is set by `--all-warnings`: every problem is shown in full, and not as a digest.
pub static SHOWS_ALL_PROBLEMS: AtomicBool = AtomicBool::new(false);

/// Sends a file to standard output, and returns its size.
pub fn file(fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<u64> {
    if io::stdout().is_terminal() {
        let message = message!("file-to-terminal", "a terminal cannot show this file");
        return Err(Error::Usage(Problem::new(message, "send it to a pipe, or give -o a name")));
    }
    STDOUT_HOLDS_FILE.store(true, Ordering::Relaxed);
    write_counted(io::stdout().lock(), fill).map_err(unwritable)
}

pub fn result(text: impl Display) -> Result<()> {
    bytes(format!("{text}\n").as_bytes())
}

/// Prints the last line of a command that writes a file.
pub fn written(path: &Path, details: impl Display) -> Result<()> {
    result(format!("{}: {details}", path.display()))
}

/// Prints a result as it is, without adding a line end.
pub fn bytes(bytes: &[u8]) -> Result<()> {
    if STDOUT_HOLDS_FILE.load(Ordering::Relaxed) {
        message(String::from_utf8_lossy(bytes).trim_end());
        return Ok(());
    }
    let mut out = io::stdout().lock();
    out.write_all(bytes).and_then(|()| out.flush()).map_err(unwritable)
}

/// Converts an error of standard output. A closed pipe is not a failure.
pub fn unwritable(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Error::ClosedPipe,
        _ => {
            let message = message!("cannot-write-output", "cannot write to standard output: {error}", error);
            Problem::new(message, "check the place that it is sent to").into()
        }
    }
}

pub fn message(text: impl Display) {
    // With standard error gone, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{text}");
}

/// Returns the flag that sets a setting.
pub fn flag(setting: &str) -> String {
    match setting {
        "rules" => "--no-rules".into(),
        _ => format!("--{setting}"),
    }
}

/// Shows warnings that come from the public API.
pub fn warn(warnings: Vec<crate::api::Problem>) {
    show(&warnings.into_iter().map(|warning| warning.0).collect::<Vec<_>>());
}

/// Shows problems on standard error.
pub fn show(problems: &[Problem]) {
    // The old Windows console prints color codes as text.
    let understands_color = !cfg!(windows) || std::env::var_os("WT_SESSION").is_some();
    let in_color = understands_color
        && io::stderr().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    if SHOWS_ALL_PROBLEMS.load(Ordering::Relaxed) {
        for (index, problem) in problems.iter().enumerate() {
            let gap = if index > 0 { "\n" } else { "" };
            let text = problem::render(std::slice::from_ref(problem), in_color, flag);
            message(format!("{gap}{text}"));
        }
    } else if !problems.is_empty() {
        message(digest(problems, in_color, flag));
    }
}
