//! Adds a wider rim or a gradient to text that is already typeset.

use super::color::Rgb;
use super::gradient::Gradient;
use super::outline::Outline;
use super::scene::{Item, Line, Text};
use super::units::Rect;

fn texts(items: &[Item]) -> impl Iterator<Item = &Text> {
    items.iter().filter_map(|item| if let Item::Text(text) = item { Some(text) } else { None })
}

/// Returns rims to draw under all the texts, so that no rim covers the letters of another text. `width` is in font
/// sizes.
pub fn rims(items: &[Item], color: Rgb, width: f32) -> Vec<Item> {
    let rim = |text: &Text| {
        let width = text.size * (2.0 * width + text.run.thickening);
        Item::Line(Line { outline: text.outline(), width, color, dash: None, has_sharp_corners: false })
    };
    if width > 0.0 { texts(items).map(rim).collect() } else { Vec::new() }
}

/// Draws the texts' letters in the gradient that `spanning` gives for their bounds, and returns that gradient.
/// Returns `None` if there are no letters.
pub fn shade_letters(items: &mut Vec<Item>, spanning: impl FnOnce(Rect) -> Gradient) -> Option<Gradient> {
    let letters: Vec<Outline> = texts(items)
        .map(|text| text.outline().thickened(text.size * text.run.thickening))
        .filter(|letters| letters.path().is_some())
        .collect();
    let gradient = spanning(letters.iter().map(Outline::bounds).reduce(Rect::union)?);
    for item in items.iter_mut() {
        if let Item::Text(text) = item {
            text.is_invisible = true;
        }
    }
    items.extend(letters.into_iter().map(|outline| Item::Gradient { outline, gradient: gradient.clone() }));
    Some(gradient)
}
