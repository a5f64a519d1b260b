//! Letter spacing, which typographers call tracking.

use unicode_script::{Script, UnicodeScript};

use super::fonts::{Fonts, graphemes};
use super::rich_text::Emphasis;
use super::run::Run;

/// Room between the letters of these scripts would tear their words apart.
const JOINED_SCRIPTS: [Script; 7] = [
    Script::Arabic,
    Script::Syriac,
    Script::Nko,
    Script::Mongolian,
    Script::Devanagari,
    Script::Bengali,
    Script::Gurmukhi,
];

pub fn has_joined_letters(word: &str) -> bool {
    word.chars().any(|letter| JOINED_SCRIPTS.contains(&letter.script()))
}

/// Shapes a word with `spacing` after each letter, in font sizes.
pub fn tracked(fonts: &Fonts, word: &str, emphasis: Emphasis, is_right_to_left: bool, spacing: f32) -> Vec<Run> {
    let mut runs = Vec::clone(&fonts.shape(word, emphasis, is_right_to_left));
    // A ligature cannot be spaced out, so a word that has one is shaped letter by letter.
    let is_ligature = |text: &str| text.chars().filter(char::is_ascii_alphabetic).count() > 1;
    if !is_right_to_left && runs.iter().flat_map(|run| &run.glyphs).any(|glyph| is_ligature(&glyph.text)) {
        runs = graphemes(word).flat_map(|letter| Vec::clone(&fonts.shape(letter, emphasis, false))).collect();
    }
    for run in &mut runs {
        let mut added = 0.0;
        for cluster in run.glyphs.chunk_by_mut(|_, next| next.text.is_empty()) {
            for glyph in cluster.iter_mut() {
                glyph.x += added;
            }
            // A soft hyphen takes no room.
            if &*cluster[0].text != "\u{ad}" {
                added += spacing;
            }
        }
        run.width += added;
    }
    runs
}
