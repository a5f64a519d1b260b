//! Wraps text and its icons into lines.

use std::ops::Range;

use unicode_bidi::BidiInfo;

use super::chunks::{Atom, Chunk, Inline, Typesetting, chunks};
use super::fonts::Fonts;
use super::rich_text::{Emphasis, Icon, RichText};
use super::run::{Glyph, Run};
use crate::draw::units::{Mm, Rect, Size};

/// Text that is too large shrinks by this factor at a time.
const SHRINK: f32 = 0.97;
/// Shrinking stops here, so that it ends even where nothing fits.
const MIN_FONT_SIZE: Mm = Mm(0.05);
/// Centered lines are evened out by narrowing their room in steps of this share.
const NARROWING: f32 = 0.02;
const NARROWING_STEPS: usize = 30;
/// A line that fills this share of its room is not worth a hyphen.
const FULL_ENOUGH: f32 = 0.92;
/// An icon stands a little right of its room's middle, clear of the word before it.
const ICON_MIDDLE: f32 = 0.56;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Align {
    /// Left, or right for text that is read from the right.
    #[default]
    Start,
    Left,
    Center,
    Right,
    /// Spaces widen until each line fills its room. A paragraph's last line stands as with `Start`.
    Justify,
}

impl Align {
    /// Returns the share of the spare width that lies to the left of a line.
    pub fn share(self, is_right_to_left: bool) -> f32 {
        match self {
            Align::Start | Align::Justify if is_right_to_left => 1.0,
            Align::Start | Align::Justify | Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        }
    }
}

/// Shaped text, which can be wrapped at any size and width.
pub struct Paragraph {
    chunks: Vec<Chunk>,
    /// The distance from one baseline to the next, in font sizes.
    pub line_height: f32,
    /// The height of capital letters, in font sizes.
    pub cap_height: f32,
}

/// A finished line. Its lengths are in font sizes, from its left end.
#[derive(Default)]
pub struct SetLine {
    /// There is one run for each stretch in one face, which keeps a PDF's text easy to select.
    pub runs: Vec<Run>,
    /// Each icon, with the x of its center.
    pub icons: Vec<(Icon, f32)>,
    pub width: f32,
    pub is_right_to_left: bool,
}

fn width_of(atom: &Option<Atom>) -> f32 {
    atom.as_ref().map_or(0.0, |atom| atom.width)
}

impl Paragraph {
    pub const LINE_HEIGHT: f32 = 1.16;

    pub fn new(fonts: &Fonts, text: &RichText, emphasis: Emphasis) -> Paragraph {
        Paragraph::typeset(fonts, text, Typesetting { emphasis, ..Typesetting::default() })
    }

    pub fn typeset(fonts: &Fonts, text: &RichText, setting: Typesetting) -> Paragraph {
        let chunks = chunks(fonts, text, setting);
        Paragraph { chunks, line_height: Paragraph::LINE_HEIGHT, cap_height: fonts.cap_height() }
    }

    /// Wraps the text to lines `room` font sizes wide, and returns the range of chunks on each line.
    fn breaks(&self, room: f32) -> Vec<Range<usize>> {
        let mut lines = Vec::new();
        // The current line starts at the chunk `first`, and is `filled` wide so far.
        let mut first = 0;
        let mut filled = 0.0;
        for (i, chunk) in self.chunks.iter().enumerate() {
            let starts_word = i > first && !self.chunks[i - 1].is_syllable;
            // On a line that is full enough, a word has to fit whole.
            let needed =
                if starts_word && filled >= room * FULL_ENOUGH { self.word_width(i) } else { chunk.closing_width() };
            if i > first && (self.chunks[i - 1].ends_line || filled + needed > room) {
                lines.push(first..i);
                first = i;
                filled = 0.0;
            }
            filled += chunk.width + width_of(&chunk.space);
        }
        lines.push(first..self.chunks.len());
        lines
    }

    /// Returns the width of the word that starts with this chunk, with all its syllables.
    fn word_width(&self, first: usize) -> f32 {
        let syllables = self.chunks[first..].iter().take_while(|chunk| chunk.is_syllable);
        let last = &self.chunks[first + syllables.clone().count()];
        syllables.map(|chunk| chunk.width).sum::<f32>() + last.closing_width()
    }

    fn hyphen_count(&self, lines: &[Range<usize>]) -> usize {
        lines.iter().filter(|line| self.chunks[line.end - 1].is_syllable).count()
    }

    pub fn height(&self, size: Mm, width: Mm) -> Mm {
        size * self.line_height * self.breaks((width + Rect::ROUNDING) / size).len() as f32
    }

    /// Returns the paragraph's width if no line were wrapped.
    pub fn width(&self, size: Mm) -> Mm {
        size * self.breaks(f32::MAX).into_iter().map(|line| self.set_line(line, 0.0).width).fold(0.0, f32::max)
    }

    /// Returns the widest stretch that no line break can split, with its width in font sizes. An empty paragraph gives
    /// an empty word.
    pub fn widest_word(&self) -> (&str, f32) {
        let words = self.chunks.iter().map(|chunk| (chunk.text.as_str(), chunk.closing_width()));
        words.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    }

    pub fn fits(&self, size: Mm, room: Size) -> bool {
        size * self.widest_word().1 <= room.width + Rect::ROUNDING
            && self.height(size, room.width) <= room.height + Rect::ROUNDING
    }

    /// Returns the largest font size, up to `size`, at which the paragraph fits in `room`.
    pub fn fitted_size(&self, mut size: Mm, room: Size) -> Mm {
        while size > MIN_FONT_SIZE && !self.fits(size, room) {
            size = size * SHRINK;
        }
        size
    }

    pub fn lines(&self, size: Mm, width: Mm, align: Align) -> Vec<SetLine> {
        let mut breaks = self.breaks((width + Rect::ROUNDING) / size);
        if align == Align::Center && breaks.len() > 1 {
            breaks = self.balanced(breaks, width / size);
        }
        let set =
            |line| if align == Align::Justify { self.justified(line, width / size) } else { self.set_line(line, 0.0) };
        breaks.into_iter().map(set).collect()
    }

    /// Evens out the lengths of centered lines, by narrowing `room` as far as that adds no line and no hyphen.
    fn balanced(&self, breaks: Vec<Range<usize>>, room: f32) -> Vec<Range<usize>> {
        let mut best = None;
        for step in 1..NARROWING_STEPS {
            let narrower = self.breaks(room * (1.0 - step as f32 * NARROWING));
            if narrower.len() != breaks.len() {
                break;
            }
            if self.hyphen_count(&narrower) <= self.hyphen_count(&breaks) {
                best = Some(narrower);
            }
        }
        best.unwrap_or(breaks)
    }

    /// Sets a line with its spaces widened to fill `room`, unless it ends a paragraph.
    fn justified(&self, range: Range<usize>, room: f32) -> SetLine {
        let natural = self.set_line(range.clone(), 0.0);
        let Some((last, others)) = self.chunks[range.clone()].split_last() else { return natural };
        let spaces = others.iter().filter(|chunk| chunk.space.is_some()).count();
        if spaces == 0 || last.ends_line || range.end == self.chunks.len() {
            return natural;
        }
        self.set_line(range, (room - natural.width).max(0.0) / spaces as f32)
    }

    /// Sets a range of chunks as one line, in visual order. `stretch` is added to each space.
    fn set_line(&self, range: Range<usize>, stretch: f32) -> SetLine {
        let is_last_line = range.end == self.chunks.len();
        let Some((last, others)) = self.chunks[range].split_last() else { return SetLine::default() };
        let mut atoms: Vec<(&Atom, f32)> = Vec::new();
        for chunk in others {
            atoms.extend(chunk.atoms.iter().map(|atom| (atom, 0.0)));
            if let Some(space) = &chunk.space {
                atoms.push((space, stretch));
            }
        }
        atoms.extend(last.atoms.iter().map(|atom| (atom, 0.0)));
        if !is_last_line && let Some(hyphen) = &last.hyphen {
            atoms.push((hyphen, 0.0));
        }
        let levels: Vec<_> = atoms.iter().map(|(atom, _)| atom.level).collect();
        let mut line = SetLine { is_right_to_left: last.is_right_to_left, ..SetLine::default() };
        for (atom, stretch) in BidiInfo::reorder_visual(&levels).into_iter().map(|i| atoms[i]) {
            match &atom.inline {
                Inline::Letters(runs) => {
                    for run in runs.iter() {
                        line.push_run(run);
                    }
                }
                Inline::Icon(icon) => {
                    line.icons.push((icon.clone(), line.width + (atom.width - atom.spacing) * ICON_MIDDLE));
                    line.width += atom.width;
                }
            }
            line.width += stretch;
        }
        line.width -= atoms.last().map_or(0.0, |(atom, _)| atom.spacing);
        line
    }
}

impl SetLine {
    fn push_run(&mut self, run: &Run) {
        let glyphs = run.glyphs.iter().map(|glyph| Glyph { x: glyph.x + self.width, ..glyph.clone() });
        match self.runs.last_mut().filter(|last| last.has_same_face(run)) {
            Some(last) => last.glyphs.extend(glyphs),
            None => self.runs.push(Run { glyphs: glyphs.collect(), font: run.font.clone(), ..*run }),
        }
        self.width += run.width;
    }
}
