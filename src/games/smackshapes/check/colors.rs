//! Checks for colors that players cannot tell apart.

use crate::base::message::message;
use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::draw::color::{COLOR_BLINDNESS, FULL_VISION, Rgb, Vision};
use crate::draw::press::Press;
use crate::games::smackshapes::templates::GameDefinition;

/// The closest two colors of the Okabe-Ito palette, which was made to be told apart, are 16 apart.
const MIN_DISTANCE: f32 = 15.0;

pub fn check_colors(game: &GameDefinition, report: &Report) {
    for problem in confusions(game, &COLOR_BLINDNESS.each_ref(), &|color| color, "") {
        report.add(problem);
    }
}

/// Warns of the pairs of colors that only a press makes hard to tell apart.
pub fn press_color_warnings(game: &GameDefinition, press: &Press) -> Vec<Problem> {
    let visions: Vec<&Vision> = COLOR_BLINDNESS.iter().chain([&FULL_VISION]).collect();
    // Both lists name the same medium, so that their warnings can be compared.
    let on_screen = confusions(game, &visions, &|color| color, " in CMYK");
    let mut in_print = confusions(game, &visions, &|color| press.shift(color).0, " in CMYK");
    in_print.retain(|problem| on_screen.iter().all(|known| known.arguments != problem.arguments));
    in_print
}

/// Warns of each pair of colors that is too close in one of the `visions`, once `as_shown` has shifted them.
fn confusions(game: &GameDefinition, visions: &[&Vision], as_shown: &dyn Fn(Rgb) -> Rgb, medium: &str) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (i, color) in game.colors.iter().enumerate() {
        for other in &game.colors[..i] {
            let (a, b) = (as_shown(color.tint.value), as_shown(other.tint.value));
            let confusing = visions.iter().filter(|vision| a.distance(b, vision) < MIN_DISTANCE);
            let names = confusing.map(|vision| vision.name).collect::<Vec<_>>().join(", ");
            if !names.is_empty() {
                let who = if a.distance(b, &FULL_VISION) < MIN_DISTANCE { "players" } else { "color-blind players" };
                let message = message!(
                    "confusable-colors",
                    "{who} cannot tell {color} from {other}{medium} ({visions})",
                    who,
                    color = color.name,
                    other = other.name,
                    medium,
                    visions = names
                );
                let hint = "make one much lighter than the other, or print ink-friendly";
                problems.push(Problem::warning(message, hint).about(&["ink-friendly"]).at(&color.tint.place));
            }
        }
    }
    problems
}
