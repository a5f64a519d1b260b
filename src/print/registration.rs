//! Draws the registration marks of a Silhouette cutting machine, and the numbers that its program asks for.

use super::printable::Printable;
use super::printed_sheet::small_print;
use super::sheet::machine::{MARK_INSET, MARK_THICKNESS, SHORTEST_ARM, text_strips};
use super::sheet::{Marks, SheetSetup};
use super::words::PrintWord;
use crate::base::message::message;
use crate::base::problem::Problem;
use crate::draw::color::Rgb;
use crate::draw::scene::Scene;
use crate::draw::text::RichText;
use crate::draw::units::{Mm, Point, Rect};

/// Draws the marks with arms of length `arm`, and a line of text with their measurements. `cut_file` is the number,
/// from 1, of the file that has this sheet's cuts.
pub fn registration_marks(deck: &dyn Printable, setup: &SheetSetup, arm: Mm, cut_file: usize) -> Scene {
    let mut scene = Scene::new(setup.paper);
    let [top_left, top_right, bottom_right, bottom_left] = setup.paper.rect().inset(MARK_INSET).corners();
    // Each L-shaped mark has a corner, and the signs of the directions in which its arms run.
    let mut l_marks = vec![(top_right, [-1.0, 1.0]), (bottom_left, [1.0, -1.0])];
    if setup.marks == Marks::Silhouette4 {
        l_marks.extend([(top_left, [1.0, 1.0]), (bottom_right, [-1.0, -1.0])]);
    } else {
        let square = Rect::enclosing([top_left, top_left + Point::new(SHORTEST_ARM, SHORTEST_ARM)]);
        scene.fill(square.inset(-MARK_THICKNESS / 2.0).corners(), Rgb::BLACK);
    }
    let half = MARK_THICKNESS / 2.0;
    for (corner, [across, down]) in l_marks {
        let outline = [(-half, -half), (arm, -half), (arm, half), (half, half), (half, arm), (-half, arm)];
        scene.fill(outline.map(|(x, y)| corner + Point::new(x * across, y * down)), Rgb::BLACK);
    }
    let rounded = |length: Mm| RichText::of((length.0 * 10.0).round() / 10.0);
    let values = [
        ("length", rounded(arm)),
        ("thickness", rounded(MARK_THICKNESS)),
        ("inset", rounded(MARK_INSET)),
        ("file", RichText::of(cut_file)),
    ];
    let [_, bottom_strip] = text_strips(setup);
    small_print(&mut scene, deck, &deck.words().fill(PrintWord::Machine, &values), bottom_strip);
    scene
}

/// Refuses a margin that would cut the marks off.
pub fn check_margin(setup: &SheetSetup) -> Result<(), Problem> {
    let widest = MARK_INSET - MARK_THICKNESS / 2.0;
    if setup.marks.is_for_machine() && setup.margin > widest {
        let message = message!("marks-in-margin", "a cutting machine's marks would lie in the margin");
        return Err(Problem::new(message, format!("use a margin of {widest} or less")).about(&["margin", "marks"]));
    }
    Ok(())
}
