//! One face of a font file: its glyphs, their outlines and their widths.

use std::sync::{Arc, OnceLock};

use harfrust::{Direction, Script, ShapePlan};
use skrifa::instance::{Location, Size};
use skrifa::outline::DrawSettings;
use skrifa::outline::OutlinePen;
use skrifa::raw::TableProvider;
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};
use tiny_skia::{Path, PathBuilder};
use unicode_script::{Script as WritingSystem, UnicodeScript};

use super::emoji::Emoji;
use crate::base::files::Bytes;
use crate::base::fingerprint::fingerprint;
use crate::base::memo::Memo;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::draw::art::SvgFace;

/// The cap height of a font that states no plausible one.
const DEFAULT_CAP_HEIGHT: f32 = 0.7;
const WEIGHT_AXIS: Tag = Tag::new(b"wght");
const ITALIC_AXIS: Tag = Tag::new(b"ital");

pub struct Font {
    pub family: String,
    /// The name in a font menu, which tells a condensed or a light face from the rest of its family.
    pub menu_name: String,
    /// A normal face has width 1, and a condensed face less.
    pub width: f32,
    /// The weight on the usual scale, where 400 is regular.
    pub weight: u16,
    pub is_italic: bool,
    /// The height of capital letters, in font sizes.
    pub cap_height: f32,
    /// The font has pictures and no letters, so it is never used for plain text.
    pub is_for_emoji: bool,
    pub has_color: bool,
    /// The face's position on the axes of a variable font.
    pub variations: Vec<(Tag, f32)>,
    location: Location,
    id: OnceLock<u64>,
    pub(super) bytes: Arc<Bytes>,
    pub(super) shaper: harfrust::Font,
    pub(super) units_per_em: f32,
    /// Bit `n` is set if the font has the character `n`; nearly all text is answered here.
    ascii: u128,
    pub(super) plans: Memo<(Option<Script>, Direction), ShapePlan>,
    outlines: Memo<u16, Option<Path>>,
    pub(super) emoji: Memo<String, Option<Arc<Emoji>>>,
}

impl Font {
    pub const REGULAR: u16 = 400;
    pub const BOLD: u16 = 700;
    const MIN_BOLD_WEIGHT: u16 = 600;

    /// Reads the faces in a file, the plainest first. A variable font gives a regular and a bold, and their italics if
    /// it has that axis.
    pub fn faces(bytes: Bytes) -> Result<Vec<Arc<Font>>, Problem> {
        let problem = match bytes.starts_with(b"wOF") {
            true => Problem::new(message!("web-font", "this is a web font"), "use its .ttf or .otf file"),
            false => {
                let message = message!("not-a-font", "this is not a font, or it is damaged");
                Problem::new(message, "use a whole .ttf or .otf file")
            }
        };
        let bytes = Arc::new(bytes);
        let axes = FontRef::from_index(&bytes, 0).map_err(|_| problem.clone())?.axes();
        let on_axis = |tag: Tag, wanted: [f32; 2]| -> Vec<Option<(Tag, f32)>> {
            let Some(axis) = axes.get_by_tag(tag) else { return vec![None] };
            wanted.map(|value| Some((tag, value.min(axis.max_value()).max(axis.min_value())))).into()
        };
        let weights = on_axis(WEIGHT_AXIS, [Font::REGULAR, Font::BOLD].map(f32::from));
        let slopes = on_axis(ITALIC_AXIS, [0.0, 1.0]);
        let settings = slopes.iter().flat_map(|slope| weights.iter().map(|weight| [*weight, *slope]));
        let face = |settings: [_; 2]| Font::new(bytes.clone(), settings.into_iter().flatten().collect()).map(Arc::new);
        settings.map(face).collect::<Option<_>>().ok_or(problem)
    }

    /// Returns a hash of the face, which does not depend on its file's name.
    pub fn id(&self) -> u64 {
        *self.id.get_or_init(|| fingerprint((&self.bytes[..], self.weight, self.is_italic)))
    }

    /// Returns `None` for a font that is damaged or has nothing to draw.
    fn new(bytes: Arc<Bytes>, variations: Vec<(Tag, f32)>) -> Option<Font> {
        let face = FontRef::from_index(&bytes, 0).ok()?;
        let has_table = |tags: &[&[u8; 4]]| tags.iter().any(|tag| face.table_data(Tag::new(tag)).is_some());
        let has_outlines = has_table(&[b"glyf", b"CFF ", b"CFF2"]);
        let has_color = has_table(&[b"COLR", b"SVG ", b"CBDT", b"sbix"]);
        let units_per_em = f32::from(face.head().ok()?.units_per_em());
        if units_per_em == 0.0 || !(has_outlines || has_color) {
            return None;
        }
        let charmap = face.charmap();
        let ascii = (32..127u32).filter(|&code| charmap.map(code).is_some()).fold(0, |bits, code| bits | 1 << code);
        let shared: Arc<dyn AsRef<[u8]> + Send + Sync> = bytes.clone();
        let attributes = face.attributes();
        let location = face.axes().location(&variations);
        let setting = |tag: Tag| variations.iter().find(|(known, _)| *known == tag).map(|(_, value)| *value);
        let stated_cap_height =
            face.metrics(Size::unscaled(), &location).cap_height.map(|height| height / units_per_em);
        Some(Font {
            family: name(&face, StringId::TYPOGRAPHIC_FAMILY_NAME)
                .or(name(&face, StringId::FAMILY_NAME))
                .unwrap_or_default(),
            menu_name: name(&face, StringId::FAMILY_NAME).unwrap_or_default(),
            width: attributes.stretch.ratio(),
            weight: setting(WEIGHT_AXIS).unwrap_or(attributes.weight.value()) as u16,
            is_italic: setting(ITALIC_AXIS)
                .map_or(attributes.style != skrifa::attribute::Style::Normal, |slope| slope > 0.0),
            cap_height: stated_cap_height.filter(|height| (0.5..1.0).contains(height)).unwrap_or(DEFAULT_CAP_HEIGHT),
            is_for_emoji: has_color && (!has_outlines || charmap.map('a').is_none()),
            has_color,
            shaper: harfrust::Font::new(shared, 0)?
                .instance_builder()
                .variations(variations.iter().map(|(tag, value)| (harfrust::Tag::new(&tag.to_be_bytes()), *value)))
                .build(),
            bytes,
            variations,
            location,
            units_per_em,
            ascii,
            id: OnceLock::new(),
            plans: Memo::default(),
            outlines: Memo::default(),
            emoji: Memo::default(),
        })
    }

    pub fn is_bold(&self) -> bool {
        self.weight >= Font::MIN_BOLD_WEIGHT
    }

    pub fn for_svg(&self) -> SvgFace {
        SvgFace {
            bytes: self.bytes.clone(),
            family: self.family.clone(),
            aliases: vec![self.menu_name.clone(), self.postscript_name()],
            weight: self.weight,
            is_italic: self.is_italic,
            width: self.width,
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn face(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(&self.bytes, 0).ok()
    }

    /// Whether the face has an outline for the character.
    pub fn has(&self, character: char) -> bool {
        if character.is_ascii() && !self.has_color {
            return (self.ascii >> character as u32) & 1 == 1;
        }
        // Some glyphs are only placeholders for a picture, or are damaged, so the outline is checked where that is
        // likely.
        let may_be_blank =
            || character.is_whitespace() || (!self.has_color && character.script() != WritingSystem::Common);
        self.glyph_for(character).is_some_and(|id| may_be_blank() || self.outline(id).is_some())
    }

    pub fn glyph_for(&self, character: char) -> Option<u16> {
        self.face()?.charmap().map(character).map(|id| id.to_u32() as u16).filter(|&id| id > 0)
    }

    pub fn has_postscript_outlines(&self) -> bool {
        self.face().is_some_and(|face| face.glyf().is_err() && face.cff().is_ok())
    }

    pub fn postscript_name(&self) -> String {
        let name = self.face().and_then(|face| name(&face, StringId::POSTSCRIPT_NAME));
        name.unwrap_or_else(|| "Font".into()).chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-').collect()
    }

    /// Returns the ascent and the descent in font sizes. The descent is negative.
    pub fn extent(&self) -> (f32, f32) {
        let metrics = self.face().map(|face| face.metrics(Size::unscaled(), &self.location)).unwrap_or_default();
        (metrics.ascent / self.units_per_em, metrics.descent / self.units_per_em)
    }

    /// Returns the widths of these glyphs in font sizes, before kerning.
    pub fn advances(&self, glyphs: impl Iterator<Item = u16>) -> Vec<f32> {
        let Some(face) = self.face() else { return glyphs.map(|_| 0.0).collect() };
        let metrics = face.glyph_metrics(Size::unscaled(), &self.location);
        glyphs.map(|id| metrics.advance_width(GlyphId::from(id)).unwrap_or(0.0) / self.units_per_em).collect()
    }

    /// Returns a glyph's outline in font sizes, with y pointing down. A space has no outline.
    pub fn outline(&self, id: u16) -> Arc<Option<Path>> {
        self.outlines.get(id, || {
            let mut pen = GlyphPen { path: PathBuilder::new(), scale: 1.0 / self.units_per_em };
            self.face()?
                .outline_glyphs()
                .get(id.into())?
                .draw(DrawSettings::unhinted(Size::unscaled(), &self.location), &mut pen)
                .ok()?;
            pen.path.finish()
        })
    }
}

fn name(face: &FontRef, id: StringId) -> Option<String> {
    face.localized_strings(id).english_or_first().map(|name| name.to_string())
}

/// Collects a glyph's outline, scaled to font sizes and with y flipped to point down.
struct GlyphPen {
    path: PathBuilder,
    scale: f32,
}

impl OutlinePen for GlyphPen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(x * self.scale, -y * self.scale);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(x * self.scale, -y * self.scale);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let scale = self.scale;
        self.path.quad_to(x1 * scale, -y1 * scale, x * scale, -y * scale);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let scale = self.scale;
        self.path.cubic_to(x1 * scale, -y1 * scale, x2 * scale, -y2 * scale, x * scale, -y * scale);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
