//! Finds text that had to shrink too far. Layouts check their own text, so this module checks all other text.

use crate::base::hints::excerpt;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::draw::scene::{Item, Scene, Text};
use crate::draw::units::POINTS_PER_MM;

pub const MIN_LEGIBLE_POINTS: f32 = 5.0;

/// Returns a warning about the smallest shrunken text, if that is hard to read. `name` says what the Scenes are.
pub fn small_text_warning<'a>(name: &str, scenes: impl IntoIterator<Item = &'a Scene>) -> Option<Problem> {
    let (points, text) = scenes
        .into_iter()
        .filter_map(|scene| smallest_shrunken_text(&scene.items))
        .min_by(|a, b| a.0.total_cmp(&b.0))?;
    let words = excerpt(&text.run.glyphs.iter().map(|glyph| &*glyph.text).collect::<String>());
    let message = message!(
        "small-print",
        "`{text}` is printed at {points} points on {card}, which is hard to read",
        text = words.trim(),
        points = format!("{points:.1}"),
        card = name
    );
    (points < MIN_LEGIBLE_POINTS)
        .then(|| Problem::warning(message, "shorten it in deck.toml or words.toml, or print it larger"))
}

/// Returns the smallest text that was shrunk to fit, with its size in points.
fn smallest_shrunken_text(items: &[Item]) -> Option<(f32, &Text)> {
    let sizes = items.iter().filter_map(|item| match item {
        Item::Text(text) if text.is_squeezed => Some((text.size.0 * POINTS_PER_MM, text)),
        Item::Scene(placed) => {
            smallest_shrunken_text(&placed.scene.items).map(|(points, text)| (points * placed.scale, text))
        }
        Item::Group(group) => smallest_shrunken_text(&group.items),
        _ => None,
    });
    sizes.min_by(|a, b| a.0.total_cmp(&b.0))
}
