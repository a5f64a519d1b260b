//! The machines' icons and names.

use super::parts::Pen;
use super::style::PuzzleStyle;
use crate::draw::color::{ACCENT, Rgb};
use crate::draw::lettering::{TextStyle, label};
use crate::draw::scene::Scene;
use crate::draw::strokes::{Stroke, arc, closed};
use crate::draw::units::{Mm, Point, Rect, Size};
use crate::games::shapez::engine::step::Machine;
use crate::games::shapez::engine::{Color, Form, Part};
use crate::games::shapez::words::PuzzleWord;

/// The machines that puzzles use, with their names and help. `RotateCw` stands for all three turns.
pub const PUZZLE_MACHINES: [(Machine, PuzzleWord, PuzzleWord); 6] = [
    (Machine::Cut, PuzzleWord::CutName, PuzzleWord::CutHelp),
    (Machine::RotateCw, PuzzleWord::TurnName, PuzzleWord::TurnHelp),
    (Machine::Stack, PuzzleWord::StackName, PuzzleWord::StackHelp),
    (Machine::Swap, PuzzleWord::SwapName, PuzzleWord::SwapHelp),
    (Machine::Pin, PuzzleWord::PinName, PuzzleWord::PinHelp),
    (Machine::Crystal, PuzzleWord::CrystalName, PuzzleWord::CrystalHelp),
];

// An icon is drawn in a square of 10 mm, and these places are in it.
const ICON: Size = Size::mm(10.0, 10.0);
const LINE_WIDTH: Mm = Mm(0.5);
const BLUE_WIDTH: Mm = Mm(0.62);
/// Each blade's ends, and the center of its ring.
const SCISSORS: [[Point; 3]; 2] = [
    [Point::mm(2.4, 0.6), Point::mm(6.3, 6.6), Point::mm(7.2, 7.9)],
    [Point::mm(7.6, 0.6), Point::mm(3.7, 6.6), Point::mm(2.8, 7.9)],
];
const SCISSOR_RING: Mm = Mm(1.55);
const STACK_PLATES: [Rect; 2] = [Rect::mm(1.2, 0.6, 7.6, 2.0), Rect::mm(1.2, 7.5, 7.6, 2.0)];
const ROLLER: Rect = Rect::mm(0.0, 0.8, 9.0, 3.8);
const ROLLER_HANDLE: [Point; 5] =
    [Point::mm(8.4, 2.7), Point::mm(9.6, 2.7), Point::mm(9.6, 6.0), Point::mm(4.8, 6.0), Point::mm(4.8, 9.8)];
const PIN_CELL: Rect = Rect::mm(-0.5, 2.4, 8.6, 6.8);
const CRYSTAL_CELL: Rect = Rect::mm(-0.2, 1.5, 10.4, 7.0);

/// An arrow's ends, and the length of its head.
type Arrow = ([Point; 2], Mm);
const STACK_ARROW: Arrow = ([Point::mm(5.0, 3.3), Point::mm(5.0, 6.7)], Mm(2.2));
const SWAP_ARROWS: [Arrow; 2] =
    [([Point::mm(1.0, 3.0), Point::mm(9.0, 3.0)], Mm(2.4)), ([Point::mm(9.0, 7.0), Point::mm(1.0, 7.0)], Mm(2.4))];
const PIN_ARROW: Arrow = ([Point::mm(8.2, 8.6), Point::mm(8.2, 1.6)], Mm(2.0));

const DIAL_CENTER: Point = Point::mm(5.0, 5.4);
const DIAL_RADIUS: Mm = Mm(2.5);
const DIAL_WIDTH: Mm = Mm(0.35);
const DIAL_SWEPT: Rgb = Rgb([190; 3]);
const TURN_RADIUS: Mm = Mm(4.1);
const TURN_HEAD: Mm = Mm(2.1);
/// In degrees: how far a turn's arrow starts before the top, and runs past its end.
const TURN_RUN_UP: f32 = 25.0;
const TURN_OVERSHOOT: f32 = 10.0;
/// The angle of a circle's top, in degrees.
const TOP: f32 = -90.0;
/// In degrees. Like a hand-drawn circle, a ring ends a little past where it began.
const RING_END: f32 = 280.0;

const BLADE_HAND: u32 = 25;
const RING_HAND: u32 = 26;
const PLATE_HANDS: [u32; 2] = [27, 28];
const DIAL_HAND: u32 = 29;

const PICTURE_ROOM: Rect = Rect::mm(0.0, 0.0, 10.0, 7.4);
const NAME_ROOM: Rect = Rect::mm(0.0, 7.4, 10.0, 3.8);
const NAME: TextStyle = TextStyle::new(Mm(3.2)).centered();

/// Draws a machine's icon over its name.
pub fn named_icon(style: PuzzleStyle, machine: Machine) -> Scene {
    let name =
        PUZZLE_MACHINES.iter().find(|(shown, ..)| *shown == machine).map_or(PuzzleWord::TurnName, |(_, name, _)| *name);
    let mut scene = Scene::new(PICTURE_ROOM.union(NAME_ROOM).size());
    scene.fit(icon(machine, Color::Cyan, style.ink_friendly), PICTURE_ROOM, 1.0);
    label(&mut scene, style.fonts, &style.words.get(name), NAME_ROOM, NAME);
    scene
}

/// Draws a machine's icon. A turn shows its direction and extent, and paint and crystal show `color`.
pub fn icon(machine: Machine, color: Color, ink_friendly: bool) -> Scene {
    let mut scene = Scene::new(ICON);
    let pen = Pen { width: LINE_WIDTH, ink_friendly };
    let line = pen.stroke();
    let blue = Stroke { width: BLUE_WIDTH, ..pen.stroke() }.colored(ACCENT);
    let arrow = |scene: &mut Scene, stroke: Stroke, (ends, head): Arrow| stroke.arrow(scene, &ends, head);
    match machine {
        Machine::Cut | Machine::DestroyHalf => {
            for [tip, heel, ring] in SCISSORS {
                blue.line(&mut scene, [tip, heel], BLADE_HAND);
                line.line(&mut scene, arc(ring, SCISSOR_RING, TOP, RING_END), RING_HAND);
            }
        }
        Machine::Stack => {
            for (plate, hand) in STACK_PLATES.into_iter().zip(PLATE_HANDS) {
                line.line(&mut scene, closed(plate.corners()), hand);
            }
            arrow(&mut scene, blue, STACK_ARROW);
        }
        Machine::Swap => {
            arrow(&mut scene, blue, SWAP_ARROWS[0]);
            arrow(&mut scene, line, SWAP_ARROWS[1]);
        }
        Machine::Paint => {
            pen.draw_side(&mut scene, Part::Solid(Form::Square, color), ROLLER, 1.0);
            line.line(&mut scene, ROLLER_HANDLE, BLADE_HAND);
        }
        Machine::Pin | Machine::PinQuadrant => {
            pen.draw_side(&mut scene, Part::Pin, PIN_CELL, 1.0);
            arrow(&mut scene, blue, PIN_ARROW);
        }
        Machine::Crystal => pen.draw_side(&mut scene, Part::Crystal(color), CRYSTAL_CELL, 1.0),
        turn => {
            let sweep = 90.0 * f32::from(turn.quarter_turns().unwrap_or(1));
            scene.fill([vec![DIAL_CENTER], arc(DIAL_CENTER, DIAL_RADIUS, TOP, TOP + sweep)].concat(), DIAL_SWEPT);
            Stroke { width: DIAL_WIDTH, ..line }.line(
                &mut scene,
                arc(DIAL_CENTER, DIAL_RADIUS, TOP, RING_END),
                DIAL_HAND,
            );
            let from = TOP - TURN_RUN_UP * sweep.signum();
            let to = TOP + sweep + TURN_OVERSHOOT * sweep.signum();
            blue.arrow(&mut scene, &arc(DIAL_CENTER, TURN_RADIUS, from, to), TURN_HEAD);
        }
    }
    scene
}
