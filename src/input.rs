//! Reads files as people save them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

use crate::problem::Problem;

/// The file's bytes, refused by its size before any are read.
pub fn read(path: &Path, limit_mb: u64) -> Result<Vec<u8>, Problem> {
    let limit = limit_mb * 1_000_000;
    let name = path.display();
    let too_large = || {
        Problem::new(
            format!("{name} is over the limit of {limit_mb} MB"),
            "check that this is the right file, or make it smaller",
        )
    };
    let unreadable = |error: io::Error| {
        let hint = match error.kind() {
            io::ErrorKind::NotFound => "check the name and the folder",
            io::ErrorKind::IsADirectory => "name a file, not a folder",
            _ => "check that you may read the file, and that no other program has locked it",
        };
        Problem::new(format!("cannot read {name}: {error}"), hint)
    };
    let file = File::open(path).map_err(unreadable)?;
    let length = file.metadata().map_err(unreadable)?.len();
    if length > limit {
        return Err(too_large());
    }
    // Pipes and devices report no length.
    let mut bytes = Vec::with_capacity(length as usize + 1);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

pub struct Decoded {
    /// With `\n` line ends, no byte-order mark, and accents composed.
    pub text: String,
    /// The first line that was not Unicode. The file was then read as Windows-1252.
    pub legacy_line: Option<usize>,
}

pub fn decode(bytes: &[u8]) -> Decoded {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess_unmarked(bytes), 0));
    let body = &bytes[mark..];
    let legacy_line = std::str::from_utf8(body)
        .err()
        .filter(|_| encoding == UTF_8)
        .map(|error| body[..error.valid_up_to()].split(|&byte| byte == b'\n').count());
    let encoding = if legacy_line.is_some() { WINDOWS_1252 } else { encoding };
    let (text, _) = encoding.decode_without_bom_handling(body);
    // Old DOS tools end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    Decoded { text: composed(&text), legacy_line }
}

/// UTF-16 without a mark gives itself away by a zero in every other byte.
fn guess_unmarked(bytes: &[u8]) -> &'static Encoding {
    let head = &bytes[..bytes.len().min(400)];
    let mostly_zero = |start| head.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count() * 4 > head.len();
    match (mostly_zero(0), mostly_zero(1)) {
        (false, true) => UTF_16LE,
        (true, false) => UTF_16BE,
        _ => UTF_8,
    }
}

/// macOS writes `é` as two characters where other systems write one.
pub fn composed(text: &str) -> String {
    if text.is_ascii() { text.into() } else { text.nfc().collect() }
}

/// A name as it is compared: letter case, padding and the kind of space do not count.
pub fn folded(name: &str) -> String {
    composed(name).split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}
