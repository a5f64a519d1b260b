//! Art that is missing, and art and colors that will print, but not well.

use rayon::prelude::*;

use crate::base::folder::art_path;
use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::draw::art::Pictures;
use crate::draw::color::COLOR_BLINDNESS;
use crate::games::smackshapes::templates::{Game, Symbol};

/// The closest two colors of the Okabe-Ito palette, which was made to be told apart, are 16 apart.
const DISTINCT: f32 = 15.0;
/// Art needs this share of white to show a tint, and this much ink to be seen without one.
const LEAST_WHITE: f32 = 0.1;
const LEAST_INK: f32 = 0.03;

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
                    Problem::warning(message, "make one much lighter than the other, or print ink-friendly")
                        .about(&["ink-friendly"])
                        .at(&color.tint.place),
                );
            }
        }
    }
}

/// Opens every picture that the cards and the rules page may need.
pub fn art(game: &Game, pictures: &Pictures, report: &Report) {
    let shapes = game.shapes.iter().map(|shape| (shape.art.value.clone(), Some(&shape.art.place)));
    let wanted: Vec<_> = shapes.chain(Symbol::all().map(|symbol| (symbol.path(), None))).collect();
    wanted.into_par_iter().for_each(|(path, place)| {
        let path = art_path(&path).map_err(|problem| {
            Problem::new(problem.message, "give this shape a line like: art = \"art/shapes/heart.png\"")
        });
        let Some(art) =
            report.keep(path.and_then(|path| pictures.get(&path, true)).map_err(|problem| problem.at(place)))
        else {
            return;
        };
        art.warnings.iter().for_each(|warning| report.add(warning.clone()));
        let (fault, hint) = match place.and_then(|_| art.measures()) {
            Some(measures) if measures.white_share < LEAST_WHITE => {
                ("is too dark or too colorful to show a card's color", "fill an outline with white")
            }
            Some(measures) if measures.ink_share < LEAST_INK => {
                ("has too faint an outline to be seen in the ranking", "draw its outline thicker")
            }
            _ => return,
        };
        let hint = format!("{hint}, or pass a filled shape through `smackshapes sketch`");
        report.add(Problem::warning(format!("{} {fault}", art.name), hint).at(place));
    });
}
