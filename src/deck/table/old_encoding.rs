//! How formats 1 and 2 turn a table's bytes into text. Stored projects rely on this guess, so it must not change.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, MACINTOSH, WINDOWS_1250, WINDOWS_1252};

use super::encoding::{TableText, guess_warning};
use crate::base::input;
use crate::base::problem::Problem;

/// With this many letters outside ASCII, the detector is trusted.
const ENOUGH_LETTERS: usize = 30;
/// This many oddities show that Windows-1252 is wrong.
const ENOUGH_ODDITIES: usize = 2;
/// These symbols may touch a letter in Western text.
const PUNCTUATION: &str = "’‘“”„‚«»‹›–—…·•°®©™€£×´\u{a0}\u{ad}";
/// These symbols may follow a word in Western text.
const AFTER_WORDS: &str = "²³¹†‡±";
/// These letters are rare in Western text, and are what a Mac's usual accents look like in Windows-1252.
const RARE_LETTERS: &str = "ŠšŽžŸƒˆ";
/// The accented letters that occur together in French, Italian, Portuguese, Spanish with Catalan, and the Nordic
/// languages. Only bytes that mean other letters in Windows-1250 are listed. Czech and Croatian, read as
/// Windows-1252, mix these groups.
const ALPHABETS: [&str; 5] = ["àèêïùû", "àèìòù", "àãêõ", "àèïñò", "åæðøþ"];

/// Decodes a table. The `named` encoding is used only for a file that is not Unicode.
pub fn decode(bytes: &[u8], named: Option<&'static Encoding>) -> TableText {
    let mut warning = None;
    let mut guessed = None;
    let guess = || {
        let (encoding, doubt) = guess_encoding(bytes);
        warning = doubt;
        guessed = Some(encoding);
        encoding
    };
    let text = input::decode_or(bytes, || named.unwrap_or_else(guess)).text;
    TableText { text, guessed, warning }
}

/// Scores how garbled a text looks, by counting the characters that would not have their neighbors in a real word.
fn oddities(text: &str) -> usize {
    let characters: Vec<char> = format!(" {text} ").chars().collect();
    let is_odd = |window: &&[char]| {
        let [before, middle, after] = [window[0], window[1], window[2]];
        let is_accented = |c: char| ('\u{c0}'..='\u{ff}').contains(&c) && c.is_alphabetic();
        match middle {
            _ if middle.is_ascii() => false,
            '¿' | '¡' => before.is_alphabetic(),
            _ if AFTER_WORDS.contains(middle) && !after.is_alphabetic() => false,
            _ if middle.is_control() || middle == char::REPLACEMENT_CHARACTER => true,
            _ if middle.is_uppercase() => before.is_lowercase() || before.is_uppercase() && after.is_lowercase(),
            _ if middle.is_alphabetic() => window.iter().all(|&c| is_accented(c)),
            _ => (before.is_alphabetic() || after.is_alphabetic()) && !PUNCTUATION.contains(middle),
        }
    };
    // A symbol inside a word counts twice.
    let weight = |window: &[char]| {
        1 + usize::from(window[0].is_alphabetic() && !window[1].is_alphabetic() && window[2].is_alphabetic())
    };
    characters.windows(3).filter(is_odd).map(weight).sum()
}

fn mixes_alphabets(text: &str) -> bool {
    let distinctive: Vec<char> =
        text.chars().filter(|&c| ALPHABETS.iter().any(|alphabet| alphabet.contains(c))).collect();
    !ALPHABETS.iter().any(|alphabet| distinctive.iter().all(|&c| alphabet.contains(c)))
}

/// Returns the encoding to read the bytes in, and a warning if that is only a guess.
fn guess_encoding(bytes: &[u8]) -> (&'static Encoding, Option<Problem>) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let detected = detector.guess(None, Utf8Detection::Deny);
    let [western, other, mac] =
        [WINDOWS_1252, detected, MACINTOSH].map(|encoding| encoding.decode_without_bom_handling(bytes).0);
    let western_oddities = oddities(&western);
    let is_disputed = other != western;
    let has_enough_letters = other.chars().filter(|c| !c.is_ascii() && c.is_alphabetic()).count() >= ENOUGH_LETTERS;
    let is_western_wrong = western_oddities >= ENOUGH_ODDITIES;
    let is_mixed = !has_enough_letters && mixes_alphabets(&western);
    // Windows has its lowercase accents from 0xe0 up, and a Mac has them below that.
    let is_like_a_mac = !bytes.iter().any(|&byte| byte >= 0xe0) && oddities(&mac) == 0;
    let (encoding, text, is_sure) = if is_western_wrong && is_like_a_mac {
        (MACINTOSH, &mac, false)
    } else if is_disputed && (is_western_wrong || has_enough_letters) && oddities(&other) <= western_oddities / 2 {
        (detected, &other, is_western_wrong && has_enough_letters)
    } else {
        let is_usual = western_oddities == 0 && !western.contains(|c| RARE_LETTERS.contains(c));
        (WINDOWS_1252, &western, !is_disputed && is_usual && !is_mixed)
    };
    let suggested = if encoding == WINDOWS_1252 && is_disputed {
        detected
    } else if encoding == WINDOWS_1252 && is_mixed {
        WINDOWS_1250
    } else {
        encoding
    };
    (encoding, (!is_sure).then(|| guess_warning(text, encoding, suggested)))
}
