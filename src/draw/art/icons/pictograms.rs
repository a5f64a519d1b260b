//! The line drawings of the font Noto Emoji, as SVGs with names.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::DrawSettings;
use skrifa::outline::pen::PathElement;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use tiny_skia::{Path, PathBuilder};

use super::enclosed::enclosed;
use super::icon_name;
use crate::base::memo::Memo;
use crate::draw::color::Rgb;

pub static PICTOGRAM_FONT: &[u8] = include_bytes!("NotoEmoji-Regular.ttf");
/// This font has the stars, checks and suits that the other built-in fonts lack.
pub static SYMBOL_FONT: &[u8] = include_bytes!("NotoSansSymbols2-Subset.ttf");

/// Each pair is a word that games use, and Unicode's name for the thing. Stored projects rely on each of these.
const ALIASES: [(&str, &str); 27] = [
    ("arrow", "right-arrow"),
    ("book", "open-book"),
    ("boot", "hiking-boot"),
    ("bow", "bow-and-arrow"),
    ("card", "flower-playing-cards"),
    ("check", "check-mark"),
    ("clock", "alarm-clock"),
    ("dice", "game-die"),
    ("flower", "blossom"),
    ("forest", "evergreen-tree"),
    ("gem", "gem-stone"),
    ("gold", "coin"),
    ("hand", "raised-hand"),
    ("heart", "white-heart"),
    ("hourglass", "hourglass-done"),
    ("leaf", "herb"),
    ("lightning", "high-voltage"),
    ("money", "money-bag"),
    ("moon", "crescent-moon"),
    ("potion", "test-tube"),
    ("sheep", "ewe"),
    ("stone", "rock"),
    ("sword", "dagger"),
    ("swords", "crossed-swords"),
    ("tree", "deciduous-tree"),
    ("water", "droplet"),
    ("wheat", "sheaf-of-rice"),
];
/// The clear room around a drawing, as a share of its longer side.
const MARGIN: f32 = 0.02;
/// A filled pictogram also has a border, like a sticker, which makes the bridges over its gaps look intended.
const BORDER: f32 = 0.035;

#[derive(Clone, Copy, PartialEq)]
pub struct Pictogram(GlyphId);

/// A cache of what each pictogram's lines enclose. Finding that takes longer than laying out a card, and the editor
/// needs it at each change.
static ENCLOSED: LazyLock<Memo<GlyphId, String>> = LazyLock::new(Memo::default);
static FONT: LazyLock<FontRef> = LazyLock::new(|| FontRef::new(PICTOGRAM_FONT).expect("the built-in font is whole"));
static BY_NAME: LazyLock<BTreeMap<String, Pictogram>> = LazyLock::new(|| {
    let named =
        emojis::iter().filter_map(|emoji| Some((icon_name(emoji.name()), Pictogram::of_emoji(emoji.as_str())?)));
    let mut all: BTreeMap<String, Pictogram> = named.collect();
    let aliases = ALIASES.map(|(alias, name)| (alias.to_string(), all[name]));
    all.extend(aliases);
    all
});

impl Pictogram {
    /// Finds a pictogram by its name or by its emoji.
    pub fn named(written: &str) -> Option<Pictogram> {
        let emoji = emojis::get(written.trim()).and_then(|emoji| Pictogram::of_emoji(emoji.as_str()));
        emoji.or_else(|| BY_NAME.get(&icon_name(written)).copied())
    }

    /// Returns the name of the first emoji in a text that has a pictogram.
    pub fn name_of_emoji_in(text: &str) -> Option<&'static str> {
        let mut symbols = text.chars().filter(|symbol| !symbol.is_ascii() && !symbol.is_alphanumeric());
        let first = symbols.find_map(|symbol| Pictogram::named(symbol.encode_utf8(&mut [0; 4])))?;
        BY_NAME.iter().find(|(_, pictogram)| **pictogram == first).map(|(name, _)| name.as_str())
    }

    /// Returns all the names, in alphabetical order.
    pub fn names() -> impl Iterator<Item = &'static str> {
        BY_NAME.keys().map(String::as_str)
    }

    /// Returns `None` for an emoji that is a sequence of several characters, or that the font lacks.
    fn of_emoji(emoji: &str) -> Option<Pictogram> {
        let mut characters = emoji.trim_end_matches('\u{fe0f}').chars();
        let (Some(only), None) = (characters.next(), characters.next()) else { return None };
        FONT.charmap().map(only).map(Pictogram)
    }

    /// Returns the glyph's outline twice: as a path to measure, and as the `d` of an SVG path.
    fn outline(self) -> (Path, String) {
        let mut elements = Vec::<PathElement>::new();
        let mut builder = PathBuilder::new();
        let mut lines = String::new();
        let glyph = FONT.outline_glyphs().get(self.0).expect("each mapped glyph has an outline");
        let settings = DrawSettings::unhinted(Size::unscaled(), LocationRef::default());
        glyph.draw(settings, &mut elements).expect("the built-in font is whole");
        // A font's y points up, and an SVG's down.
        for element in elements {
            match element {
                PathElement::MoveTo { x, y } => {
                    builder.move_to(x, -y);
                    lines += &format!("M{x} {}", -y);
                }
                PathElement::LineTo { x, y } => {
                    builder.line_to(x, -y);
                    lines += &format!("L{x} {}", -y);
                }
                PathElement::QuadTo { cx0, cy0, x, y } => {
                    builder.quad_to(cx0, -cy0, x, -y);
                    lines += &format!("Q{cx0} {} {x} {}", -cy0, -y);
                }
                PathElement::Close => lines.push('Z'),
                PathElement::CurveTo { .. } => unreachable!("TrueType has no cubic curves"),
            }
        }
        (builder.finish().expect("each pictogram draws something"), lines)
    }

    /// Returns an SVG whose lines are `currentColor`. What they enclose is clear unless `inside` gives a color.
    pub fn svg(self, inside: Option<Rgb>) -> String {
        let (path, lines) = self.outline();
        let bounds = path.bounds();
        let border = if inside.is_some() { BORDER } else { 0.0 };
        let side = bounds.width().max(bounds.height()) * (1.0 + 2.0 * (MARGIN + border));
        let [left, top] =
            [bounds.left() + bounds.right(), bounds.top() + bounds.bottom()].map(|sum| (sum - side) / 2.0);
        let fill = inside.map(|color| {
            let area = ENCLOSED.get(self.0, || enclosed(&path, [left, top], side));
            let width = 2.0 * BORDER * side;
            format!("<g fill='{color}' stroke='{color}' stroke-width='{width}' stroke-linejoin='round'><path d='{area}'/><path d='{lines}'/></g>")
        });
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='{left} {top} {side} {side}'>{}<path fill='currentColor' d='{lines}'/></svg>",
            fill.unwrap_or_default()
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_has_a_drawing() {
        assert!(Pictogram::names().count() > 1350);
        for name in Pictogram::names() {
            assert!(Pictogram::named(name).unwrap().svg(None).contains("d='M"), "{name}");
        }
    }
}
