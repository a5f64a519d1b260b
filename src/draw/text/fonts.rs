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

/// These come after every other font. The symbols are first, so that a plain ♥ is as heavy as a letter.
static LAST_RESORT: LazyLock<Vec<Arc<Font>>> = LazyLock::new(|| {
    let open = |bytes: &'static [u8]| Font::faces(Bytes::from_static(bytes)).expect("the built-in fonts are whole");
    [SYMBOL_FONT, PICTOGRAM_FONT].into_iter().flat_map(open).collect()
});

/// Every word is asked this, and most runs need never open those fonts.
fn is_last_resort(font: &Font) -> bool {
    [SYMBOL_FONT, PICTOGRAM_FONT].into_iter().any(|bytes| std::ptr::eq(bytes, font.bytes()))
}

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

    /// The face that has `character` and comes closest to `wanted`.
    fn face(&self, wanted: Emphasis, character: char) -> Option<&Arc<Font>> {
        let others = self.others.iter().filter(|(emphasis, _)| wanted.with(*emphasis) == wanted).map(|(_, face)| face);
        others.chain([&self.regular]).find(|face| face.has(character))
    }
}

pub struct Fonts {
    /// The first has letters.
    families: Vec<Family>,
    words: Memo<(String, Emphasis, bool), Vec<Run>>,
}

/// Characters that are shaped together.
enum Stretch<'a> {
    Letters { font: &'a Arc<Font>, script: Option<Script>, text: String },
    Emoji(Arc<Emoji>, &'a str),
}

impl Fonts {
    /// Each of `list` finds its bold and italic among `faces`. `None` if none has letters.
    pub fn new(list: Vec<Arc<Font>>, faces: &[Arc<Font>]) -> Option<Fonts> {
        let fonts = Fonts::of(list.into_iter().map(|regular| Family::new(regular, faces)).collect());
        fonts.families.first().is_some_and(|first| !first.regular.is_for_emoji).then_some(fonts)
    }

    fn of(mut families: Vec<Family>) -> Fonts {
        families.sort_by_key(|family| family.regular.is_for_emoji);
        Fonts { families, words: Memo::default() }
    }

    /// These fonts as the fallback for another.
    pub fn after(&self, first: Arc<Font>, faces: &[Arc<Font>]) -> Fonts {
        Fonts::of([Family::new(first, faces)].into_iter().chain(self.families.iter().cloned()).collect())
    }

    /// The height of the first font's capital letters, as a share of the font size.
    pub fn cap_height(&self) -> f32 {
        self.families[0].regular.cap_height
    }

    /// The characters of `text` that no font can draw, each once.
    pub fn missing(&self, text: &str) -> Vec<char> {
        let lacks = |&character: &char| !is_invisible(character) && self.face(Emphasis::default(), character).is_none();
        if !text.chars().any(|character| lacks(&character)) {
            return Vec::new();
        }
        let letters = graphemes(text).filter(|grapheme| self.emoji(grapheme).is_none()).flat_map(str::chars);
        letters.filter(lacks).collect::<IndexSet<char>>().into_iter().collect()
    }

    /// A picture is used for what is usually an emoji, and for what no font has as a letter.
    fn emoji(&self, grapheme: &str) -> Option<Arc<Emoji>> {
        let mut colored = self.families.iter().map(|family| &family.regular).filter(|font| font.has_color).peekable();
        let first = colored.peek().and(grapheme.chars().find(|&character| !is_invisible(character)))?;
        let is_usual =
            emojis::get(grapheme).is_some_and(|emoji| emoji.as_str() == grapheme || grapheme.chars().count() > 1);
        let is_letter = self.own_faces(Emphasis::default(), first).next().is_some_and(|font| !font.has_color);
        (is_usual || !is_letter).then(|| colored.find_map(|font| font.emoji(grapheme))).flatten()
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
                run.glyphs.iter_mut().for_each(|glyph| (glyph.text, glyph.emoji) = (text.into(), Some(emoji.clone())));
                run
            }
        };
        self.words.get((word.into(), emphasis, is_right_to_left), || {
            let runs = self.stretches(word, emphasis).into_iter().map(run);
            if is_right_to_left { runs.rev().collect() } else { runs.collect() }
        })
    }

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
            let whole = grapheme.chars().next().and_then(|first| self.faces(emphasis, first).find(has_all));
            for character in grapheme.chars() {
                let current =
                    if let Some(Stretch::Letters { font, .. }) = stretches.last() { Some(*font) } else { None };
                let own =
                    current.filter(|_| is_invisible(character)).or(whole).or_else(|| self.face(emphasis, character));
                let own = own.unwrap_or_else(|| self.blank_face(emphasis));
                let own_script =
                    Some(character.script()).filter(|script| ![Script::Common, Script::Inherited].contains(script));
                match stretches.last_mut() {
                    Some(Stretch::Letters { font, script, text })
                        if Arc::ptr_eq(font, own) && script.or(own_script) == own_script.or(*script) =>
                    {
                        text.push(character);
                        *script = script.or(own_script);
                    }
                    _ => stretches.push(Stretch::Letters { font: own, script: own_script, text: character.into() }),
                }
            }
        }
        stretches
    }

    /// The font of the pictograms, for an emoji that the project's own fonts cannot draw.
    fn pictogram_font(&self, grapheme: &str) -> Option<&Arc<Font>> {
        let is_drawn =
            |character| is_invisible(character) || self.own_faces(Emphasis::default(), character).next().is_some();
        emojis::get(grapheme).filter(|_| !grapheme.chars().all(is_drawn)).and_then(|_| LAST_RESORT.last())
    }

    /// The faces that have `character`, the best first.
    fn faces(&self, emphasis: Emphasis, character: char) -> impl Iterator<Item = &Arc<Font>> {
        let last = std::iter::once_with(|| LAST_RESORT.iter()).flatten();
        // The pictograms have digits and a space, which are only parts of theirs.
        self.own_faces(emphasis, character).chain(last.filter(move |font| !character.is_ascii() && font.has(character)))
    }

    fn own_faces(&self, emphasis: Emphasis, character: char) -> impl Iterator<Item = &Arc<Font>> {
        let with_letters = self.families.iter().filter(|family| !family.regular.is_for_emoji);
        with_letters.filter_map(move |family| family.face(emphasis, character))
    }

    fn face(&self, emphasis: Emphasis, character: char) -> Option<&Arc<Font>> {
        self.faces(emphasis, character).next()
    }

    /// For spaces, and for what no font has.
    fn blank_face(&self, emphasis: Emphasis) -> &Arc<Font> {
        self.face(emphasis, ' ').unwrap_or(&self.families[0].regular)
    }
}

/// Each character as a reader sees it.
pub(super) fn graphemes(text: &str) -> impl Iterator<Item = &str> {
    let ends = GraphemeClusterSegmenter::new().segment_str(text).skip(1);
    ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end)..end]))
}

/// Spaces, joiners, direction marks and variation selectors need no glyph of their own.
fn is_invisible(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(character, '\u{2060}'..='\u{2064}' | '\u{2800}' | '\u{2066}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
        || matches!(character, '\u{e0020}'..='\u{e007f}')
}
