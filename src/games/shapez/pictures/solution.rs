//! Draws the back of a puzzle card, which shows a shortest solution. Lengths are millimeters.

use super::card::{CONTENT, DIVIDER, on_card};
use super::machines::named_icon;
use super::style::PuzzleStyle;
use super::view::stacked_views;
use crate::draw::color::{ACCENT, HIGHLIGHT, Rgb};
use crate::draw::lettering::{TextStyle, label};
use crate::draw::scene::{Placed, Scene};
use crate::draw::strokes::{Stroke, arc};
use crate::draw::text::RichText;
use crate::draw::units::{Mm, Point, Rect, SAFE_INSET, Size};
use crate::games::shapez::engine::Shape;
use crate::games::shapez::engine::puzzles::{Puzzle, RULES};
use crate::games::shapez::engine::step::{Step, each_shape, is_input};
use crate::games::shapez::words::PuzzleWord;

/// The back has no frame, and keeps this much more from the edge, so that printer drift does not show.
const DRIFT: Mm = Mm(1.8);
const TITLE: TextStyle = TextStyle::new(Mm(5.0)).bold().centered().colored(ACCENT);
const TITLE_ROOM: Rect = Rect::mm(0.0, 0.0, CONTENT.width.0, 6.4);
const CODE: TextStyle = TextStyle::new(Mm(3.2)).centered();
const CODE_ROOM: Rect = Rect::mm(0.0, 6.0, CONTENT.width.0, 4.2);
const ROWS_ROOM: Rect = Rect::mm(0.0, 11.0, CONTENT.width.0, 71.4);
/// The space above and below each step.
const ROW_PADDING: Mm = Mm(0.9);
const DIVIDER_INSET: f32 = 0.5;
const DIVIDER_HAND: u32 = 32;

const SHAPE_RADIUS: Mm = Mm(4.3);
const BETWEEN_SHAPES: Mm = Mm(0.7);
const LEFTOVER_SCALE: f32 = 0.62;
const GOAL_BOX: Stroke = Stroke::firm(Mm(0.25)).colored(ACCENT);
const GOAL_CLEARANCE: Mm = Mm(0.35);
const GOAL_HAND: u32 = 14;
const ARROW: Stroke = Stroke { wobble: 0.1, ..Stroke::firm(Mm(0.35)) };
const ARROW_HEAD: Mm = Mm(1.5);
/// A step's number stands on its arrow, in a white disk.
const NUMBER: TextStyle = TextStyle::new(Mm(3.6)).bold().centered();
const NUMBER_ROOM: Size = Size::mm(4.0, 4.4);
const NUMBER_DISK: Mm = Mm(1.7);

/// How a machine is drawn between a step's inputs and outputs.
struct MachineLayout {
    size: Size,
    icon_room: Rect,
    arrow_ends: [Point; 2],
}

const ACROSS: MachineLayout = MachineLayout {
    size: Size::mm(10.4, 14.0),
    icon_room: Rect::mm(0.4, 0.0, 9.6, 9.8),
    arrow_ends: [Point::mm(0.8, 11.6), Point::mm(9.6, 11.6)],
};
const DOWN: MachineLayout = MachineLayout {
    size: Size::mm(15.0, 10.4),
    icon_room: Rect::mm(5.4, 0.3, 9.6, 9.8),
    arrow_ends: [Point::mm(2.6, 0.8), Point::mm(2.6, 9.6)],
};

pub fn puzzle_back(style: PuzzleStyle, puzzle: &Puzzle, size: Size) -> Scene {
    let mut scene = Scene::new(CONTENT);
    let title = style.words.fill(PuzzleWord::Solution, &[("number", RichText::of(puzzle.number))]);
    label(&mut scene, style.fonts, &title, TITLE_ROOM, TITLE);
    label(&mut scene, style.fonts, &RichText::of(puzzle.target), CODE_ROOM, CODE);
    // A step by itself runs down the card, where its shapes can be largest.
    let is_down = puzzle.solution.len() == 1;
    let draw = |(i, &step): (usize, &Step)| {
        let [inputs, outputs] = inputs_and_outputs(style, step, &puzzle.solution[i + 1..], Some(puzzle.target));
        let machine = draw_machine(style, step, Some(i + 1), if is_down { DOWN } else { ACROSS });
        joined(vec![inputs, machine, outputs], is_down)
    };
    let rows: Vec<Scene> = puzzle.solution.iter().enumerate().map(draw).collect();
    let total: f32 = rows.iter().map(|row| row.size.height.0).sum();
    let mut top = ROWS_ROOM.top;
    for row in rows {
        let room = Rect { top, bottom: top + ROWS_ROOM.height() * (row.size.height.0 / total), ..ROWS_ROOM };
        DIVIDER.line(
            &mut scene,
            [room.at(0.0, 0.0).shifted(DIVIDER_INSET, 0.0), room.at(1.0, 0.0).shifted(-DIVIDER_INSET, 0.0)],
            DIVIDER_HAND,
        );
        scene.fit(row, room.inset(ROW_PADDING), f32::MAX);
        top = room.bottom;
    }
    on_card(scene, size, SAFE_INSET + DRIFT)
}

/// Draws a step's inputs, machine and outputs, with the machine in the middle of a card's width.
pub fn step_row(style: PuzzleStyle, step: Step) -> Scene {
    let [inputs, outputs] = inputs_and_outputs(style, step, &[], None);
    let machine = draw_machine(style, step, None, ACROSS);
    let mut row = Scene::new(Size::new(CONTENT.width, inputs.size.height.max(machine.size.height)));
    let middle = row.size.rect().center();
    let reach = machine.size.width / 2.0 + BETWEEN_SHAPES;
    for (side, shapes) in [(-1.0, inputs), (1.0, outputs)] {
        let shift = (reach + shapes.size.width / 2.0) * side;
        row.place(Placed::new(shapes, middle.shifted(shift.0, 0.0)));
    }
    row.place(Placed::new(machine, middle));
    row
}

/// Joins Scenes side by side, or one below the other, with their middles in line.
fn joined(parts: Vec<Scene>, is_down: bool) -> Scene {
    let along = |size: Size| if is_down { size.sideways() } else { size };
    let depth = parts.iter().map(|part| along(part.size).height).fold(Mm::ZERO, Mm::max);
    let mut scene = Scene::default();
    let mut length = -BETWEEN_SHAPES;
    for part in parts {
        let extent = along(part.size).width;
        length += BETWEEN_SHAPES + extent;
        let center = along(Size::new(length - extent / 2.0, depth / 2.0));
        scene.place(Placed::new(part, Point::new(center.width, center.height)));
    }
    Scene { size: along(Size::new(length, depth)), ..scene }
}

/// Draws a step's inputs and its outputs. If there is a `target`, the last step highlights it, and an output that no
/// `later` step uses is drawn small.
fn inputs_and_outputs(style: PuzzleStyle, step: Step, later: &[Step], target: Option<Shape>) -> [Scene; 2] {
    let inputs = each_shape(step.inputs());
    let outputs = each_shape(step.run(RULES));
    let layers = inputs.clone().chain(outputs.clone()).map(Shape::layers).max().unwrap_or(1);
    let view = |shape: Shape| stacked_views(shape, SHAPE_RADIUS, layers, style.ink_friendly);
    let output = |shape: Shape| {
        let view = view(shape);
        let is_goal = later.is_empty() && Some(shape) == target;
        let scale = if is_goal || target.is_none() || is_input(later, shape) { 1.0 } else { LEFTOVER_SCALE };
        let mut tile = Scene::new(view.size * scale);
        let glow = tile.size.rect().inset(-GOAL_CLEARANCE);
        if is_goal && !style.ink_friendly {
            tile.fill(glow.corners(), HIGHLIGHT);
        }
        if is_goal {
            GOAL_BOX.boxed(&mut tile, glow, GOAL_HAND);
        }
        tile.fit(view, tile.size.rect(), scale);
        tile
    };
    // The outputs are reversed, so that a cut's west half is on the left.
    let outputs = outputs.collect::<Vec<_>>().into_iter().rev().map(output).collect();
    [joined(inputs.map(view).collect(), false), joined(outputs, false)]
}

/// Draws a machine's icon and arrow, with the step's `number` on the arrow.
fn draw_machine(style: PuzzleStyle, step: Step, number: Option<usize>, layout: MachineLayout) -> Scene {
    let MachineLayout { size, icon_room, arrow_ends } = layout;
    let mut scene = Scene::new(size);
    scene.fit(named_icon(style, step.machine), icon_room, 1.0);
    ARROW.arrow(&mut scene, &arrow_ends, ARROW_HEAD);
    if let Some(number) = number {
        // The number stands a little before the middle, clear of the arrow's head.
        let center = arrow_ends[0].toward(arrow_ends[1], 0.45);
        scene.fill(arc(center, NUMBER_DISK, 0.0, 360.0), Rgb::WHITE);
        label(&mut scene, style.fonts, &RichText::of(number), Rect::around(center, NUMBER_ROOM), NUMBER);
    }
    scene
}
