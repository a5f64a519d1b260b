//! A fallback list of font families: each character comes from the first that has it.

use std::sync::Arc;

use super::font::{Font, Run};
use super::rich_text::Emphasis;
use crate::base::memo::Memo;

/// A family's faces. Only the regular one is sure to be there.
#[derive(Clone)]
struct Family {
    regular: Arc<Font>,
    others: Vec<(Emphasis, Arc<Font>)>,
}

impl Family {
    fn new(regular: Arc<Font>, faces: &[Arc<Font>]) -> Family {
        let face_for = |(bold, italic): (bool, bool)| {
            let weight = if bold { Font::BOLD } else { regular.weight };
            let fits = |face: &&Arc<Font>| {
                face.family == regular.family
                    && face.is_italic == (italic || regular.is_italic)
                    && face.is_bold() == (bold || regular.is_bold())
            };
            let nearest = faces.iter().filter(fits).min_by_key(|face| face.weight.abs_diff(weight))?;
            Some((Emphasis { bold, italic }, nearest.clone()))
        };
        let others = [(true, true), (false, true), (true, false)].into_iter().filter_map(face_for).collect();
        Family { regular, others }
    }

    /// The face that has `character` and comes closest to `wanted`.
    fn face(&self, wanted: Emphasis, character: char) -> Option<&Arc<Font>> {
        let others = self.others.iter().filter(|(emphasis, _)| wanted.with(*emphasis) == wanted).map(|(_, face)| face);
        others.chain([&self.regular]).find(|face| face.has(character))
    }
}

pub struct Fonts {
    families: Vec<Family>,
    words: Memo<(String, Emphasis, bool), Vec<Run>>,
}

impl Fonts {
    /// Each of `list` finds its bold and italic among `faces`. `None` for an empty list.
    pub fn new(list: Vec<Arc<Font>>, faces: &[Arc<Font>]) -> Option<Fonts> {
        let families: Vec<Family> = list.into_iter().map(|regular| Family::new(regular, faces)).collect();
        (!families.is_empty()).then(|| Fonts { families, words: Memo::default() })
    }

    /// These fonts as the fallback for another.
    pub fn after(&self, first: Arc<Font>, faces: &[Arc<Font>]) -> Fonts {
        let families = [Family::new(first, faces)].into_iter().chain(self.families.iter().cloned()).collect();
        Fonts { families, words: Memo::default() }
    }

    /// The height of the first font's capital letters, as a share of the font size.
    pub fn cap_height(&self) -> f32 {
        self.families[0].regular.cap_height
    }

    /// The characters of `text` that no font has, each once.
    pub fn missing(&self, text: &str) -> Vec<char> {
        let mut missing = Vec::new();
        for character in text.chars().filter(|&c| !is_invisible(c) && self.face(Emphasis::default(), c).is_none()) {
            if !missing.contains(&character) {
                missing.push(character);
            }
        }
        missing
    }

    /// Shapes one word, into runs from left to right. A word is shaped once, however often it
    /// is measured and drawn.
    pub fn shape(&self, word: &str, emphasis: Emphasis, is_right_to_left: bool) -> Arc<Vec<Run>> {
        self.words.get((word.into(), emphasis, is_right_to_left), || {
            let first = &self.families[0].regular;
            let mut stretches: Vec<(&Arc<Font>, String)> = Vec::new();
            for character in word.chars() {
                let current = stretches.last().map(|(font, _)| *font);
                let is_mark = unicode_normalization::char::is_combining_mark(character);
                let follows = |font: &&Arc<Font>| is_invisible(character) || is_mark && font.has(character);
                let font = current.filter(follows).or_else(|| self.face(emphasis, character)).unwrap_or(first);
                match stretches.last_mut() {
                    Some((last, text)) if Arc::ptr_eq(last, font) => text.push(character),
                    _ => stretches.push((font, character.into())),
                }
            }
            if is_right_to_left {
                stretches.reverse();
            }
            stretches.iter().map(|(font, text)| font.shape(text, emphasis, is_right_to_left)).collect()
        })
    }

    fn face(&self, emphasis: Emphasis, character: char) -> Option<&Arc<Font>> {
        self.families.iter().find_map(|family| family.face(emphasis, character))
    }
}

/// Spaces, joiners, direction marks and variation selectors need no glyph of their own.
fn is_invisible(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(character, '\u{2060}' | '\u{2066}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
        || matches!(character, '\u{e0020}'..='\u{e007f}')
}
