//! Color glyphs, which are drawn as pictures. resvg reads all three kinds: layers, SVG and bitmaps.

use std::sync::Arc;

use resvg::usvg::{self, FontData, FontKey, FontResolver, Options, Resolvers, Tree};

use crate::base::files::Bytes;
use crate::base::fingerprint::fingerprint;
use crate::draw::art::{Art, no_pictures};

/// The number of the drawing's units in one font size.
const UNITS: f32 = 1000.0;
/// How far a glyph may reach above the baseline, below it, and past its sides, in font sizes.
const ABOVE: f32 = 1.1;
const BELOW: f32 = 0.4;
const BESIDE: f32 = 0.1;

/// A color glyph as a picture.
pub struct Emoji {
    pub art: Arc<Art>,
    /// The width that the emoji takes in a line, in font sizes.
    pub advance: f32,
}

struct SingleFontResolver(Arc<Bytes>);

impl FontResolver for SingleFontResolver {
    fn select_font(&self, _: &usvg::Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &usvg::Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData { data: self.0.clone(), index: 0 })
    }
}

impl Emoji {
    /// The height of an emoji's picture, in font sizes.
    pub const HEIGHT: f32 = ABOVE + BELOW;
    /// The height of the picture's center above the baseline, in font sizes.
    pub const RISE: f32 = (ABOVE - BELOW) / 2.0;

    /// Returns `None` if the font draws nothing for this text.
    pub(super) fn draw(font: Arc<Bytes>, text: &str, advance: f32) -> Option<Emoji> {
        // The font's length and first bytes identify it, since a color font is too large to hash for each emoji.
        let id = fingerprint((font.len(), &font[..font.len().min(u16::MAX.into())], text));
        let [left, top, width, height] =
            [-BESIDE, -ABOVE, advance + 2.0 * BESIDE, Emoji::HEIGHT].map(|length| length * UNITS);
        let escaped: String = text.chars().map(|character| format!("&#{};", u32::from(character))).collect();
        let svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='{left} {top} {width} {height}'>\
             <text font-size='{UNITS}'>{escaped}</text></svg>"
        );
        let tree = Tree::from_str(
            &svg,
            &Options::default(),
            &Resolvers { image_href: no_pictures(), font: &SingleFontResolver(font) },
        )
        .ok()?;
        Some(Emoji { art: Arc::new(Art::from_glyph(text, id, tree)?), advance })
    }
}
