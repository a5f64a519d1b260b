//! Wraps text and its inline icons into lines.

use std::sync::Arc;

use super::color::Rgb;
use super::rich_text::{Icon, RichText, Span};
use super::scene::{Item, Scene, Text};
use super::text::{Fonts, Glyph, Run};
use super::units::{Mm, Point, Rect};

// In ems.
const LINE_HEIGHT: f32 = 1.16;
const BASELINE: f32 = 0.87;
const ICON: f32 = 1.1;
const ICON_ROOM: f32 = 1.22;

#[derive(Clone, Copy)]
pub struct TextStyle {
    pub size: Mm,
    pub color: Rgb,
    pub weight: f32,
    /// Where short lines stand: 0 is left, 0.5 centered and 1 right.
    pub align: f32,
}

impl TextStyle {
    pub fn new(size: Mm) -> TextStyle {
        TextStyle { size, color: Rgb::GRAPHITE, weight: 0.0, align: 0.0 }
    }

    pub fn bold(self) -> TextStyle {
        TextStyle { weight: 0.028, ..self }
    }

    pub fn centered(self) -> TextStyle {
        TextStyle { align: 0.5, ..self }
    }

    pub fn right(self) -> TextStyle {
        TextStyle { align: 1.0, ..self }
    }

    pub fn colored(self, color: Rgb) -> TextStyle {
        TextStyle { color, ..self }
    }
}

/// Where an inline icon goes.
pub struct IconSpot {
    pub icon: Icon,
    pub center: Point,
    pub size: Mm,
}

enum Inline {
    Letters(Arc<Vec<Run>>),
    Icon(Icon),
}

/// Pieces that stay on one line.
#[derive(Default)]
struct Chunk {
    pieces: Vec<Inline>,
    width: f32,
    follows_space: bool,
    starts_line: bool,
}

pub struct Paragraph {
    words: Vec<Chunk>,
    space: Arc<Vec<Run>>,
}

/// A line's words and its width.
type TextLine<'a> = (&'a [Chunk], f32);

fn width(runs: &[Run]) -> f32 {
    runs.iter().map(|run| run.width).sum()
}

/// Chinese and Japanese have no spaces, and may break before any syllable.
fn breaks_before(character: char) -> bool {
    matches!(character, '\u{3041}'..='\u{30fa}' | '\u{3400}'..='\u{9fff}')
}

impl Paragraph {
    pub fn new(fonts: &Fonts, wording: &RichText) -> Paragraph {
        let mut words = vec![Chunk::default()];
        let add = |words: &mut Vec<Chunk>, piece: Inline, width: f32| {
            if let Some(word) = words.last_mut() {
                word.pieces.push(piece);
                word.width += width;
            }
        };
        let add_letters = |words: &mut Vec<Chunk>, letters: &str| {
            if !letters.is_empty() {
                let runs = fonts.shape(letters);
                add(words, Inline::Letters(runs.clone()), width(&runs));
            }
        };
        for span in wording.spans() {
            let text = match span {
                Span::Text(text) => text,
                Span::Icon(icon) => {
                    add(&mut words, Inline::Icon(*icon), ICON_ROOM);
                    continue;
                }
            };
            let mut start = 0;
            for (at, character) in text.char_indices() {
                let is_space = character.is_whitespace() && !matches!(character, '\u{a0}' | '\u{202f}');
                if is_space || breaks_before(character) {
                    add_letters(&mut words, &text[start..at]);
                    start = if is_space { at + character.len_utf8() } else { at };
                    let before = words.pop_if(|word| word.pieces.is_empty()).unwrap_or_default();
                    let (follows_space, starts_line) =
                        (is_space || before.follows_space, character == '\n' || before.starts_line);
                    words.push(Chunk { follows_space, starts_line, ..Chunk::default() });
                }
            }
            add_letters(&mut words, &text[start..]);
        }
        words.retain(|word| !word.pieces.is_empty());
        Paragraph { words, space: fonts.shape(" ") }
    }

    fn lines(&self, room: f32) -> Vec<TextLine<'_>> {
        let (mut lines, mut first, mut filled) = (Vec::new(), 0, 0.0);
        for (i, word) in self.words.iter().enumerate() {
            let space = if word.follows_space && i > first { width(&self.space) } else { 0.0 };
            if i > first && (word.starts_line || filled + space + word.width > room) {
                lines.push((&self.words[first..i], filled));
                (first, filled) = (i, word.width);
            } else {
                filled += space + word.width;
            }
        }
        lines.push((&self.words[first..], filled));
        lines
    }

    pub fn height(&self, size: Mm, width: Mm) -> Mm {
        size * LINE_HEIGHT * self.lines(width / size).len() as f32
    }

    /// The largest size, up to `size`, at which it fits in `room`.
    pub fn fitted_size(&self, mut size: Mm, room: Rect) -> Mm {
        let longest_word = self.words.iter().map(|word| word.width).fold(0.0, f32::max);
        while size > Mm(0.05) && (size * longest_word > room.width() || self.height(size, room.width()) > room.height())
        {
            size = size * 0.97;
        }
        size
    }

    /// Draws it in the middle of `room`'s height, shrunk if need be.
    pub fn draw(&self, scene: &mut Scene, room: Rect, lettering: TextStyle) -> Vec<IconSpot> {
        let size = self.fitted_size(lettering.size, room.inset(Mm(-0.001)));
        let mut lines = self.lines((room.width() + Mm(0.002)) / size);
        if lettering.align == 0.5 && lines.len() > 1 {
            // Centered lines look best at about equal lengths.
            let narrower = (1..30).map(|step| self.lines(room.width() / size * (1.0 - step as f32 * 0.02)));
            lines = narrower.take_while(|narrower| narrower.len() == lines.len()).last().unwrap_or(lines);
        }
        let top = room.center().y - size * LINE_HEIGHT * lines.len() as f32 / 2.0;
        let mut spots = Vec::new();
        for (i, (words, width)) in lines.into_iter().enumerate() {
            let start = Point::new(
                room.left + (room.width() - size * width) * lettering.align,
                top + size * (LINE_HEIGHT * i as f32 + BASELINE),
            );
            self.draw_line(scene, words, start, TextStyle { size, ..lettering }, &mut spots);
        }
        spots
    }

    /// One Text for each stretch in one font, which keeps a PDF's text easy to select.
    fn draw_line(
        &self,
        scene: &mut Scene,
        words: &[Chunk],
        start: Point,
        lettering: TextStyle,
        spots: &mut Vec<IconSpot>,
    ) {
        let TextStyle { size, color, weight, .. } = lettering;
        let mut texts: Vec<Text> = Vec::new();
        let mut x = 0.0;
        let space = Inline::Letters(self.space.clone());
        let pieces = words
            .iter()
            .enumerate()
            .flat_map(|(i, word)| (i > 0 && word.follows_space).then_some(&space).into_iter().chain(&word.pieces));
        for piece in pieces {
            match piece {
                Inline::Icon(icon) => {
                    let center = start + Point::new(size * (x + ICON_ROOM * 0.56), size * -0.3);
                    spots.push(IconSpot { icon: *icon, center, size: size * ICON });
                    x += ICON_ROOM;
                }
                Inline::Letters(runs) => {
                    for run in runs.iter() {
                        let glyphs = run.glyphs.iter().map(|glyph| Glyph { x: glyph.x + x, ..glyph.clone() });
                        match texts.last_mut().filter(|text| Arc::ptr_eq(&text.run.font, &run.font)) {
                            Some(text) => text.run.glyphs.extend(glyphs),
                            None => texts.push(Text {
                                run: Run { glyphs: glyphs.collect(), font: run.font.clone(), width: run.width },
                                origin: start,
                                size,
                                color,
                                weight,
                            }),
                        }
                        x += run.width;
                    }
                }
            }
        }
        scene.items.extend(texts.into_iter().map(Item::Text));
    }
}

/// Draws words that have no icons, shrunk to fit `room`.
pub fn label(scene: &mut Scene, fonts: &Fonts, wording: &RichText, room: Rect, lettering: TextStyle) {
    Paragraph::new(fonts, wording).draw(scene, room, lettering);
}
