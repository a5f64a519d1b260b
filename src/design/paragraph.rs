//! Wraps text and its inline icons into lines.

use std::sync::Arc;

use crate::color::Rgb;
use crate::project::{Icon, Span, Wording};
use crate::scene::{Item, Scene, Text};
use crate::text::{Fonts, Glyph, Run};
use crate::units::{Mm, Point, Rect};

// In ems.
const LINE_HEIGHT: f32 = 1.16;
const BASELINE: f32 = 0.87;
const ICON: f32 = 1.1;
const ICON_ROOM: f32 = 1.22;

#[derive(Clone, Copy)]
pub struct Lettering {
    pub size: Mm,
    pub color: Rgb,
    pub weight: f32,
    /// Where short lines stand: 0 is left, 0.5 centered and 1 right.
    pub align: f32,
}

impl Lettering {
    pub fn new(size: Mm) -> Lettering {
        Lettering { size, color: Rgb::GRAPHITE, weight: 0.0, align: 0.0 }
    }

    pub fn bold(self) -> Lettering {
        Lettering { weight: 0.028, ..self }
    }

    pub fn centered(self) -> Lettering {
        Lettering { align: 0.5, ..self }
    }

    pub fn right(self) -> Lettering {
        Lettering { align: 1.0, ..self }
    }

    pub fn colored(self, color: Rgb) -> Lettering {
        Lettering { color, ..self }
    }
}

/// Where an inline icon goes.
pub struct IconSpot {
    pub icon: Icon,
    pub center: Point,
    pub size: Mm,
}

enum Piece {
    Letters(Arc<Vec<Run>>),
    Icon(Icon),
}

/// Pieces that stay on one line.
#[derive(Default)]
struct Word {
    pieces: Vec<Piece>,
    width: f32,
    follows_space: bool,
    starts_line: bool,
}

pub struct Paragraph {
    words: Vec<Word>,
    space: Arc<Vec<Run>>,
}

/// A line's words and its width.
type Line<'a> = (&'a [Word], f32);

fn width(runs: &[Run]) -> f32 {
    runs.iter().map(|run| run.width).sum()
}

/// Chinese and Japanese have no spaces, and may break before any syllable.
fn breaks_before(character: char) -> bool {
    matches!(character, '\u{3041}'..='\u{30fa}' | '\u{3400}'..='\u{9fff}')
}

impl Paragraph {
    pub fn new(fonts: &Fonts, wording: &Wording) -> Paragraph {
        let mut words = vec![Word::default()];
        let add = |words: &mut Vec<Word>, piece: Piece, width: f32| {
            if let Some(word) = words.last_mut() {
                word.pieces.push(piece);
                word.width += width;
            }
        };
        let add_letters = |words: &mut Vec<Word>, letters: &str| {
            if !letters.is_empty() {
                let runs = fonts.shape(letters);
                add(words, Piece::Letters(runs.clone()), width(&runs));
            }
        };
        for span in wording.spans() {
            let text = match span {
                Span::Text(text) => text,
                Span::Icon(icon) => {
                    add(&mut words, Piece::Icon(*icon), ICON_ROOM);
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
                    words.push(Word { follows_space, starts_line, ..Word::default() });
                }
            }
            add_letters(&mut words, &text[start..]);
        }
        words.retain(|word| !word.pieces.is_empty());
        Paragraph { words, space: fonts.shape(" ") }
    }

    fn lines(&self, room: f32) -> Vec<Line<'_>> {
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
    pub fn draw(&self, scene: &mut Scene, room: Rect, lettering: Lettering) -> Vec<IconSpot> {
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
            self.draw_line(scene, words, start, Lettering { size, ..lettering }, &mut spots);
        }
        spots
    }

    /// One Text for each stretch in one font, which keeps a PDF's text easy to select.
    fn draw_line(
        &self,
        scene: &mut Scene,
        words: &[Word],
        start: Point,
        lettering: Lettering,
        spots: &mut Vec<IconSpot>,
    ) {
        let Lettering { size, color, weight, .. } = lettering;
        let mut texts: Vec<Text> = Vec::new();
        let mut x = 0.0;
        let space = Piece::Letters(self.space.clone());
        let pieces = words
            .iter()
            .enumerate()
            .flat_map(|(i, word)| (i > 0 && word.follows_space).then_some(&space).into_iter().chain(&word.pieces));
        for piece in pieces {
            match piece {
                Piece::Icon(icon) => {
                    let center = start + Point::new(size * (x + ICON_ROOM * 0.56), size * -0.3);
                    spots.push(IconSpot { icon: *icon, center, size: size * ICON });
                    x += ICON_ROOM;
                }
                Piece::Letters(runs) => {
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
pub fn label(scene: &mut Scene, fonts: &Fonts, wording: &Wording, room: Rect, lettering: Lettering) {
    Paragraph::new(fonts, wording).draw(scene, room, lettering);
}
