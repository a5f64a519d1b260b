//! Suggests a free font for a character that the project's fonts lack.

use unicode_script::{Script, UnicodeScript};

/// Returns the name of a Noto font that has the character. Returns `None` for a private or unassigned character, which
/// means nothing outside its own font.
pub fn free_font_for(character: char) -> Option<String> {
    let script = match (character.script(), character) {
        _ if emojis::get(character.encode_utf8(&mut [0; 4])).is_some() => return Some("Noto Color Emoji".into()),
        // These two characters make a digit a keycap, and a symbol an emoji.
        (_, '\u{20e3}' | '\u{fe0f}') => return Some("Noto Color Emoji".into()),
        (Script::Unknown, _) => return None,
        (Script::Han, _) | (Script::Common, '\u{3000}'..='\u{33ff}' | '\u{ff00}'..='\u{ffef}') => "JP, SC or TC",
        (Script::Hiragana | Script::Katakana, _) => "JP",
        (Script::Hangul, _) => "KR",
        (Script::Bopomofo, _) => "TC",
        (Script::Tibetan, _) => return Some("Noto Serif Tibetan".into()),
        (Script::Common | Script::Inherited, '\u{600}'..='\u{6ff}') => "Arabic",
        (Script::Common | Script::Inherited, '\u{900}'..='\u{97f}') => "Devanagari",
        (Script::Common, '\u{2200}'..='\u{22ff}' | '\u{1d400}'..='\u{1d7ff}') => "Math",
        (Script::Common | Script::Braille, '\u{2190}'..) => "Symbols or Symbols 2",
        (Script::Latin | Script::Greek | Script::Cyrillic | Script::Common | Script::Inherited, _) => {
            return Some("Noto Sans".into());
        }
        (script, _) => script.full_name(),
    };
    Some(format!("Noto Sans {}", script.replace('_', " ")))
}
