//! Fonts, and text shaped into glyphs. Lengths here are in ems.

mod font;

use std::sync::Arc;

pub use font::Font;

use crate::base::memo::Memo;

#[derive(Clone, Debug)]
pub struct Glyph {
    pub id: u16,
    pub x: f32,
    /// Above the baseline.
    pub y: f32,
    /// What a reader gets by copying it.
    pub text: String,
}

/// Glyphs of one font on one baseline.
#[derive(Clone)]
pub struct Run {
    pub font: Arc<Font>,
    pub glyphs: Vec<Glyph>,
    pub width: f32,
}

/// A fallback list: each character comes from the first font that has it.
pub struct Fonts {
    list: Vec<Arc<Font>>,
    words: Memo<String, Vec<Run>>,
}

impl Fonts {
    /// `None` for an empty list.
    pub fn new(list: Vec<Font>) -> Option<Fonts> {
        (!list.is_empty()).then(|| Fonts { list: list.into_iter().map(Arc::new).collect(), words: Memo::default() })
    }

    /// The characters of `text` that no font has, each once.
    pub fn missing(&self, text: &str) -> Vec<char> {
        let mut missing = Vec::new();
        for character in text.chars().filter(|&c| !is_invisible(c) && self.font_for(c).is_none()) {
            if !missing.contains(&character) {
                missing.push(character);
            }
        }
        missing
    }

    /// Shapes one word. A word is shaped once, however often it is measured and drawn.
    pub fn shape(&self, word: &str) -> Arc<Vec<Run>> {
        self.words.get(word.into(), || {
            let mut stretches: Vec<(usize, String)> = Vec::new();
            for character in word.chars() {
                let current = stretches.last().map_or(0, |(font, _)| *font);
                let follows = is_invisible(character)
                    || unicode_normalization::char::is_combining_mark(character) && self.list[current].has(character);
                let font = if follows { current } else { self.font_for(character).unwrap_or(0) };
                match stretches.last_mut() {
                    Some((last, text)) if *last == font => text.push(character),
                    _ => stretches.push((font, character.into())),
                }
            }
            stretches.iter().map(|(font, text)| self.list[*font].shape(text)).collect()
        })
    }

    fn font_for(&self, character: char) -> Option<usize> {
        self.list.iter().position(|font| font.has(character))
    }
}

/// Spaces, joiners and variation selectors need no glyph of their own.
fn is_invisible(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}
