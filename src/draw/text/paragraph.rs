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
const TINIEST: Mm = Mm(0.05);
/// Centered lines are evened out by narrowing their room in steps of this share.
const NARROWING: f32 = 0.02;
const NARROWING_STEPS: usize = 30;
/// A line that fills this share of its room is not worth a hyphen.
const FULL_ENOUGH: f32 = 0.92;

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
    /// The share of the spare width that lies to the left.
    pub fn share(self, is_right_to_left: bool) -> f32 {
        match self {
            Align::Start | Align::Justify if is_right_to_left => 1.0,
            Align::Start | Align::Justify | Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        }
    }
}

pub struct Paragraph {
    chunks: Vec<Chunk>,
    /// From one baseline to the next, in font sizes.
    pub line_height: f32,
    /// In font sizes.
    pub cap_height: f32,
}

/// A finished line. Its lengths are in font sizes, from its left end.
#[derive(Default)]
pub struct SetLine {
    /// One for each stretch in one face, which keeps a PDF's text easy to select.
    pub runs: Vec<Run>,
    /// Each with its center.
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

    /// The chunks on each line, where lines may be `room` font sizes wide.
    fn breaks(&self, room: f32) -> Vec<Range<usize>> {
        let (mut lines, mut first, mut filled) = (Vec::new(), 0, 0.0);
        for (i, chunk) in self.chunks.iter().enumerate() {
            let starts_word = i > first && !self.chunks[i - 1].is_syllable;
            let needed =
                if starts_word && filled >= room * FULL_ENOUGH { self.word_width(i) } else { chunk.closing_width() };
            if i > first && (self.chunks[i - 1].ends_line || filled + needed > room) {
                lines.push(first..i);
                (first, filled) = (i, 0.0);
            }
            filled += chunk.width + width_of(&chunk.space);
        }
        lines.push(first..self.chunks.len());
        lines
    }

    /// The width of the word that starts with this chunk, with all its syllables.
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

    /// Its width if no line were wrapped.
    pub fn width(&self, size: Mm) -> Mm {
        size * self.breaks(f32::MAX).into_iter().map(|line| self.set_line(line, 0.0).width).fold(0.0, f32::max)
    }

    /// The widest stretch that no line break can split, with its width in font sizes.
    pub fn widest_word(&self) -> (&str, f32) {
        let words = self.chunks.iter().map(|chunk| (chunk.text.as_str(), chunk.closing_width()));
        words.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    }

    pub fn fits(&self, size: Mm, room: Size) -> bool {
        size * self.widest_word().1 <= room.width + Rect::ROUNDING
            && self.height(size, room.width) <= room.height + Rect::ROUNDING
    }

    /// The largest size, up to `size`, at which it fits in `room`.
    pub fn fitted_size(&self, mut size: Mm, room: Size) -> Mm {
        while size > TINIEST && !self.fits(size, room) {
            size = size * SHRINK;
        }
        size
    }

    pub fn lines(&self, size: Mm, width: Mm, align: Align) -> Vec<SetLine> {
        let mut breaks = self.breaks((width + Rect::ROUNDING) / size);
        if align == Align::Center && breaks.len() > 1 {
            // Centered lines look best at about equal lengths.
            let narrower = (1..NARROWING_STEPS).map(|step| self.breaks(width / size * (1.0 - step as f32 * NARROWING)));
            let as_many = narrower.take_while(|narrower| narrower.len() == breaks.len());
            let even = as_many.filter(|narrower| self.hyphen_count(narrower) <= self.hyphen_count(&breaks)).last();
            breaks = even.unwrap_or(breaks);
        }
        let set =
            |line| if align == Align::Justify { self.justified(line, width / size) } else { self.set_line(line, 0.0) };
        breaks.into_iter().map(set).collect()
    }

    fn justified(&self, range: Range<usize>, room: f32) -> SetLine {
        let natural = self.set_line(range.clone(), 0.0);
        let Some((last, others)) = self.chunks[range.clone()].split_last() else { return natural };
        let spaces = others.iter().filter(|chunk| chunk.space.is_some()).count();
        if spaces == 0 || last.ends_line || range.end == self.chunks.len() {
            return natural;
        }
        self.set_line(range, (room - natural.width).max(0.0) / spaces as f32)
    }

    /// `stretch` is added to each space.
    fn set_line(&self, range: Range<usize>, stretch: f32) -> SetLine {
        let is_last_line = range.end == self.chunks.len();
        let Some((last, others)) = self.chunks[range].split_last() else { return SetLine::default() };
        let mut atoms: Vec<(&Atom, f32)> = Vec::new();
        for chunk in others {
            atoms.extend(chunk.atoms.iter().map(|atom| (atom, 0.0)));
            atoms.extend(chunk.space.iter().map(|space| (space, stretch)));
        }
        atoms.extend(last.atoms.iter().chain(last.hyphen.iter().filter(|_| !is_last_line)).map(|atom| (atom, 0.0)));
        let levels: Vec<_> = atoms.iter().map(|(atom, _)| atom.level).collect();
        let mut line = SetLine { is_right_to_left: last.is_right_to_left, ..SetLine::default() };
        for (atom, stretch) in BidiInfo::reorder_visual(&levels).into_iter().map(|i| atoms[i]) {
            match &atom.inline {
                Inline::Letters(runs) => runs.iter().for_each(|run| line.push_run(run)),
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

/// An icon stands a little right of its room's middle, clear of the word before it.
const ICON_MIDDLE: f32 = 0.56;

impl SetLine {
    fn push_run(&mut self, run: &Run) {
        let glyphs = run.glyphs.iter().map(|glyph| Glyph { x: glyph.x + self.width, ..glyph.clone() });
        match self.runs.last_mut().filter(|last| last.has_face_of(run)) {
            Some(last) => last.glyphs.extend(glyphs),
            None => self.runs.push(Run { glyphs: glyphs.collect(), font: run.font.clone(), ..*run }),
        }
        self.width += run.width;
    }
}
