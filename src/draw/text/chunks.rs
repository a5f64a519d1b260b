//! Cuts text at every place where a line may break, and shapes what lies between.
//! Widths are in font sizes.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use icu_segmenter::options::LineBreakOptions;
use icu_segmenter::{LineSegmenter, LineSegmenterBorrowed};
use unicode_bidi::{BidiInfo, Level};

use super::fonts::Fonts;
use super::rich_text::{Emphasis, Icon, RichText, Span};
use super::run::Run;

/// The width that an icon takes in a line.
pub const ICON_ROOM: f32 = 1.22;
/// An icon has no direction of its own.
const ICON_FOR_DIRECTION: char = '\u{fffc}';
/// For line breaks it is a letter, so that it stays with the word that it touches.
/// It has as many bytes as the other.
const ICON_FOR_BREAKS: &str = "\u{a74f}";
const SOFT_HYPHEN: char = '\u{ad}';

static SEGMENTER: LazyLock<LineSegmenterBorrowed> =
    LazyLock::new(|| LineSegmenter::new_lstm(LineBreakOptions::default()));

#[derive(Clone)]
pub enum Inline {
    Letters(Arc<Vec<Run>>),
    Icon(Icon),
}

/// Letters of one emphasis and direction, or an icon.
#[derive(Clone)]
pub struct Atom {
    pub inline: Inline,
    pub width: f32,
    pub level: Level,
}

/// Atoms that stay on one line.
pub struct Chunk {
    pub atoms: Vec<Atom>,
    pub width: f32,
    /// Follows it, unless the line ends here.
    pub space: Option<Atom>,
    /// Follows it if the line ends here.
    pub hyphen: Option<Atom>,
    pub ends_line: bool,
    /// The direction of its paragraph.
    pub is_right_to_left: bool,
    pub text: String,
}

struct ChunkSource<'a> {
    fonts: &'a Fonts,
    text: &'a str,
    /// Each span, with where it starts.
    spans: Vec<(usize, &'a Span)>,
    emphasis: Emphasis,
    /// `None` for plain ASCII, which always runs left to right.
    directions: Option<BidiInfo<'a>>,
}

fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn is_breaking_space(character: char) -> bool {
    character.is_whitespace() && !matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}')
}

/// `emphasis` is added to that of each span.
pub fn chunks(fonts: &Fonts, rich: &RichText, emphasis: Emphasis) -> Vec<Chunk> {
    let (mut text, mut spans) = (String::new(), Vec::new());
    for span in rich.spans() {
        spans.push((text.len(), span));
        match span {
            Span::Text(letters, _) => text.push_str(letters),
            Span::Icon(_) => text.push(ICON_FOR_DIRECTION),
        }
    }
    let directions = (!text.is_ascii()).then(|| BidiInfo::new(&text, None));
    let source = ChunkSource { fonts, text: &text, spans, emphasis, directions };
    // An amount stays with the icon that it counts.
    let splits_amount = |at: usize| {
        text[at..].starts_with(ICON_FOR_DIRECTION)
            && text[..at].strip_suffix(' ').is_some_and(|before| before.ends_with(char::is_numeric))
    };
    let breaks: Vec<usize> = SEGMENTER
        .segment_str(&text.replace(ICON_FOR_DIRECTION, ICON_FOR_BREAKS))
        .filter(|&at| !splits_amount(at))
        .collect();
    let mut chunks: Vec<Chunk> = breaks.windows(2).map(|pair| source.chunk(pair[0]..pair[1])).collect();
    // Blank lines count between lines of text, and not around them.
    chunks.retain(|chunk| !chunk.atoms.is_empty() || chunk.ends_line);
    while chunks.pop_if(|chunk| chunk.atoms.is_empty()).is_some() {}
    chunks.drain(..chunks.iter().take_while(|chunk| chunk.atoms.is_empty()).count());
    chunks
}

impl ChunkSource<'_> {
    fn level(&self, at: usize) -> Level {
        self.directions.as_ref().map_or(Level::ltr(), |directions| directions.levels[at])
    }

    fn span(&self, at: usize) -> usize {
        self.spans.partition_point(|(start, _)| *start <= at) - 1
    }

    /// These letters, in the emphasis and direction that the text has at `at`.
    fn letters(&self, letters: &str, at: usize) -> Atom {
        let own = if let Span::Text(_, emphasis) = self.spans[self.span(at)].1 { *emphasis } else { self.emphasis };
        let level = self.level(at);
        let runs = self.fonts.shape(letters, own.with(self.emphasis), level.is_rtl());
        Atom { width: runs.iter().map(|run| run.width).sum(), inline: Inline::Letters(runs), level }
    }

    fn chunk(&self, range: Range<usize>) -> Chunk {
        let whole = &self.text[range.clone()];
        let visible = whole.trim_end_matches(is_breaking_space);
        let end = range.start + visible.len();
        let mut starts: Vec<usize> = visible.char_indices().map(|(at, _)| range.start + at).collect();
        starts.dedup_by_key(|at| (self.span(*at), self.level(*at)));
        let atom = |(&start, &end): (&usize, &usize)| match self.spans[self.span(start)].1 {
            Span::Text(..) => self.letters(&self.text[start..end].replace('\t', " "), start),
            Span::Icon(icon) => Atom { inline: Inline::Icon(icon.clone()), width: ICON_ROOM, level: self.level(start) },
        };
        let atoms: Vec<Atom> = starts.iter().zip(starts.iter().skip(1).chain([&end])).map(atom).collect();
        let paragraphs = self.directions.iter().flat_map(|directions| &directions.paragraphs);
        Chunk {
            width: atoms.iter().map(|atom| atom.width).sum(),
            atoms,
            space: (end < range.end).then(|| self.letters(" ", end)),
            hyphen: whole.ends_with(SOFT_HYPHEN).then(|| self.letters("-", end - SOFT_HYPHEN.len_utf8())),
            ends_line: whole.ends_with(is_line_end),
            is_right_to_left: paragraphs
                .into_iter()
                .any(|found| found.range.contains(&range.start) && found.level.is_rtl()),
            text: visible.replace(ICON_FOR_DIRECTION, ""),
        }
    }
}
