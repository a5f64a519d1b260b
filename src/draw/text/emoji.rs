//! Color glyphs, which are drawn as pictures. resvg reads all three kinds: layers, SVG and bitmaps.

use std::sync::Arc;

use resvg::usvg::{self, FontData, FontKey, FontResolver, Options, Resolvers, Tree};

use crate::base::files::Bytes;
use crate::base::fingerprint::fingerprint;
use crate::draw::art::{Art, no_pictures};

/// The drawing's units in one font size.
const UNITS: f32 = 1000.0;
/// In font sizes: how far a glyph may reach above the baseline, below it, and past its sides.
const ABOVE: f32 = 1.1;
const BELOW: f32 = 0.4;
const BESIDE: f32 = 0.1;

/// Its lengths are in font sizes.
pub struct Emoji {
    pub art: Arc<Art>,
    /// What it takes of a line.
    pub advance: f32,
}

struct OneFont(Arc<Bytes>);

impl FontResolver for OneFont {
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
    /// The height of its picture, and of that picture's center above the baseline.
    pub const HEIGHT: f32 = ABOVE + BELOW;
    pub const RISE: f32 = (ABOVE - BELOW) / 2.0;

    /// `None` if the font draws nothing for this text.
    pub(super) fn draw(font: Arc<Bytes>, text: &str, advance: f32) -> Option<Emoji> {
        let id = fingerprint((font.len(), &font[..font.len().min(u16::MAX.into())], text));
        let [left, top, width, height] =
            [-BESIDE, -ABOVE, advance + 2.0 * BESIDE, Emoji::HEIGHT].map(|length| length * UNITS);
        let escaped: String = text.chars().map(|character| format!("&#{};", u32::from(character))).collect();
        let svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='{left} {top} {width} {height}'>\
             <text font-size='{UNITS}'>{escaped}</text></svg>"
        );
        let tree =
            Tree::from_str(&svg, &Options::default(), &Resolvers { image_href: no_pictures(), font: &OneFont(font) })
                .ok()?;
        Some(Emoji { art: Arc::new(Art::drawn(text, id, tree)?), advance })
    }
}
