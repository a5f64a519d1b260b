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
static HOLDS_A_FILE: AtomicBool = AtomicBool::new(false);

/// Problems are shown one by one, however many there are.
pub static SHOWS_ALL: AtomicBool = AtomicBool::new(false);

/// Sends a file to standard output, and returns its size.
pub fn file(fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<u64> {
    if io::stdout().is_terminal() {
        let message = message!("file-to-terminal", "a terminal cannot show this file");
        return Err(Error::Usage(Problem::new(message, "send it to a pipe, or give -o a name")));
    }
    HOLDS_A_FILE.store(true, Ordering::Relaxed);
    write_counted(io::stdout().lock(), fill).map_err(unwritable)
}

pub fn result(text: impl Display) -> Result<()> {
    bytes(format!("{text}\n").as_bytes())
}

/// The last line of a command that writes a file.
pub fn written(path: &Path, details: impl Display) -> Result<()> {
    result(format!("{}: {details}", path.display()))
}

pub fn bytes(bytes: &[u8]) -> Result<()> {
    if HOLDS_A_FILE.load(Ordering::Relaxed) {
        message(String::from_utf8_lossy(bytes).trim_end());
        return Ok(());
    }
    let mut out = io::stdout().lock();
    out.write_all(bytes).and_then(|()| out.flush()).map_err(unwritable)
}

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

/// The flag that sets a setting.
pub fn flag(setting: &str) -> String {
    match setting {
        "rules" => "--no-rules".into(),
        _ => format!("--{setting}"),
    }
}

pub fn warn(warnings: Vec<crate::api::Problem>) {
    show(&warnings.into_iter().map(|warning| warning.0).collect::<Vec<_>>());
}

pub fn show(problems: &[Problem]) {
    // The old Windows console prints color codes as text.
    let understands_color = !cfg!(windows) || std::env::var_os("WT_SESSION").is_some();
    let in_color = understands_color
        && io::stderr().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    if SHOWS_ALL.load(Ordering::Relaxed) {
        for (i, problem) in problems.iter().enumerate() {
            message(format!(
                "{}{}",
                if i > 0 { "\n" } else { "" },
                problem::render(std::slice::from_ref(problem), in_color, flag)
            ));
        }
    } else if !problems.is_empty() {
        message(digest(problems, in_color, flag));
    }
}
