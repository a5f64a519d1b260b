//! A puzzle card: the task on the front, and a shortest solution on the back.

use super::PuzzleStyle;
use super::machines::{SHOWN, icon, name};
use super::view::{both_views, stacked_views};
use crate::draw::color::{ACCENT, HIGHLIGHT, Rgb};
use crate::draw::paragraph::{TextStyle, label};
use crate::draw::rich_text::RichText;
use crate::draw::scene::{Placed, Scene};
use crate::draw::strokes::{Stroke, arc, closed};
use crate::draw::units::{Mm, Point, Rect, SAFE_INSET, Size};
use crate::games::shapez::engine::Shape;
use crate::games::shapez::engine::puzzles::{Level, Puzzle, RULES};
use crate::games::shapez::engine::step::{Step, each, is_input};
use crate::games::shapez::words::PuzzleWord;

/// Both sides are drawn at this size, and scaled into the card's safe zone.
const CONTENT: Size = Size::mm(57.0, 82.4);
const LEVELS: [(PuzzleWord, Rgb); 3] = [
    (PuzzleWord::Level1, Rgb([29, 186, 128])),
    (PuzzleWord::Level2, Rgb([255, 212, 38])),
    (PuzzleWord::Level3, Rgb([238, 74, 48])),
];

fn on_card(content: Scene, size: Size, inset: Mm) -> Scene {
    let mut card = Scene::new(size);
    card.fit(content, size.rect().inset(inset), f32::MAX);
    card
}

/// One to three stars and the level's name, in a strip.
pub fn level_mark(scene: &mut Scene, style: PuzzleStyle, level: Level, strip: Rect) {
    let (name, color) = LEVELS[level as usize];
    let radius = strip.height() * 0.36;
    let center = |star: usize| strip.at(0.0, 0.5).shifted(radius.0 * (1.0 + 2.05 * star as f32), 0.0);
    for star in 0..=level as usize {
        let tip = |i: usize| center(star) + Point::new(Mm::ZERO, -radius * [1.0, 0.5][i % 2]).turned(36.0 * i as f32);
        let outline: Vec<Point> = (0..10).map(tip).collect();
        if !style.ink_friendly {
            scene.fill(outline.clone(), color);
        }
        Stroke { pressure: 0.95, ..Stroke::firm(Mm(0.25)) }.line(scene, closed(outline), 30);
    }
    let room = Rect { left: center(level as usize).x + radius * 1.5, ..strip };
    label(scene, style.fonts, &style.words.get(name), room, TextStyle::new(strip.height() * 0.6));
}

pub fn front(style: PuzzleStyle, puzzle: &Puzzle, size: Size) -> Scene {
    let mut scene = Scene::new(CONTENT);
    let caption = |scene: &mut Scene, word: PuzzleWord, top: f32| {
        label(
            scene,
            style.fonts,
            &style.words.get(word),
            Rect::mm(3.0, top, 28.0, 4.4),
            TextStyle::new(Mm(3.7)).bold().colored(ACCENT),
        );
    };
    let divide =
        |scene: &mut Scene, y: f32| Stroke::light(Mm(0.3)).line(scene, [Point::mm(1.0, y), Point::mm(56.0, y)], 31);
    Stroke::firm(Mm(0.46)).boxed(&mut scene, CONTENT.rect().inset(Mm(1.0)), 13);
    level_mark(&mut scene, style, puzzle.level, Rect::mm(3.0, 1.7, 43.0, 6.6));
    label(
        &mut scene,
        style.fonts,
        &RichText::of(puzzle.number),
        Rect::mm(46.0, 1.7, 8.0, 6.6),
        TextStyle::new(Mm(5.2)).bold().right(),
    );
    divide(&mut scene, 8.8);

    caption(&mut scene, PuzzleWord::Start, 9.4);
    let sources = puzzle.sources.iter().map(|&shape| stacked_views(shape, Mm(6.2), 1, style.ink_friendly));
    spread_out(&mut scene, sources.collect(), Rect::mm(5.0, 13.3, 47.0, 19.6));
    divide(&mut scene, 34.0);

    caption(&mut scene, PuzzleWord::Use, 34.5);
    let machines = SHOWN.iter().filter(|(machine, ..)| puzzle.machines.contains(machine));
    spread_out(
        &mut scene,
        machines.map(|&(machine, name, _)| named_icon(style, icon(machine, style.ink_friendly), name)).collect(),
        Rect::mm(3.0, 38.6, 51.0, 11.2),
    );
    divide(&mut scene, 50.4);

    caption(&mut scene, PuzzleWord::Make, 51.0);
    let steps = style.words.fill(PuzzleWord::Steps, &[("steps", RichText::of(puzzle.solution.len()))]);
    label(&mut scene, style.fonts, &steps, Rect::mm(31.0, 51.0, 23.0, 4.4), TextStyle::new(Mm(3.7)).right());
    scene.fit(both_views(puzzle.target, Mm(9.7), style.ink_friendly), Rect::mm(2.4, 55.4, 52.2, 24.8), 1.0);
    on_card(scene, size, SAFE_INSET)
}

fn named_icon(style: PuzzleStyle, icon: Scene, name: PuzzleWord) -> Scene {
    let mut scene = Scene::new(Size::mm(10.0, 11.2));
    scene.fit(icon, Rect::mm(0.0, 0.0, 10.0, 7.4), 1.0);
    label(
        &mut scene,
        style.fonts,
        &style.words.get(name),
        Rect::mm(0.0, 7.4, 10.0, 3.8),
        TextStyle::new(Mm(3.2)).centered(),
    );
    scene
}

/// Each Scene in the middle of an equal share of the room.
fn spread_out(scene: &mut Scene, items: Vec<Scene>, room: Rect) {
    let count = items.len() as f32;
    for (i, item) in items.into_iter().enumerate() {
        scene.fit(
            item,
            Rect { left: room.at(i as f32 / count, 0.0).x, right: room.at((i + 1) as f32 / count, 0.0).x, ..room },
            1.0,
        );
    }
}

/// It has no frame, and keeps 2 mm more from the edge, so that printer drift does not show.
pub fn back(style: PuzzleStyle, puzzle: &Puzzle, size: Size) -> Scene {
    let mut scene = Scene::new(CONTENT);
    let title = style.words.fill(PuzzleWord::Solution, &[("number", RichText::of(puzzle.number))]);
    label(
        &mut scene,
        style.fonts,
        &title,
        Rect::mm(0.0, 0.0, 57.0, 6.4),
        TextStyle::new(Mm(5.0)).bold().centered().colored(ACCENT),
    );
    let rows: Vec<Scene> = puzzle
        .solution
        .iter()
        .enumerate()
        .map(|(i, &step)| step_row(style, step, Some(i + 1), &puzzle.solution[i + 1..], Some(puzzle.target)))
        .collect();
    let (room, total) = (Rect::mm(0.0, 6.8, 57.0, 75.6), rows.iter().map(|row| row.size.height.0 + 1.6).sum::<f32>());
    let scale = (room.height().0 / total).min(1.0);
    let spare = ((room.height().0 - total * scale) / rows.len() as f32).min(6.0);
    let mut top = room.top.0 + (room.height().0 - total * scale - spare * rows.len() as f32) * 0.12;
    for row in rows {
        let height = (row.size.height.0 + 1.6) * scale + spare;
        Stroke::light(Mm(0.3)).line(&mut scene, [Point::mm(0.5, top), Point::mm(56.5, top)], 32);
        scene.place(Placed::new(row, Point::mm(28.5, top + height / 2.0)).scaled(scale));
        top += height;
    }
    on_card(scene, size, SAFE_INSET + Mm(1.8))
}

/// A step's inputs, its machine and its outputs. With a `target`, that is highlighted, and an
/// output that no `later` step uses is drawn small.
pub fn step_row(style: PuzzleStyle, step: Step, number: Option<usize>, later: &[Step], target: Option<Shape>) -> Scene {
    const RADIUS: Mm = Mm(4.3);
    let (inputs, outputs) = (each(step.inputs()), each(step.run(RULES)));
    let layers = inputs.clone().chain(outputs.clone()).map(Shape::layers).max().unwrap_or(1);
    let view = |shape: Shape| stacked_views(shape, RADIUS, layers, style.ink_friendly);
    let tile = view(Shape::EMPTY).size;
    let mut row = Scene::new(Size::new(CONTENT.width, tile.height));
    let center = |side: f32, place: usize| Point::mm(28.5 + side * (11.6 + 11.3 * place as f32), tile.height.0 / 2.0);
    for (i, shape) in inputs.clone().enumerate() {
        row.place(Placed::new(view(shape), center(-1.0, inputs.clone().count() - 1 - i)));
    }
    // A cut's halves stand as they lie: west on the left.
    for (place, shape) in outputs.collect::<Vec<_>>().into_iter().rev().enumerate() {
        let is_goal = later.is_empty() && Some(shape) == target;
        if is_goal {
            let glow = Rect::around(center(1.0, place), tile).inset(Mm(-0.35));
            if !style.ink_friendly {
                row.fill(glow.corners(), HIGHLIGHT);
            }
            Stroke::firm(Mm(0.25)).colored(ACCENT).boxed(&mut row, glow, 14);
        }
        let is_used = is_goal || target.is_none() || is_input(later, shape);
        row.place(Placed::new(view(shape), center(1.0, place)).scaled(if is_used { 1.0 } else { 0.62 }));
    }
    row.fit(
        named_icon(style, icon(step.machine, style.ink_friendly), name(step.machine)),
        Rect::mm(23.7, 0.0, 9.6, 9.8),
        1.0,
    );
    let arrow = Point::mm(28.5, 11.6);
    Stroke { wobble: 0.1, ..Stroke::firm(Mm(0.35)) }.arrow(
        &mut row,
        &[arrow.shifted(-4.4, 0.0), arrow.shifted(4.4, 0.0)],
        Mm(1.5),
    );
    if let Some(number) = number {
        row.fill(arc(arrow.shifted(-0.5, 0.0), Mm(1.7), 0.0, 360.0), Rgb::WHITE);
        label(
            &mut row,
            style.fonts,
            &RichText::of(number),
            Rect::around(arrow.shifted(-0.5, 0.0), Size::mm(4.0, 4.4)),
            TextStyle::new(Mm(3.6)).bold().centered(),
        );
    }
    row
}
