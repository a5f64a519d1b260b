//! The fonts for an SVG's text: the project's and the built-in one, never the computer's.

use std::sync::{Arc, Mutex, OnceLock};

use indexmap::IndexSet;
use resvg::usvg::{self, FontData, FontFamily, FontKey, FontResolver, FontStretch, FontStyle};
use skrifa::{FontRef, MetadataProvider};

use crate::base::files::Bytes;
use crate::base::fingerprint::fingerprint;
use crate::base::folder::Folder;
use crate::base::hints::excerpt;
use crate::base::input::folded;
use crate::base::limits;
use crate::base::lock::lock;
use crate::base::message::message;
use crate::base::problem::Problem;

/// The last resort of every SVG, and of every project from format 2 on.
pub const BUILT_IN_FONT: &str = "art/fonts/Andika-Regular.ttf";
const BUILT_IN_FAMILY: &str = "Andika";
const REGULAR: u16 = 400;
const MIN_BOLD_WEIGHT: u16 = 600;
/// Only this many bytes of a font are hashed, since it starts with the checksums of all its tables.
const HASHED_BYTES: usize = 4096;
const OR_PATHS: &str = "or convert the text to paths";

#[derive(Clone)]
pub struct SvgFace {
    pub bytes: Arc<Bytes>,
    pub family: String,
    /// Other names that drawing programs write for it, such as its PostScript name.
    pub aliases: Vec<String>,
    pub weight: u16,
    pub is_italic: bool,
    /// A normal face has width 1, and a condensed face less.
    pub width: f32,
}

impl SvgFace {
    fn built_in() -> Option<&'static SvgFace> {
        static FACE: OnceLock<Option<SvgFace>> = OnceLock::new();
        let open = || {
            let bytes = Arc::new(Folder::built_in().bytes(BUILT_IN_FONT, limits::ART_FILE_MB).ok()?);
            let family = BUILT_IN_FAMILY.into();
            Some(SvgFace { bytes, family, aliases: Vec::new(), weight: REGULAR, is_italic: false, width: 1.0 })
        };
        FACE.get_or_init(open).as_ref()
    }

    fn has(&self, character: char) -> bool {
        FontRef::from_index(&self.bytes, 0).is_ok_and(|font| font.charmap().map(character).is_some())
    }

    /// Returns how far this face is from the wanted one. As in CSS, the width counts most and the weight least.
    fn distance(&self, wanted: &usvg::Font) -> (u32, bool, u16) {
        let width = match wanted.stretch() {
            FontStretch::UltraCondensed => 0.5,
            FontStretch::ExtraCondensed => 0.625,
            FontStretch::Condensed => 0.75,
            FontStretch::SemiCondensed => 0.875,
            FontStretch::Normal => 1.0,
            FontStretch::SemiExpanded => 1.125,
            FontStretch::Expanded => 1.25,
            FontStretch::ExtraExpanded => 1.5,
            FontStretch::UltraExpanded => 2.0,
        };
        let percent = ((self.width - width).abs() * 100.0) as u32;
        (percent, self.is_italic != (wanted.style() != FontStyle::Normal), self.weight.abs_diff(wanted.weight()))
    }
}

/// The faces that an SVG's text may use. The default has only the built-in font.
#[derive(Clone, Default)]
pub struct SvgFonts(Arc<[SvgFace]>);

impl SvgFonts {
    /// The first family stands in for any that is missing.
    pub fn new(faces: impl IntoIterator<Item = SvgFace>) -> SvgFonts {
        SvgFonts(faces.into_iter().collect())
    }

    /// Returns a hash that changes with any of the fonts.
    pub(super) fn id(&self) -> u64 {
        let faces = self.0.iter().map(|face| (face.bytes.len(), &face.bytes[..face.bytes.len().min(HASHED_BYTES)]));
        fingerprint(faces.collect::<Vec<_>>())
    }

    fn faces(&self) -> impl Iterator<Item = (FontKey, &SvgFace)> {
        // The built-in font is opened only if a search gets that far.
        let built_in = std::iter::once_with(|| -> Option<&SvgFace> { SvgFace::built_in() }).flatten();
        (0..).map(FontKey).zip(self.0.iter().chain(built_in))
    }

    fn nearest(&self, wanted: &usvg::Font, fits: impl Fn(FontKey, &SvgFace) -> bool) -> Option<(FontKey, &SvgFace)> {
        self.faces().filter(|(key, face)| fits(*key, face)).min_by_key(|(_, face)| face.distance(wanted))
    }
}

/// Chooses the fonts of one drawing, and notes what it could not find.
pub struct FontChooser<'a> {
    fonts: &'a SvgFonts,
    warnings: Mutex<Vec<Problem>>,
    missing_characters: Mutex<IndexSet<char>>,
}

impl FontChooser<'_> {
    pub fn new(fonts: &SvgFonts) -> FontChooser<'_> {
        FontChooser { fonts, warnings: Mutex::default(), missing_characters: Mutex::default() }
    }

    pub fn warnings(&self) -> Vec<Problem> {
        let letters = excerpt(&lock(&self.missing_characters).iter().collect::<String>());
        let mut warnings = lock(&self.warnings).clone();
        if !letters.is_empty() {
            let message = message!("svg-missing-letters", "no font has `{letters}` for the text in this SVG", letters);
            warnings.push(Problem::warning(message, format!("put a font that has it in art/fonts, {OR_PATHS}")));
        }
        warnings
    }
}

impl FontResolver for FontChooser<'_> {
    fn select_font(&self, wanted: &usvg::Font) -> Option<FontKey> {
        let names = wanted.families().iter().filter_map(|family| match family {
            FontFamily::Named(name) if !name.is_empty() => Some(name),
            _ => None,
        });
        let named = names.clone().find_map(|name| {
            let is_name = |known: &String| folded(known) == folded(name);
            self.fonts.nearest(wanted, |_, face| is_name(&face.family) || face.aliases.iter().any(is_name))
        });
        let (_, first) = self.fonts.faces().next()?;
        let (key, face) = named.or_else(|| self.fonts.nearest(wanted, |_, face| face.family == first.family))?;
        let lacks_bold = wanted.weight() >= MIN_BOLD_WEIGHT && face.weight < MIN_BOLD_WEIGHT;
        let lacks_italic = wanted.style() != FontStyle::Normal && !face.is_italic;
        let missing_name = if named.is_none() { names.clone().next() } else { None };
        let message = match missing_name {
            Some(name) => message!(
                "svg-font-missing",
                "the project has no font `{name}`, so this SVG's text is set in {used}",
                name = excerpt(name),
                used = face.family
            ),
            None if lacks_bold || lacks_italic => message!(
                "svg-style-missing",
                "the project has no {style} of {family}, so this SVG's text is set without it",
                style = if lacks_bold { "bold" } else { "italic" },
                family = face.family
            ),
            None => return Some(key),
        };
        let hint = format!("put its .ttf or .otf file in art/fonts, {OR_PATHS}");
        lock(&self.warnings).push(Problem::warning(message, hint));
        Some(key)
    }

    fn select_fallback(&self, character: char, wanted: &usvg::Font, used: &[FontKey]) -> Option<FontKey> {
        let Some((_, first)) = self.fonts.faces().find(|(_, face)| face.has(character)) else {
            if !character.is_whitespace() {
                lock(&self.missing_characters).insert(character);
            }
            return None;
        };
        let fits = |key, face: &SvgFace| !used.contains(&key) && face.family == first.family && face.has(character);
        self.fonts.nearest(wanted, fits).map(|(key, _)| key)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let (_, face) = self.fonts.faces().find(|(known, _)| *known == key)?;
        Some(FontData { data: face.bytes.clone(), index: 0 })
    }
}
