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
    /// The height above the baseline.
    pub y: f32,
    /// The text that a reader gets by copying the glyph. It is empty if the glyph before has that text. The text is
    /// shared, because every line that has the word clones its glyphs.
    pub text: Arc<str>,
    /// A picture to draw in the glyph's place. The glyph itself is then a space, which holds the text for copying.
    pub emoji: Option<Arc<Emoji>>,
}

/// Glyphs of one face on one baseline, from left to right. Lengths are in font sizes.
#[derive(Clone)]
pub struct Run {
    pub font: Arc<Font>,
    pub glyphs: Vec<Glyph>,
    pub width: f32,
    /// The width that is added to the strokes, to imitate bold.
    pub thickening: f32,
    /// How far the glyphs lean to the right for their height, to imitate italic.
    pub slant: f32,
}

impl Run {
    /// Returns each glyph's outline, transformed by `place` from font sizes along the baseline.
    pub fn outlines(&self, place: Transform) -> Vec<Path> {
        let place = place.pre_concat(Transform::from_skew(-self.slant, 0.0));
        let outline = |glyph: &Glyph| {
            Option::clone(&self.font.outline(glyph.id))?.transform(place.pre_translate(glyph.x, -glyph.y))
        };
        self.glyphs.iter().filter_map(outline).collect()
    }

    pub fn has_same_face(&self, other: &Run) -> bool {
        Arc::ptr_eq(&self.font, &other.font) && (self.thickening, self.slant) == (other.thickening, other.slant)
    }
}

impl Font {
    /// Shapes text in this face, and imitates an emphasis that the face lacks. The run is empty if shaping fails.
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
        // A cluster is the text that some glyphs stand for. It ends where the next starts, and its first glyph holds
        // it.
        let mut starts: Vec<u32> = infos.iter().map(|info| info.cluster).collect();
        starts.sort_unstable();
        for (i, (info, position)) in infos.iter().zip(buffer.glyph_positions()).enumerate() {
            let next_start = starts.get(starts.partition_point(|&start| start <= info.cluster));
            let end = next_start.map_or(text.len(), |&start| start as usize);
            let is_first = i == 0 || infos[i - 1].cluster != info.cluster;
            let cluster = if is_first { text.get(info.cluster as usize..end) } else { None };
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

    /// Returns this font's color picture for one grapheme, if it has one.
    pub(super) fn emoji(self: &Arc<Self>, grapheme: &str) -> Option<Arc<Emoji>> {
        if !self.has_color {
            return None;
        }
        let draw = || {
            let run = self.shape(grapheme, Emphasis::default(), false);
            // Glyph 0 stands for a character that the font lacks.
            if run.glyphs.iter().any(|glyph| glyph.id == 0) {
                return None;
            }
            Emoji::draw(self.bytes.clone(), grapheme, run.width).map(Arc::new)
        };
        Option::clone(&self.emoji.get(grapheme.into(), draw))
    }
}
