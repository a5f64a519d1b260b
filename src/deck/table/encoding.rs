//! Turns a table's bytes into text. A file that is not Unicode does not say what its bytes mean.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::base::hints::excerpt;
use crate::base::input::{folded, normalized};
use crate::base::message::message;
use crate::base::problem::Problem;

/// The languages whose code differs from their country's top-level domain.
const COUNTRIES: [(&str, &str); 12] = [
    ("ar", "sa"),
    ("be", "by"),
    ("cs", "cz"),
    ("da", "dk"),
    ("el", "gr"),
    ("en", "uk"),
    ("he", "il"),
    ("ja", "jp"),
    ("ko", "kr"),
    ("sl", "si"),
    ("uk", "ua"),
    ("zh", "cn"),
];

pub struct TableText {
    pub text: String,
    /// The encoding, if it was guessed and is not Unicode.
    pub guessed: Option<&'static Encoding>,
    pub warning: Option<Problem>,
}

pub fn parse_encoding(name: &str) -> Result<&'static Encoding, String> {
    let label = folded(name).replace([' ', '_'], "-");
    let label = if ["mac-roman", "macroman"].contains(&label.as_str()) { "macintosh" } else { &label };
    let found = Encoding::for_label_no_replacement(label.as_bytes())
        .or_else(|| Encoding::for_label(format!("windows-{label}").as_bytes()));
    found.ok_or_else(|| "use a name like windows-1250, windows-1251, windows-1252, macintosh, shift-jis or gbk".into())
}

/// Decodes a table in the `named` encoding, or else in a guessed one. `language` is a tag such as `es-MX`, and is a
/// hint for the guess.
pub fn decode(bytes: &[u8], named: Option<&'static Encoding>, language: Option<&str>) -> TableText {
    let detected = || {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(language.and_then(country_domain).as_ref().map(String::as_bytes), Utf8Detection::Allow)
    };
    let (text, encoding, has_errors) = named.unwrap_or_else(detected).decode(bytes);
    // The output encoding of UTF-16 is UTF-8 too, so this covers both.
    let is_unicode = encoding.output_encoding() == UTF_8;
    let guessed = (named.is_none() && !is_unicode).then_some(encoding);
    let is_utf_8 = !bytes.is_ascii() && std::str::from_utf8(bytes).is_ok();
    let warning = match guessed {
        Some(_) => Some(guess_warning(&text, encoding, encoding)),
        None => (has_errors || is_utf_8 && !is_unicode).then(|| wrong_encoding_warning(&text, encoding)),
    };
    TableText { text: normalized(&text), guessed, warning }
}

/// chardetng takes its hint as a country's top-level domain, in lowercase letters.
fn country_domain(tag: &str) -> Option<String> {
    let tag = tag.to_ascii_lowercase();
    let is_code = |part: &&str| part.len() == 2 && part.bytes().all(|byte| byte.is_ascii_lowercase());
    let mut codes = tag.split(['-', '_', '.', '@']).filter(is_code);
    let language = codes.next()?;
    let usual = COUNTRIES.iter().find(|(code, _)| *code == language).map_or(language, |(_, country)| country);
    Some(codes.next().unwrap_or(usual).into())
}

/// Returns the first word that is not ASCII, from which the user can see whether the encoding is right.
fn first_non_ascii_word(text: &str) -> String {
    let mut words = text.split(|c: char| c.is_ascii() && !c.is_alphanumeric());
    excerpt(words.find(|word| !word.is_ascii()).unwrap_or_default()).escape_debug().to_string()
}

pub fn guess_warning(text: &str, guessed: &'static Encoding, suggested: &'static Encoding) -> Problem {
    let message = message!(
        "guessed-encoding",
        "this table is not Unicode, and its encoding is a guess: {encoding}, which gives `{word}`",
        encoding = guessed.name(),
        word = first_non_ascii_word(text)
    );
    let hint = format!("save it as UTF-8, or name its encoding, as in deck.toml: encoding = \"{}\"", suggested.name());
    Problem::warning(message, hint).about(&["encoding"])
}

fn wrong_encoding_warning(text: &str, encoding: &'static Encoding) -> Problem {
    let message = message!(
        "wrong-encoding",
        "this table does not seem to be in {encoding}, which gives `{word}`",
        encoding = encoding.name(),
        word = first_non_ascii_word(text)
    );
    Problem::warning(message, "if it is saved as UTF-8 now, remove `encoding`; or else name the right one")
        .about(&["encoding"])
}
