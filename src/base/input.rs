//! Decodes and normalizes text, whichever program or system saved it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

/// The number of bytes that are examined to recognize UTF-16 without a byte-order mark.
const SAMPLE_BYTES: usize = 400;

pub struct Decoded {
    /// The text, with `\n` line ends, no byte-order mark, and accents composed.
    pub text: String,
    /// The number of the first line that is not valid UTF-8, if the file was read in a legacy encoding.
    pub legacy_line: Option<usize>,
}

/// Decodes a file as UTF-8 or UTF-16, or else as Windows-1252.
pub fn decode(bytes: &[u8]) -> Decoded {
    decode_or(bytes, || WINDOWS_1252)
}

/// Decodes a file as UTF-8 or UTF-16, or else in the encoding that `legacy` returns.
pub fn decode_or(bytes: &[u8], legacy: impl FnOnce() -> &'static Encoding) -> Decoded {
    let (encoding, bom_length) = unicode_encoding(bytes);
    let body = &bytes[bom_length..];
    let legacy_line = match std::str::from_utf8(body) {
        Err(error) if encoding == UTF_8 => Some(body[..error.valid_up_to()].split(|&byte| byte == b'\n').count()),
        _ => None,
    };
    let encoding = if legacy_line.is_some() { legacy() } else { encoding };
    Decoded { text: normalized(&encoding.decode_without_bom_handling(body).0), legacy_line }
}

/// Returns a file's text with `\n` line ends and composed accents, and without a byte-order mark or a final Ctrl-Z.
pub fn normalized(text: &str) -> String {
    // Old DOS tools end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    composed(&text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

/// Returns a Unicode file's text as it is written, without its byte-order mark.
#[cfg(feature = "page")]
pub fn exact_text(bytes: &[u8]) -> String {
    let (encoding, bom_length) = unicode_encoding(bytes);
    encoding.decode_without_bom_handling(&bytes[bom_length..]).0.into()
}

/// Returns a Unicode file's encoding, and the length of the byte-order mark.
fn unicode_encoding(bytes: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(bytes).unwrap_or_else(|| (guess_unmarked(bytes), 0))
}

/// Encodes `text` with the encoding and the byte-order mark of the Unicode file `bytes`.
#[cfg(feature = "page")]
pub fn with_text(bytes: &[u8], text: String) -> Vec<u8> {
    let (encoding, bom_length) = unicode_encoding(bytes);
    let body = match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    };
    [&bytes[..bom_length], &body].concat()
}

/// Guesses the encoding of a file without a byte-order mark. UTF-16 has a zero in most odd or most even bytes.
fn guess_unmarked(bytes: &[u8]) -> &'static Encoding {
    let head = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    let mostly_zero = |start| head.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count() * 4 > head.len();
    match (mostly_zero(0), mostly_zero(1)) {
        (false, true) => UTF_16LE,
        (true, false) => UTF_16BE,
        _ => UTF_8,
    }
}

/// Returns the text in Unicode form NFC. macOS writes `é` as two characters where other systems write one.
pub fn composed(text: &str) -> String {
    if text.is_ascii() { text.into() } else { text.nfc().collect() }
}

/// Normalizes a name for comparison, so that letter case, padding and the kind of space do not count.
pub fn folded(name: &str) -> String {
    composed(name).split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Parses a whole number within `limit`. The error states the limit, with `noun` as its unit.
pub fn count<T: std::str::FromStr + PartialOrd + std::fmt::Display>(
    text: &str,
    limit: std::ops::RangeInclusive<T>,
    noun: &str,
) -> Result<T, String> {
    let number = text.trim().parse().ok().filter(|number| limit.contains(number));
    number.ok_or_else(|| format!("the limit is {} to {} {noun}, as a whole number", limit.start(), limit.end()))
}
