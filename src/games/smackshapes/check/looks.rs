//! Warnings about art and colors that will print, but not well.

use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::draw::color::COLOR_BLINDNESS;
use crate::draw::units::{MM_PER_INCH, POKER, Size};
use crate::games::smackshapes::templates::{Artwork, Game};

/// The closest two colors of the Okabe-Ito palette, which was made to be told apart, are 16 apart.
const DISTINCT: f32 = 15.0;
/// Art may be enlarged by a third before it looks soft.
const SHARP: f32 = 0.75;

pub fn colors(game: &Game, report: &Report) {
    for (i, color) in game.colors.iter().enumerate() {
        for other in &game.colors[..i] {
            let confusing =
                COLOR_BLINDNESS.iter().filter(|vision| color.tint.value.distance(other.tint.value, vision) < DISTINCT);
            let names: Vec<&str> = confusing.map(|vision| vision.name).collect();
            if !names.is_empty() {
                let message = format!(
                    "color-blind players cannot tell {} from {} ({})",
                    color.name,
                    other.name,
                    names.join(", ")
                );
                report.add(
                    Problem::warning(message, "make one much lighter than the other, or print with --ink-friendly")
                        .at(&color.tint.place),
                );
            }
        }
    }
}

pub fn art(game: &Game, artwork: &Artwork, card: Size, dpi: u32, report: &Report) {
    let largest = game.shape_sizes.last().map_or(0.0, |size| size.0) * POKER.scale_to_fit(card);
    let needed = (largest / MM_PER_INCH * dpi as f32).ceil();
    for (shape, art) in game.shapes.iter().zip(&artwork.shapes) {
        let warn = |message: String, hint: String| report.add(Problem::warning(message, hint).at(&shape.art.place));
        if let Some(pixels) = art.resolution().filter(|&pixels| (pixels as f32) < needed * SHARP) {
            warn(
                format!("{} is too small for {dpi} dpi: the drawing is {pixels} pixels across", art.name),
                format!("draw it with {needed} pixels or more, or as an SVG"),
            );
        }
        if art.white_share() < 0.1 {
            let hint = "fill an outline with white, or pass a filled shape through `smackshapes sketch`";
            warn(format!("{} is too dark or too colorful to show a card's color", art.name), hint.into());
        } else if art.ink_share() < 0.03 {
            let hint = "draw its outline thicker, or pass a filled shape through `smackshapes sketch`";
            warn(format!("{} has too faint an outline to be seen in the ranking", art.name), hint.into());
        }
    }
}
