//! The machines' icons and names.

use super::parts::Pen;
use crate::draw::color::{ACCENT, Rgb};
use crate::draw::scene::Scene;
use crate::draw::strokes::{Stroke, arc, closed};
use crate::draw::units::{Mm, Point, Rect, Size};
use crate::games::shapez::engine::step::Machine;
use crate::games::shapez::engine::{Color, Part};
use crate::games::shapez::words::PuzzleWord;

/// The machines that puzzles use, with their names and help. One stands for all three turns.
pub const SHOWN: [(Machine, PuzzleWord, PuzzleWord); 6] = [
    (Machine::Cut, PuzzleWord::CutName, PuzzleWord::CutHelp),
    (Machine::RotateCw, PuzzleWord::TurnName, PuzzleWord::TurnHelp),
    (Machine::Stack, PuzzleWord::StackName, PuzzleWord::StackHelp),
    (Machine::Swap, PuzzleWord::SwapName, PuzzleWord::SwapHelp),
    (Machine::Pin, PuzzleWord::PinName, PuzzleWord::PinHelp),
    (Machine::Crystal, PuzzleWord::CrystalName, PuzzleWord::CrystalHelp),
];

pub fn name(machine: Machine) -> PuzzleWord {
    SHOWN.iter().find(|(shown, ..)| *shown == machine).map_or(PuzzleWord::TurnName, |(_, name, _)| *name)
}

/// An icon of 10 by 10 mm. A turn shows its own direction and extent.
pub fn icon(machine: Machine, ink_friendly: bool) -> Scene {
    let mut scene = Scene::new(Size::mm(10.0, 10.0));
    let pen = Pen { width: Mm(0.5), ink_friendly };
    let (line, blue) = (pen.stroke(), Stroke { width: Mm(0.62), ..pen.stroke() }.colored(ACCENT));
    let at = Point::mm;
    match machine {
        Machine::Cut => {
            for side in [-1.0, 1.0] {
                blue.line(&mut scene, [at(5.0 + 2.6 * side, 0.6), at(5.0 - 1.3 * side, 6.6)], 25);
                line.line(&mut scene, arc(at(5.0 - 2.2 * side, 7.9), Mm(1.55), -90.0, 280.0), 26);
            }
        }
        Machine::Stack => {
            line.line(&mut scene, closed(Rect::mm(1.2, 0.6, 7.6, 2.0).corners()), 27);
            line.line(&mut scene, closed(Rect::mm(1.2, 7.5, 7.6, 2.0).corners()), 28);
            blue.arrow(&mut scene, &[at(5.0, 3.3), at(5.0, 6.7)], Mm(2.2));
        }
        Machine::Swap => {
            blue.arrow(&mut scene, &[at(1.0, 3.0), at(9.0, 3.0)], Mm(2.4));
            line.arrow(&mut scene, &[at(9.0, 7.0), at(1.0, 7.0)], Mm(2.4));
        }
        Machine::Pin => {
            pen.beside(&mut scene, Part::Pin, Rect::mm(-0.5, 2.4, 8.6, 6.8), 1.0);
            blue.arrow(&mut scene, &[at(8.2, 8.6), at(8.2, 1.6)], Mm(2.0));
        }
        Machine::Crystal => pen.beside(&mut scene, Part::Crystal(Color::Cyan), Rect::mm(-0.2, 1.5, 10.4, 7.0), 1.0),
        turn => {
            let sweep = 90.0 * f32::from(turn.quarters().unwrap_or(1));
            let center = at(5.0, 5.4);
            scene.fill([vec![center], arc(center, Mm(2.5), -90.0, sweep - 90.0)].concat(), Rgb([190; 3]));
            Stroke { width: Mm(0.35), ..line }.line(&mut scene, arc(center, Mm(2.5), -90.0, 280.0), 29);
            let lead = 25.0 * sweep.signum();
            blue.arrow(&mut scene, &arc(center, Mm(4.1), -90.0 - lead, sweep - 90.0 + lead * 0.4), Mm(2.1));
        }
    }
    scene
}
