//! How formats 1 and 2 turn a table's bytes into text. Stored projects rely on this guess, so it must not change.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, MACINTOSH, WINDOWS_1250, WINDOWS_1252};

use super::encoding::{TableText, guess_warning};
use crate::base::input;
use crate::base::problem::Problem;

/// With so many letters outside ASCII, the detector is trusted.
const ENOUGH_LETTERS: usize = 30;
/// So many oddities show that Windows-1252 is wrong.
const ENOUGH_ODDITIES: usize = 2;
/// These may touch a letter in Western text.
const PUNCTUATION: &str = "’‘“”„‚«»‹›–—…·•°®©™€£×´\u{a0}\u{ad}";
const AFTER_WORDS: &str = "²³¹†‡±";
/// Rare in Western text, and what a Mac's usual accents look like in Windows-1252.
const RARE_LETTERS: &str = "ŠšŽžŸƒˆ";
/// Of the letters that Windows-1250 has others for, those that go together: in French, Italian, Portuguese,
/// Spanish with Catalan, and the Nordic languages. Czech and Croatian, read as Windows-1252, mix them.
const ALPHABETS: [&str; 5] = ["àèêïùû", "àèìòù", "àãêõ", "àèïñò", "åæðøþ"];

/// `named` only counts for a file that is not Unicode.
pub fn decode(bytes: &[u8], named: Option<&'static Encoding>) -> TableText {
    let (mut warning, mut guessed) = (None, None);
    let guess = || {
        let (encoding, doubt) = guess_encoding(bytes);
        warning = doubt;
        *guessed.insert(encoding)
    };
    let text = input::decode_or(bytes, || named.unwrap_or_else(guess)).text;
    TableText { text, guessed, warning }
}

/// How many neighbors in a text would not be neighbors in a word.
fn oddities(text: &str) -> usize {
    let characters: Vec<char> = format!(" {text} ").chars().collect();
    let is_odd = |three: &&[char]| {
        let [before, own, after] = [three[0], three[1], three[2]];
        let is_accented = |c: char| ('\u{c0}'..='\u{ff}').contains(&c) && c.is_alphabetic();
        match own {
            _ if own.is_ascii() => false,
            '¿' | '¡' => before.is_alphabetic(),
            _ if AFTER_WORDS.contains(own) && !after.is_alphabetic() => false,
            _ if own.is_control() || own == char::REPLACEMENT_CHARACTER => true,
            _ if own.is_uppercase() => before.is_lowercase() || before.is_uppercase() && after.is_lowercase(),
            _ if own.is_alphabetic() => three.iter().all(|&c| is_accented(c)),
            _ => (before.is_alphabetic() || after.is_alphabetic()) && !PUNCTUATION.contains(own),
        }
    };
    // A symbol inside a word counts twice.
    let weight = |three: &[char]| {
        1 + usize::from(three[0].is_alphabetic() && !three[1].is_alphabetic() && three[2].is_alphabetic())
    };
    characters.windows(3).filter(is_odd).map(weight).sum()
}

fn mixes_alphabets(text: &str) -> bool {
    let telling: Vec<char> = text.chars().filter(|&c| ALPHABETS.iter().any(|alphabet| alphabet.contains(c))).collect();
    !ALPHABETS.iter().any(|alphabet| telling.iter().all(|&c| alphabet.contains(c)))
}

/// The encoding to read the bytes in, and a warning if that is only a guess.
fn guess_encoding(bytes: &[u8]) -> (&'static Encoding, Option<Problem>) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let detected = detector.guess(None, Utf8Detection::Deny);
    let [western, other, mac] =
        [WINDOWS_1252, detected, MACINTOSH].map(|encoding| encoding.decode_without_bom_handling(bytes).0);
    let (western_oddities, is_disputed) = (oddities(&western), other != western);
    let has_enough = other.chars().filter(|c| !c.is_ascii() && c.is_alphabetic()).count() >= ENOUGH_LETTERS;
    let is_wrong = western_oddities >= ENOUGH_ODDITIES;
    let is_mixed = !has_enough && mixes_alphabets(&western);
    // Windows fills its letters in from 0xc0 up, and a Mac from 0x80.
    let is_like_a_mac = !bytes.iter().any(|&byte| byte >= 0xe0) && oddities(&mac) == 0;
    let (encoding, text, is_sure) = match () {
        () if is_wrong && is_like_a_mac => (MACINTOSH, &mac, false),
        () if is_disputed && (is_wrong || has_enough) && oddities(&other) <= western_oddities / 2 => {
            (detected, &other, is_wrong && has_enough)
        }
        () => {
            let is_usual = western_oddities == 0 && !western.contains(|c| RARE_LETTERS.contains(c));
            (WINDOWS_1252, &western, !is_disputed && is_usual && !is_mixed)
        }
    };
    let suggested = match encoding == WINDOWS_1252 {
        true if is_disputed => detected,
        true if is_mixed => WINDOWS_1250,
        _ => encoding,
    };
    (encoding, (!is_sure).then(|| guess_warning(text, encoding, suggested)))
}
