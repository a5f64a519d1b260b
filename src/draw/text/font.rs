//! One font file: its glyphs, their outlines and their widths.

use std::sync::Arc;

use harfrust::{Buffer, Direction, Script, ShapeOptions, ShapePlan, ShaperFont};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::raw::TableProvider;
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use tiny_skia::{Path, PathBuilder, Transform};

use super::rich_text::Emphasis;
use crate::base::files::Bytes;
use crate::base::memo::Memo;
use crate::base::problem::Problem;

/// A face that has no bold is thickened by this share of the font size.
const THICKENING: f32 = 0.028;
/// A face that has no italic leans this far to the right for its height.
const SLANT: f32 = 0.2;
/// For a font that does not state the height of its capitals.
const USUAL_CAP_HEIGHT: f32 = 0.7;

#[derive(Clone, Debug)]
pub struct Glyph {
    pub id: u16,
    pub x: f32,
    /// Above the baseline.
    pub y: f32,
    /// What a reader gets by copying it.
    pub text: String,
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

pub struct Font {
    pub family: String,
    /// On the usual scale, where 400 is regular.
    pub weight: u16,
    pub is_italic: bool,
    /// In font sizes.
    pub cap_height: f32,
    bytes: Arc<Bytes>,
    shaper: harfrust::Font,
    units_per_em: f32,
    /// Bit `n` is set if the font has the character `n`; nearly all text is answered here.
    ascii: u128,
    plans: Memo<(Option<Script>, Direction), ShapePlan>,
    outlines: Memo<u16, Option<Path>>,
}

impl Font {
    pub const REGULAR: u16 = 400;
    pub const BOLD: u16 = 700;
    const LIGHTEST_BOLD: u16 = 600;

    pub fn new(bytes: Bytes) -> Result<Font, Problem> {
        let unusable = || Problem::new("this is not a font with outlines", "use a .ttf or .otf file");
        let bytes = Arc::new(bytes);
        let face = FontRef::from_index(&bytes, 0).map_err(|_| unusable())?;
        let units_per_em = face.head().ok().map(|head| f32::from(head.units_per_em())).filter(|&units| units > 0.0);
        let units_per_em = units_per_em.filter(|_| face.glyf().is_ok() || face.cff().is_ok()).ok_or_else(unusable)?;
        let charmap = face.charmap();
        let ascii = (32..127u32).filter(|&code| charmap.map(code).is_some()).fold(0, |bits, code| bits | 1 << code);
        let shared: Arc<dyn AsRef<[u8]> + Send + Sync> = bytes.clone();
        let shaper = harfrust::Font::new(shared, 0).ok_or_else(unusable)?;
        let attributes = face.attributes();
        let stated =
            face.metrics(Size::unscaled(), LocationRef::default()).cap_height.map(|height| height / units_per_em);
        Ok(Font {
            family: name(&face, StringId::TYPOGRAPHIC_FAMILY_NAME)
                .or(name(&face, StringId::FAMILY_NAME))
                .unwrap_or_default(),
            weight: attributes.weight.value() as u16,
            is_italic: attributes.style != skrifa::attribute::Style::Normal,
            cap_height: stated.filter(|height| (0.5..1.0).contains(height)).unwrap_or(USUAL_CAP_HEIGHT),
            bytes,
            shaper,
            units_per_em,
            ascii,
            plans: Memo::default(),
            outlines: Memo::default(),
        })
    }

    pub fn is_bold(&self) -> bool {
        self.weight >= Font::LIGHTEST_BOLD
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn face(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(&self.bytes, 0).ok()
    }

    pub fn has(&self, character: char) -> bool {
        if character.is_ascii() {
            return self.ascii >> character as u32 & 1 == 1;
        }
        self.face().is_some_and(|face| face.charmap().map(character).is_some())
    }

    pub fn has_truetype_outlines(&self) -> bool {
        self.face().is_some_and(|face| face.glyf().is_ok())
    }

    pub fn postscript_name(&self) -> String {
        let name = self.face().and_then(|face| name(&face, StringId::POSTSCRIPT_NAME));
        name.unwrap_or_else(|| "Font".into()).chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-').collect()
    }

    /// The ascent and the descent, which is negative.
    pub fn extent(&self) -> (f32, f32) {
        let metrics =
            self.face().map(|face| face.metrics(Size::unscaled(), LocationRef::default())).unwrap_or_default();
        (metrics.ascent / self.units_per_em, metrics.descent / self.units_per_em)
    }

    /// The widths of these glyphs, before kerning.
    pub fn advances(&self, glyphs: impl Iterator<Item = u16>) -> Vec<f32> {
        let Some(face) = self.face() else { return glyphs.map(|_| 0.0).collect() };
        let metrics = face.glyph_metrics(Size::unscaled(), LocationRef::default());
        glyphs.map(|id| metrics.advance_width(GlyphId::from(id)).unwrap_or(0.0) / self.units_per_em).collect()
    }

    /// A glyph's outline, with y pointing down. A space has none.
    pub fn outline(&self, id: u16) -> Arc<Option<Path>> {
        self.outlines.get(id, || {
            let mut pen = Pen { path: PathBuilder::new(), scale: 1.0 / self.units_per_em };
            self.face()?.outline_glyphs().get(id.into())?.draw(Size::unscaled(), &mut pen).ok()?;
            pen.path.finish()
        })
    }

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
        for (i, (info, position)) in infos.iter().zip(buffer.glyph_positions()).enumerate() {
            let end = infos.iter().map(|other| other.cluster).filter(|&cluster| cluster > info.cluster).min();
            let is_first = i == 0 || infos[i - 1].cluster != info.cluster;
            let cluster =
                text.get(info.cluster as usize..end.map_or(text.len(), |end| end as usize)).filter(|_| is_first);
            run.glyphs.push(Glyph {
                id: info.glyph_id as u16,
                x: run.width + position.x_offset as f32 / self.units_per_em,
                y: position.y_offset as f32 / self.units_per_em,
                text: cluster.unwrap_or_default().into(),
            });
            run.width += position.x_advance as f32 / self.units_per_em;
        }
        run
    }
}

fn name(face: &FontRef, id: StringId) -> Option<String> {
    face.localized_strings(id).english_or_first().map(|name| name.to_string())
}

struct Pen {
    path: PathBuilder,
    scale: f32,
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(x * self.scale, -y * self.scale);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(x * self.scale, -y * self.scale);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let s = self.scale;
        self.path.quad_to(x1 * s, -y1 * s, x * s, -y * s);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let s = self.scale;
        self.path.cubic_to(x1 * s, -y1 * s, x2 * s, -y2 * s, x * s, -y * s);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
