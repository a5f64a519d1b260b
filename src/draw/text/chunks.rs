//! Cuts text at every place where a line may break, and shapes what lies between.
//! Widths are in font sizes.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use icu_segmenter::options::LineBreakOptions;
use icu_segmenter::{LineSegmenter, LineSegmenterBorrowed};
use unicode_bidi::{BidiInfo, Level};

use super::fonts::Fonts;
use super::hyphenation::Hyphenation;
use super::rich_text::{Emphasis, Icon, RichText, Span};
use super::run::Run;
use super::tracking::{has_joined_letters, tracked};

/// The width that an icon takes in a line.
pub const ICON_ROOM: f32 = 1.22;
/// This character stands in for an icon in the text, since it has no direction of its own.
const ICON_FOR_DIRECTION: char = '\u{fffc}';
/// For line breaking, this letter stands in for an icon, so that the icon stays with the word that it touches. It has
/// as many bytes as [`ICON_FOR_DIRECTION`], so offsets stay valid.
const ICON_FOR_BREAKS: &str = "\u{a74f}";
const SOFT_HYPHEN: char = '\u{ad}';

static SEGMENTER: LazyLock<LineSegmenterBorrowed> =
    LazyLock::new(|| LineSegmenter::new_lstm(LineBreakOptions::default()));

/// The choices that decide how wide words are, and where they may break.
#[derive(Clone, Copy, Default)]
pub struct Typesetting {
    /// This emphasis is added to each span's own.
    pub emphasis: Emphasis,
    /// The extra room after each letter, in font sizes.
    pub letter_spacing: f32,
    pub hyphenation: Option<Hyphenation>,
}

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
    /// The letter spacing that `width` includes at its end. It is dropped at the end of a line.
    pub spacing: f32,
    /// The embedding level in Unicode's bidirectional algorithm.
    pub level: Level,
}

/// Atoms that stay on one line.
pub struct Chunk {
    pub atoms: Vec<Atom>,
    pub width: f32,
    /// The space that follows the chunk, unless the line ends here.
    pub space: Option<Atom>,
    /// The hyphen that follows the chunk if the line ends here.
    pub hyphen: Option<Atom>,
    /// The chunk ends inside a word, where hyphenation patterns allow a break.
    pub is_syllable: bool,
    /// A forced line break follows the chunk.
    pub ends_line: bool,
    /// The direction of the chunk's paragraph.
    pub is_right_to_left: bool,
    pub text: String,
}

impl Chunk {
    /// Returns the chunk's width when it is the last of a line.
    pub fn closing_width(&self) -> f32 {
        let spacing = self.hyphen.as_ref().or(self.atoms.last()).map_or(0.0, |last| last.spacing);
        self.width + self.hyphen.as_ref().map_or(0.0, |hyphen| hyphen.width) - spacing
    }
}

struct ChunkSource<'a> {
    fonts: &'a Fonts,
    text: &'a str,
    /// Each span, with the byte offset in `text` where it starts.
    spans: Vec<(usize, &'a Span)>,
    setting: Typesetting,
    /// This is `None` for plain ASCII, which always runs left to right.
    directions: Option<BidiInfo<'a>>,
}

fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn is_breaking_space(character: char) -> bool {
    character.is_whitespace() && !matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}')
}

/// Cuts text into shaped chunks, between which a line may break.
pub fn chunks(fonts: &Fonts, rich: &RichText, setting: Typesetting) -> Vec<Chunk> {
    let mut text = String::new();
    let mut spans = Vec::new();
    for span in rich.spans() {
        spans.push((text.len(), span));
        match span {
            Span::Text(letters, _) => text.push_str(letters),
            Span::Icon(_) => text.push(ICON_FOR_DIRECTION),
        }
    }
    let directions = (!text.is_ascii()).then(|| BidiInfo::new(&text, None));
    let source = ChunkSource { fonts, text: &text, spans, setting, directions };
    // An amount stays with the icon that it counts.
    let splits_amount = |at: usize| {
        text[at..].starts_with(ICON_FOR_DIRECTION)
            && text[..at].strip_suffix(' ').is_some_and(|before| before.ends_with(char::is_numeric))
    };
    let breaks: Vec<usize> = SEGMENTER
        .segment_str(&text.replace(ICON_FOR_DIRECTION, ICON_FOR_BREAKS))
        .filter(|&at| !splits_amount(at))
        .collect();
    let mut chunks = Vec::new();
    for pair in breaks.windows(2) {
        let mut start = pair[0];
        for point in source.hyphenation_points(pair[0]..pair[1]) {
            chunks.push(source.chunk(start..pair[0] + point, true));
            start = pair[0] + point;
        }
        chunks.push(source.chunk(start..pair[1], false));
    }
    drop_empty_chunks(&mut chunks);
    chunks
}

/// Drops the chunks that show nothing, but keeps the blank lines between lines of text.
fn drop_empty_chunks(chunks: &mut Vec<Chunk>) {
    chunks.retain(|chunk| !chunk.atoms.is_empty() || chunk.ends_line);
    while chunks.last().is_some_and(|chunk| chunk.atoms.is_empty()) {
        chunks.pop();
    }
    let leading = chunks.iter().take_while(|chunk| chunk.atoms.is_empty()).count();
    chunks.drain(..leading);
}

impl ChunkSource<'_> {
    fn level(&self, at: usize) -> Level {
        self.directions.as_ref().map_or(Level::ltr(), |directions| directions.levels[at])
    }

    fn span_index(&self, at: usize) -> usize {
        self.spans.partition_point(|(start, _)| *start <= at) - 1
    }

    /// Shapes these letters in the emphasis and direction that the text has at the offset `at`.
    fn letters(&self, letters: &str, at: usize) -> Atom {
        let Typesetting { emphasis, letter_spacing, .. } = self.setting;
        let emphasis =
            if let Span::Text(_, own) = self.spans[self.span_index(at)].1 { own.with(emphasis) } else { emphasis };
        let level = self.level(at);
        let (runs, spacing) = if letter_spacing == 0.0 || has_joined_letters(letters) {
            (self.fonts.shape(letters, emphasis, level.is_rtl()), 0.0)
        } else {
            (Arc::new(tracked(self.fonts, letters, emphasis, level.is_rtl(), letter_spacing)), letter_spacing)
        };
        Atom { width: runs.iter().map(|run| run.width).sum(), inline: Inline::Letters(runs), spacing, level }
    }

    /// Returns where a word may be hyphenated, as offsets from the start of the range. A word that has soft hyphens
    /// breaks only at those.
    fn hyphenation_points(&self, range: Range<usize>) -> Vec<usize> {
        let has_soft_hyphen = || [range.start, range.end].iter().any(|&at| self.text[..at].ends_with(SOFT_HYPHEN));
        match self.setting.hyphenation {
            Some(patterns) if !has_soft_hyphen() => patterns.points(&self.text[range]),
            _ => Vec::new(),
        }
    }

    fn chunk(&self, range: Range<usize>, is_syllable: bool) -> Chunk {
        let whole = &self.text[range.clone()];
        let visible = whole.trim_end_matches(is_breaking_space);
        let end = range.start + visible.len();
        // A new atom starts wherever the span or the direction changes.
        let mut starts: Vec<usize> = visible.char_indices().map(|(at, _)| range.start + at).collect();
        starts.dedup_by_key(|at| (self.span_index(*at), self.level(*at)));
        let atom = |(&start, &end): (&usize, &usize)| match self.spans[self.span_index(start)].1 {
            Span::Text(..) => self.letters(&self.text[start..end].replace('\t', " "), start),
            Span::Icon(icon) => {
                let inline = Inline::Icon(icon.clone());
                let spacing = self.setting.letter_spacing;
                Atom { inline, width: ICON_ROOM + spacing, spacing, level: self.level(start) }
            }
        };
        let atoms: Vec<Atom> = starts.iter().zip(starts.iter().skip(1).chain([&end])).map(atom).collect();
        let mut paragraphs = self.directions.iter().flat_map(|directions| &directions.paragraphs);
        let is_right_to_left =
            paragraphs.any(|paragraph| paragraph.range.contains(&range.start) && paragraph.level.is_rtl());
        Chunk {
            width: atoms.iter().map(|atom| atom.width).sum(),
            atoms,
            space: (end < range.end).then(|| self.letters(" ", end)),
            hyphen: (is_syllable || whole.ends_with(SOFT_HYPHEN)).then(|| self.letters("-", end - 1)),
            is_syllable,
            ends_line: whole.ends_with(is_line_end),
            is_right_to_left,
            text: visible.replace(ICON_FOR_DIRECTION, ""),
        }
    }
}
