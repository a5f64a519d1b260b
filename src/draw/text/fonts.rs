//! A fallback list of font families: each character comes from the first that has it.

use std::sync::{Arc, LazyLock};

use icu_segmenter::GraphemeClusterSegmenter;
use indexmap::IndexSet;
use unicode_script::{Script, UnicodeScript};

use super::emoji::Emoji;
use super::font::Font;
use super::rich_text::Emphasis;
use super::run::Run;
use crate::base::files::Bytes;
use crate::base::memo::Memo;
use crate::draw::art::icons::{PICTOGRAM_FONT, SYMBOL_FONT};

/// These fonts come after every other. The symbols are first, so that a plain ♥ is as heavy as a letter.
static LAST_RESORT: LazyLock<Vec<Arc<Font>>> = LazyLock::new(|| {
    let open = |bytes: &'static [u8]| Font::faces(Bytes::from_static(bytes)).expect("the built-in fonts are whole");
    [SYMBOL_FONT, PICTOGRAM_FONT].into_iter().flat_map(open).collect()
});

/// Compares addresses instead of using [`LAST_RESORT`], because every word is checked, and most decks never need those
/// fonts opened.
fn is_last_resort(font: &Font) -> bool {
    [SYMBOL_FONT, PICTOGRAM_FONT].into_iter().any(|bytes| std::ptr::eq(bytes, font.bytes()))
}

/// A family's faces. Only the regular one is sure to be there.
#[derive(Clone)]
struct Family {
    regular: Arc<Font>,
    /// The bold italic, italic and bold faces, in that order, as far as they exist.
    others: Vec<(Emphasis, Arc<Font>)>,
}

impl Family {
    fn new(regular: Arc<Font>, faces: &[Arc<Font>]) -> Family {
        let face_for = |(bold, italic): (bool, bool)| {
            let weight = if bold { Font::BOLD } else { regular.weight };
            let fits = |face: &&Arc<Font>| {
                face.family == regular.family
                    && (face.width == regular.width || face.menu_name == regular.menu_name)
                    && face.is_italic == (italic || regular.is_italic)
                    && face.is_bold() == (bold || regular.is_bold())
            };
            let nearest = faces.iter().filter(fits).min_by_key(|face| {
                (face.width != regular.width, face.weight.abs_diff(weight), face.menu_name != regular.menu_name)
            })?;
            Some((Emphasis { bold, italic }, nearest.clone()))
        };
        let others = [(true, true), (false, true), (true, false)].into_iter().filter_map(face_for).collect();
        Family { regular, others }
    }

    /// Returns the face that has `character` and comes closest to `wanted`.
    fn face(&self, wanted: Emphasis, character: char) -> Option<&Arc<Font>> {
        // A face qualifies if it has no emphasis that is not wanted.
        let others = self.others.iter().filter(|(emphasis, _)| wanted.with(*emphasis) == wanted).map(|(_, face)| face);
        others.chain([&self.regular]).find(|face| face.has(character))
    }
}

pub struct Fonts {
    /// The first family has letters, and emoji fonts come last.
    families: Vec<Family>,
    /// Shaped words, by their text, their emphasis and whether they run right to left.
    words: Memo<(String, Emphasis, bool), Vec<Run>>,
}

/// Characters that are shaped together.
enum Stretch<'a> {
    Letters { font: &'a Arc<Font>, script: Option<Script>, text: String },
    Emoji(Arc<Emoji>, &'a str),
}

impl Fonts {
    /// Builds a fallback list, in which each font of `list` finds its bold and italic among `faces`. Returns `None` if
    /// no font in `list` has letters.
    pub fn new(list: Vec<Arc<Font>>, faces: &[Arc<Font>]) -> Option<Fonts> {
        let fonts = Fonts::of(list.into_iter().map(|regular| Family::new(regular, faces)).collect());
        fonts.families.first().is_some_and(|first| !first.regular.is_for_emoji).then_some(fonts)
    }

    fn of(mut families: Vec<Family>) -> Fonts {
        families.sort_by_key(|family| family.regular.is_for_emoji);
        Fonts { families, words: Memo::default() }
    }

    /// Returns a list that starts with `first`, and falls back on these fonts.
    pub fn with_primary(&self, first: Arc<Font>, faces: &[Arc<Font>]) -> Fonts {
        Fonts::of([Family::new(first, faces)].into_iter().chain(self.families.iter().cloned()).collect())
    }

    /// Returns the height of the first font's capital letters, as a share of the font size.
    pub fn cap_height(&self) -> f32 {
        self.families[0].regular.cap_height
    }

    /// Returns the characters of `text` that no font can draw, each once.
    pub fn missing(&self, text: &str) -> Vec<char> {
        let lacks = |&character: &char| !is_invisible(character) && self.face(Emphasis::default(), character).is_none();
        if !text.chars().any(|character| lacks(&character)) {
            return Vec::new();
        }
        let letters = graphemes(text).filter(|grapheme| self.emoji(grapheme).is_none()).flat_map(str::chars);
        letters.filter(lacks).collect::<IndexSet<char>>().into_iter().collect()
    }

    /// Returns a color picture for a grapheme that is usually an emoji, or that no font has as a letter.
    fn emoji(&self, grapheme: &str) -> Option<Arc<Emoji>> {
        let mut colored = self.families.iter().map(|family| &family.regular).filter(|font| font.has_color).peekable();
        // Without a color font, no emoji can be drawn.
        colored.peek()?;
        let first = grapheme.chars().find(|&character| !is_invisible(character))?;
        let is_usually_emoji =
            emojis::get(grapheme).is_some_and(|emoji| emoji.as_str() == grapheme || grapheme.chars().count() > 1);
        let is_letter = self.own_faces(Emphasis::default(), first).next().is_some_and(|font| !font.has_color);
        if is_letter && !is_usually_emoji {
            return None;
        }
        colored.find_map(|font| font.emoji(grapheme))
    }

    /// Shapes one word, into runs from left to right. A word is shaped once, however often it
    /// is measured and drawn.
    pub fn shape(&self, word: &str, emphasis: Emphasis, is_right_to_left: bool) -> Arc<Vec<Run>> {
        let run = |stretch: Stretch| match stretch {
            // A picture is neither slanted nor thickened with its text.
            Stretch::Letters { font, text, .. } if is_last_resort(font) => {
                font.shape(&text, Emphasis::default(), is_right_to_left)
            }
            Stretch::Letters { font, text, .. } => font.shape(&text, emphasis, is_right_to_left),
            Stretch::Emoji(emoji, text) => {
                let mut run = Run { width: emoji.advance, ..self.blank_face(emphasis).shape(" ", emphasis, false) };
                for glyph in &mut run.glyphs {
                    glyph.text = text.into();
                    glyph.emoji = Some(emoji.clone());
                }
                run
            }
        };
        self.words.get((word.into(), emphasis, is_right_to_left), || {
            let runs = self.stretches(word, emphasis).into_iter().map(run);
            if is_right_to_left { runs.rev().collect() } else { runs.collect() }
        })
    }

    /// Splits a word into stretches that each have one font and one script.
    fn stretches<'a>(&'a self, word: &'a str, emphasis: Emphasis) -> Vec<Stretch<'a>> {
        let mut stretches = Vec::new();
        for grapheme in graphemes(word) {
            if let Some(emoji) = self.emoji(grapheme) {
                stretches.push(Stretch::Emoji(emoji, grapheme));
                continue;
            }
            // A keycap starts with a plain digit, and a joined emoji may start with a symbol.
            if grapheme.chars().count() > 1
                && let Some(font) = self.pictogram_font(grapheme)
            {
                stretches.push(Stretch::Letters { font, script: None, text: grapheme.into() });
                continue;
            }
            // A mark only finds its place on a letter of its own font.
            let has_all =
                |font: &&Arc<Font>| grapheme.chars().all(|character| is_invisible(character) || font.has(character));
            let grapheme_font = grapheme.chars().next().and_then(|first| self.faces(emphasis, first).find(has_all));
            for character in grapheme.chars() {
                let font = match stretches.last() {
                    // An invisible character stays in the font of the letters before it.
                    Some(Stretch::Letters { font, .. }) if is_invisible(character) => *font,
                    _ => grapheme_font
                        .or_else(|| self.face(emphasis, character))
                        .unwrap_or_else(|| self.blank_face(emphasis)),
                };
                push_character(&mut stretches, font, character);
            }
        }
        stretches
    }

    /// Returns the font of the pictograms, if the grapheme is an emoji that the project's own fonts cannot draw.
    fn pictogram_font(&self, grapheme: &str) -> Option<&Arc<Font>> {
        let is_drawn =
            |character| is_invisible(character) || self.own_faces(Emphasis::default(), character).next().is_some();
        let needs_pictogram = emojis::get(grapheme).is_some() && !grapheme.chars().all(is_drawn);
        if needs_pictogram { LAST_RESORT.last() } else { None }
    }

    /// Returns the faces that have `character`, the best first.
    fn faces(&self, emphasis: Emphasis, character: char) -> impl Iterator<Item = &Arc<Font>> {
        // The fonts of last resort are opened only if the search gets that far.
        let last = std::iter::once_with(|| LAST_RESORT.iter()).flatten();
        // The pictogram font has digits and a space only as parts of emoji, so it is never used for ASCII.
        self.own_faces(emphasis, character).chain(last.filter(move |font| !character.is_ascii() && font.has(character)))
    }

    /// Returns the faces that have `character`, leaving out emoji fonts and the fonts of last resort.
    fn own_faces(&self, emphasis: Emphasis, character: char) -> impl Iterator<Item = &Arc<Font>> {
        let with_letters = self.families.iter().filter(|family| !family.regular.is_for_emoji);
        with_letters.filter_map(move |family| family.face(emphasis, character))
    }

    fn face(&self, emphasis: Emphasis, character: char) -> Option<&Arc<Font>> {
        self.faces(emphasis, character).next()
    }

    /// Returns the face for spaces, and for characters that no font has.
    fn blank_face(&self, emphasis: Emphasis) -> &Arc<Font> {
        self.face(emphasis, ' ').unwrap_or(&self.families[0].regular)
    }
}

/// Adds a character to the last stretch if font and script agree, and otherwise starts a new stretch.
fn push_character<'a>(stretches: &mut Vec<Stretch<'a>>, font: &'a Arc<Font>, character: char) {
    // Digits, punctuation and marks have no script of their own, and go with any.
    let script = Some(character.script()).filter(|script| ![Script::Common, Script::Inherited].contains(script));
    match stretches.last_mut() {
        Some(Stretch::Letters { font: last_font, script: last_script, text })
            if Arc::ptr_eq(last_font, font)
                && (last_script.is_none() || script.is_none() || *last_script == script) =>
        {
            text.push(character);
            *last_script = last_script.or(script);
        }
        _ => stretches.push(Stretch::Letters { font, script, text: character.into() }),
    }
}

/// Splits text into graphemes, which are characters as a reader sees them.
pub(super) fn graphemes(text: &str) -> impl Iterator<Item = &str> {
    let ends = GraphemeClusterSegmenter::new().segment_str(text).skip(1);
    let mut start = 0;
    ends.map(move |end| {
        let grapheme = &text[start..end];
        start = end;
        grapheme
    })
}

/// Spaces, joiners, direction marks and variation selectors need no glyph of their own.
fn is_invisible(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(character, '\u{2060}'..='\u{2064}' | '\u{2800}' | '\u{2066}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
        || matches!(character, '\u{e0020}'..='\u{e007f}')
}
