//! Shapes text into glyphs.

use std::sync::Arc;

use harfrust::{Buffer, Direction, ShapeOptions, ShapePlan, ShaperFont};
use tiny_skia::{Path, Transform};

use super::emoji::Emoji;
use super::font::Font;
use super::rich_text::Emphasis;

/// A face that has no bold is thickened by this share of the font size.
const THICKENING: f32 = 0.028;
/// A face that has no italic leans this far to the right for its height.
const SLANT: f32 = 0.2;

#[derive(Clone)]
pub struct Glyph {
    pub id: u16,
    pub x: f32,
    /// Above the baseline.
    pub y: f32,
    /// What a reader gets by copying it. It is empty if the glyph before it has that text.
    /// Every line that has the word copies its glyphs, so they share this.
    pub text: Arc<str>,
    /// Drawn over it. The glyph itself is then a space, which holds the text for copying.
    pub emoji: Option<Arc<Emoji>>,
}

/// Glyphs of one face on one baseline, from left to right. Lengths are in font sizes.
#[derive(Clone)]
pub struct Run {
    pub font: Arc<Font>,
    pub glyphs: Vec<Glyph>,
    pub width: f32,
    /// Added to the width of its strokes.
    pub thickening: f32,
    /// How far it leans to the right for its height.
    pub slant: f32,
}

impl Run {
    /// Each glyph's outline, where `place` takes font sizes along the baseline.
    pub fn outlines(&self, place: Transform) -> Vec<Path> {
        let place = place.pre_concat(Transform::from_skew(-self.slant, 0.0));
        let outline = |glyph: &Glyph| {
            Option::clone(&self.font.outline(glyph.id))?.transform(place.pre_translate(glyph.x, -glyph.y))
        };
        self.glyphs.iter().filter_map(outline).collect()
    }

    pub fn has_face_of(&self, other: &Run) -> bool {
        Arc::ptr_eq(&self.font, &other.font) && (self.thickening, self.slant) == (other.thickening, other.slant)
    }
}

impl Font {
    pub(super) fn shape(self: &Arc<Self>, text: &str, emphasis: Emphasis, is_right_to_left: bool) -> Run {
        let thickening = if emphasis.bold && !self.is_bold() { THICKENING } else { 0.0 };
        let slant = if emphasis.italic && !self.is_italic { SLANT } else { 0.0 };
        let mut run = Run { font: self.clone(), glyphs: Vec::new(), width: 0.0, thickening, slant };
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.set_direction(if is_right_to_left { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer.guess_segment_properties();
        let (script, direction) = (buffer.script(), buffer.direction());
        let font = ShaperFont::new(&self.shaper);
        let plan = self.plans.get((script, direction), || ShapePlan::new(&self.shaper, direction, script, None, &[]));
        if harfrust::shape(&font, &mut buffer, ShapeOptions::new().plan(Some(&plan))).is_err() {
            return run;
        }
        let infos = buffer.glyph_infos();
        let mut starts: Vec<u32> = infos.iter().map(|info| info.cluster).collect();
        starts.sort_unstable();
        for (i, (info, position)) in infos.iter().zip(buffer.glyph_positions()).enumerate() {
            let end = starts.get(starts.partition_point(|&start| start <= info.cluster)).copied();
            let is_first = i == 0 || infos[i - 1].cluster != info.cluster;
            let cluster =
                text.get(info.cluster as usize..end.map_or(text.len(), |end| end as usize)).filter(|_| is_first);
            run.glyphs.push(Glyph {
                id: info.glyph_id as u16,
                x: run.width + position.x_offset as f32 / self.units_per_em,
                y: position.y_offset as f32 / self.units_per_em,
                text: cluster.unwrap_or_default().into(),
                emoji: None,
            });
            run.width += position.x_advance as f32 / self.units_per_em;
        }
        run
    }

    /// Its picture for one character as a reader sees it, which may be several in the text.
    pub(super) fn emoji(self: &Arc<Self>, grapheme: &str) -> Option<Arc<Emoji>> {
        let draw = || {
            let run = self.shape(grapheme, Emphasis::default(), false);
            let is_whole = run.glyphs.iter().all(|glyph| glyph.id > 0);
            is_whole.then(|| Emoji::draw(self.bytes.clone(), grapheme, run.width)).flatten().map(Arc::new)
        };
        self.has_color.then(|| Option::clone(&self.emoji.get(grapheme.into(), draw))).flatten()
    }
}
