//! The back of a puzzle card: a shortest solution. Lengths are millimeters.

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
use crate::games::shapez::engine::step::{Step, each, is_input};
use crate::games::shapez::words::PuzzleWord;

/// The back has no frame, and keeps this much more from the edge, so that printer drift does not show.
const DRIFT: Mm = Mm(1.8);
const TITLE: TextStyle = TextStyle::new(Mm(5.0)).bold().centered().colored(ACCENT);
const TITLE_ROOM: Rect = Rect::mm(0.0, 0.0, CONTENT.width.0, 6.4);
const ROWS_ROOM: Rect = Rect::mm(0.0, 6.8, CONTENT.width.0, 75.6);
/// Each row has this much room around it, and up to this much more where the card has it.
const ROW_PADDING: f32 = 1.6;
const MOST_SPARE: f32 = 6.0;
/// The share of what is still left that lies above the first row.
const SPARE_ABOVE: f32 = 0.12;
const DIVIDER_INSET: f32 = 0.5;
const DIVIDER_HAND: u32 = 32;

const MIDDLE: f32 = CONTENT.width.0 / 2.0;
const SHAPE_RADIUS: Mm = Mm(4.3);
/// From the middle to the nearest shape's center, and on to the next.
const FIRST_SHAPE: f32 = 11.6;
const SHAPE_PITCH: f32 = 11.3;
const LEFTOVER_SCALE: f32 = 0.62;
const GOAL_BOX: Stroke = Stroke::firm(Mm(0.25)).colored(ACCENT);
const GOAL_CLEARANCE: Mm = Mm(0.35);
const GOAL_HAND: u32 = 14;
const MACHINE_ROOM: Rect = Rect::mm(23.7, 0.0, 9.6, 9.8);
const ARROW: Stroke = Stroke { wobble: 0.1, ..Stroke::firm(Mm(0.35)) };
const ARROW_ENDS: [Point; 2] = [Point::mm(MIDDLE - 4.4, 11.6), Point::mm(MIDDLE + 4.4, 11.6)];
const ARROW_HEAD: Mm = Mm(1.5);
/// A step's number stands on its arrow, in a white disk.
const NUMBER: TextStyle = TextStyle::new(Mm(3.6)).bold().centered();
const NUMBER_ROOM: Rect = Rect::mm(26.0, 9.4, 4.0, 4.4);
const NUMBER_DISK: Mm = Mm(1.7);

pub fn puzzle_back(style: PuzzleStyle, puzzle: &Puzzle, size: Size) -> Scene {
    let mut scene = Scene::new(CONTENT);
    let title = style.words.fill(PuzzleWord::Solution, &[("number", RichText::of(puzzle.number))]);
    label(&mut scene, style.fonts, &title, TITLE_ROOM, TITLE);
    let row =
        |(i, &step): (usize, &Step)| step_row(style, step, Some(i + 1), &puzzle.solution[i + 1..], Some(puzzle.target));
    let rows: Vec<Scene> = puzzle.solution.iter().enumerate().map(row).collect();
    let (room, total) = (ROWS_ROOM.height().0, rows.iter().map(|row| row.size.height.0 + ROW_PADDING).sum::<f32>());
    let scale = (room / total).min(1.0);
    let spare = ((room - total * scale) / rows.len() as f32).min(MOST_SPARE);
    let mut top = ROWS_ROOM.top.0 + (room - total * scale - spare * rows.len() as f32) * SPARE_ABOVE;
    for row in rows {
        let height = (row.size.height.0 + ROW_PADDING) * scale + spare;
        DIVIDER.line(
            &mut scene,
            [Point::mm(DIVIDER_INSET, top), Point::mm(CONTENT.width.0 - DIVIDER_INSET, top)],
            DIVIDER_HAND,
        );
        scene.place(Placed::new(row, Point::mm(MIDDLE, top + height / 2.0)).scaled(scale));
        top += height;
    }
    on_card(scene, size, SAFE_INSET + DRIFT)
}

/// A step's inputs, its machine and its outputs. With a `target`, that is highlighted, and an
/// output that no `later` step uses is drawn small.
pub fn step_row(style: PuzzleStyle, step: Step, number: Option<usize>, later: &[Step], target: Option<Shape>) -> Scene {
    let (inputs, outputs) = (each(step.inputs()), each(step.run(RULES)));
    let layers = inputs.clone().chain(outputs.clone()).map(Shape::layers).max().unwrap_or(1);
    let view = |shape: Shape| stacked_views(shape, SHAPE_RADIUS, layers, style.ink_friendly);
    let tile = view(Shape::EMPTY).size;
    let mut row = Scene::new(Size::new(CONTENT.width, tile.height));
    let center = |side: f32, place: usize| {
        Point::mm(MIDDLE + side * (FIRST_SHAPE + SHAPE_PITCH * place as f32), tile.height.0 / 2.0)
    };
    for (i, shape) in inputs.clone().enumerate() {
        row.place(Placed::new(view(shape), center(-1.0, inputs.clone().count() - 1 - i)));
    }
    // A cut's halves stand as they lie: west on the left.
    for (place, shape) in outputs.collect::<Vec<_>>().into_iter().rev().enumerate() {
        let is_goal = later.is_empty() && Some(shape) == target;
        if is_goal {
            let glow = Rect::around(center(1.0, place), tile).inset(-GOAL_CLEARANCE);
            if !style.ink_friendly {
                row.fill(glow.corners(), HIGHLIGHT);
            }
            GOAL_BOX.boxed(&mut row, glow, GOAL_HAND);
        }
        let is_used = is_goal || target.is_none() || is_input(later, shape);
        row.place(Placed::new(view(shape), center(1.0, place)).scaled(if is_used { 1.0 } else { LEFTOVER_SCALE }));
    }
    row.fit(named_icon(style, step.machine), MACHINE_ROOM, 1.0);
    ARROW.arrow(&mut row, &ARROW_ENDS, ARROW_HEAD);
    if let Some(number) = number {
        row.fill(arc(NUMBER_ROOM.center(), NUMBER_DISK, 0.0, 360.0), Rgb::WHITE);
        label(&mut row, style.fonts, &RichText::of(number), NUMBER_ROOM, NUMBER);
    }
    row
}
