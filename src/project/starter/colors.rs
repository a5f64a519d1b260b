//! The colors that a new project starts with.

use crate::draw::art::icons::plain_words;
use crate::draw::color::Rgb;
use crate::layout::named_color;

/// These colors are dark enough for white text. The first few are far apart for color-blind players too.
pub const PALETTE: [&str; 12] = [
    "#1f5fa8", "#b3401f", "#1e7a5a", "#6b3f9e", "#8a6100", "#b02a6b", "#3d4b5c", "#0f7585", "#5c6e14", "#7a4a2b",
    "#8c1c2c", "#2b2f77",
];
/// Brighter versions of the palette's hues, for the style `bold`.
pub const BRIGHT_PALETTE: [&str; PALETTE.len()] = [
    "#1769e0", "#e8431f", "#00965e", "#7b3fe4", "#ffc21a", "#e0217d", "#26303f", "#0093ab", "#a5d610", "#ff8a1f",
    "#c2132f", "#3333b8",
];
/// The palette index for a card type with one of these pictograms, so that fire is red, for example.
pub const ICON_COLORS: [(&str, usize); 16] = [
    ("water", 0),
    ("water-wave", 0),
    ("shield", 0),
    ("fire", 1),
    ("swords", 1),
    ("tree", 2),
    ("leaf", 2),
    ("paw-prints", 2),
    ("star", 2),
    ("sparkles", 3),
    ("money", 4),
    ("coin", 4),
    ("heart", 5),
    ("skull", 6),
    ("snowflake", 7),
    ("stone", 9),
];
/// Each entry is a CSS color, followed by its names in the supported languages.
const COLOR_WORDS: [&str; 8] = [
    "firebrick red rot rojo rouge rood czerwony",
    "royalblue blue blau azul bleu blauw niebieski",
    "forestgreen green grun verde vert groen zielony",
    "gold yellow gelb amarillo jaune geel zolty",
    "#1c1c22 black schwarz negro noir zwart czarny",
    "white weiss blanco blanc wit bialy",
    "rebeccapurple purple lila violett morado violet paars fioletowy",
    "darkorange orange naranja oranje pomaranczowy",
];
/// On a brighter color, text is black.
pub const MAX_BRIGHTNESS_FOR_WHITE_TEXT: f32 = 0.6;
/// Where a color is also that of lines and text, it is darkened to this brightness.
const MAX_READABLE_BRIGHTNESS: f32 = 0.5;
/// How far a pale color is thinned with white.
const PALENESS: f32 = 0.8;

/// Parses a color in hex, or by its name in any of the supported languages.
pub fn color_named(value: &str) -> Option<Rgb> {
    let word = plain_words(value).join(" ");
    let known = COLOR_WORDS.iter().find(|words| words.split(' ').any(|known| known == word));
    named_color(known.and_then(|words| words.split(' ').next()).unwrap_or(value))
}

pub fn readable(color: Rgb) -> Rgb {
    color.no_brighter_than(MAX_READABLE_BRIGHTNESS)
}

pub fn pale(color: Rgb) -> Rgb {
    color.toward(Rgb::WHITE, PALENESS)
}

/// Returns the color for text on this background.
pub fn ink(color: Rgb) -> Rgb {
    if color.brightness() > MAX_BRIGHTNESS_FOR_WHITE_TEXT { Rgb::BLACK } else { Rgb::WHITE }
}
