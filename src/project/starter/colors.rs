//! The colors that a new project starts with.

use super::roles::MOST_KINDS;

pub const PLAIN_COLOR: &str = "#3d4b5c";
/// Dark enough for white text, and far apart also for color-blind players at the start of the list.
pub const PALETTE: [&str; MOST_KINDS] = [
    "#1f5fa8", "#b3401f", "#1e7a5a", "#6b3f9e", "#8a6100", "#b02a6b", "#3d4b5c", "#0f7585", "#5c6e14", "#7a4a2b",
    "#8c1c2c", "#2b2f77",
];
/// On a lighter color, text is black.
pub const LIGHT: f32 = 0.6;
