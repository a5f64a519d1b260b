//! Finds words that had to shrink too far. Layouts watch their own texts; this is for all others.

use crate::base::hints::excerpt;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::draw::scene::{Item, Scene, Text};
use crate::draw::units::POINTS_PER_MM;

pub const SMALLEST_POINTS: f32 = 5.0;

/// One warning, for the smallest such text. `name` says what the Scenes are.
pub fn too_small<'a>(name: &str, scenes: impl IntoIterator<Item = &'a Scene>) -> Option<Problem> {
    let (points, text) =
        scenes.into_iter().filter_map(|scene| smallest(&scene.items)).min_by(|a, b| a.0.total_cmp(&b.0))?;
    let words = excerpt(&text.run.glyphs.iter().map(|glyph| &*glyph.text).collect::<String>());
    let message = message!(
        "small-print",
        "`{text}` is printed at {points} points on {card}, which is hard to read",
        text = words.trim(),
        points = format!("{points:.1}"),
        card = name
    );
    (points < SMALLEST_POINTS)
        .then(|| Problem::warning(message, "shorten it in deck.toml or words.toml, or print it larger"))
}

/// With its size in points.
fn smallest(items: &[Item]) -> Option<(f32, &Text)> {
    let sizes = items.iter().filter_map(|item| match item {
        Item::Text(text) if text.is_squeezed => Some((text.size.0 * POINTS_PER_MM, text)),
        Item::Scene(placed) => smallest(&placed.scene.items).map(|(points, text)| (points * placed.scale, text)),
        Item::Group(group) => smallest(&group.items),
        _ => None,
    });
    sizes.min_by(|a, b| a.0.total_cmp(&b.0))
}
