//! Reads text as people save it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

pub struct Decoded {
    /// With `\n` line ends, no byte-order mark, and accents composed.
    pub text: String,
    /// The first line that was not Unicode.
    pub legacy_line: Option<usize>,
}

pub fn decode(bytes: &[u8]) -> Decoded {
    decode_or(bytes, || WINDOWS_1252)
}

/// `legacy` gives the encoding of a file that is not Unicode.
pub fn decode_or(bytes: &[u8], legacy: impl FnOnce() -> &'static Encoding) -> Decoded {
    let (encoding, mark) = unicode_encoding(bytes);
    let body = &bytes[mark..];
    let legacy_line = std::str::from_utf8(body)
        .err()
        .filter(|_| encoding == UTF_8)
        .map(|error| body[..error.valid_up_to()].split(|&byte| byte == b'\n').count());
    let encoding = if legacy_line.is_some() { legacy() } else { encoding };
    Decoded { text: normalized(&encoding.decode_without_bom_handling(body).0), legacy_line }
}

/// A file's text with `\n` line ends, no marks around it, and accents composed.
pub fn normalized(text: &str) -> String {
    // Old DOS tools end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    composed(&text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

/// A Unicode file's text as it is written, without its byte-order mark.
#[cfg(feature = "page")]
pub fn exact_text(bytes: &[u8]) -> String {
    let (encoding, mark) = unicode_encoding(bytes);
    encoding.decode_without_bom_handling(&bytes[mark..]).0.into()
}

/// The encoding, and the length of the byte-order mark.
fn unicode_encoding(bytes: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(bytes).unwrap_or_else(|| (guess_unmarked(bytes), 0))
}

/// A Unicode file with another text, in the encoding that it had.
#[cfg(feature = "page")]
pub fn with_text(bytes: &[u8], text: String) -> Vec<u8> {
    let (encoding, mark) = unicode_encoding(bytes);
    let body = match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    };
    [&bytes[..mark], &body].concat()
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

/// A whole number, refused with the name of its limit.
pub fn count<T: std::str::FromStr + PartialOrd + std::fmt::Display>(
    text: &str,
    limit: std::ops::RangeInclusive<T>,
    noun: &str,
) -> Result<T, String> {
    let number = text.trim().parse().ok().filter(|number| limit.contains(number));
    number.ok_or_else(|| format!("the limit is {} to {} {noun}, as a whole number", limit.start(), limit.end()))
}
