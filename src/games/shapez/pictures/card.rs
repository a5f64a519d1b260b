//! Draws the front of a puzzle card, which shows the task. Lengths are millimeters.

use super::machines::{PUZZLE_MACHINES, named_icon};
use super::style::PuzzleStyle;
use super::view::{both_views, stacked_views};
use crate::draw::color::{ACCENT, Rgb};
use crate::draw::lettering::{TextStyle, label};
use crate::draw::scene::Scene;
use crate::draw::strokes::{Stroke, closed};
use crate::draw::text::RichText;
use crate::draw::units::{Mm, Point, Rect, SAFE_INSET, Size};
use crate::games::shapez::engine::puzzles::{Level, Puzzle};
use crate::games::shapez::words::PuzzleWord;

/// Both sides are drawn at this size, and scaled into the card's safe zone.
pub const CONTENT: Size = Size::mm(57.0, 82.4);
const FRAME: Stroke = Stroke::firm(Mm(0.46));
const FRAME_INSET: Mm = Mm(1.0);
const FRAME_HAND: u32 = 13;
pub const DIVIDER: Stroke = Stroke::light(Mm(0.3));
const DIVIDER_HAND: u32 = 31;

const LEVEL_ROOM: Rect = Rect::mm(3.0, 1.7, 43.0, 6.6);
const NUMBER_ROOM: Rect = Rect::mm(46.0, 1.7, 8.0, 6.6);
const NUMBER: TextStyle = TextStyle::new(Mm(5.2)).bold().right();
const CAPTION: TextStyle = TextStyle::new(Mm(3.7)).bold().colored(ACCENT);
/// Each section's divider height, its caption, and the caption's room.
const SECTIONS: [(Mm, PuzzleWord, Rect); 3] = [
    (Mm(8.8), PuzzleWord::Start, Rect::mm(3.0, 9.4, 28.0, 4.4)),
    (Mm(34.0), PuzzleWord::Use, Rect::mm(3.0, 34.5, 28.0, 4.4)),
    (Mm(50.4), PuzzleWord::Make, Rect::mm(3.0, 51.0, 28.0, 4.4)),
];
const SOURCES_ROOM: Rect = Rect::mm(5.0, 13.3, 47.0, 19.6);
const SOURCE_RADIUS: Mm = Mm(6.2);
const MACHINES_ROOM: Rect = Rect::mm(3.0, 38.6, 51.0, 11.2);
const STEPS_ROOM: Rect = Rect::mm(31.0, 51.0, 23.0, 4.4);
const STEPS: TextStyle = TextStyle::new(Mm(3.7)).right();
const TARGET_ROOM: Rect = Rect::mm(2.4, 55.4, 52.2, 24.8);
const TARGET_RADIUS: Mm = Mm(9.7);

const LEVELS: [(PuzzleWord, Rgb); 3] = [
    (PuzzleWord::Level1, Rgb([29, 186, 128])),
    (PuzzleWord::Level2, Rgb([255, 212, 38])),
    (PuzzleWord::Level3, Rgb([238, 74, 48])),
];
/// A star's radius, as a share of the height of the level's strip.
const STAR_RADIUS: f32 = 0.36;
/// The size of a level's name, as a share of the height of its strip.
const LEVEL_TEXT: f32 = 0.6;
/// The distance between two stars' centers, in star radiuses.
const STAR_PITCH: f32 = 2.05;
/// The distance from the last star's center to the name, in star radiuses.
const AFTER_STARS: f32 = 1.5;
const STAR_EDGE: Stroke = Stroke { pressure: 0.95, ..Stroke::firm(Mm(0.25)) };
const STAR_HAND: u32 = 30;

/// Scales `content` to fit a card of this size, `inset` from its edges.
pub fn on_card(content: Scene, size: Size, inset: Mm) -> Scene {
    let mut card = Scene::new(size);
    card.fit(content, size.rect().inset(inset), f32::MAX);
    card
}

/// Draws one to three stars and the level's name, in a strip.
pub fn level_mark(scene: &mut Scene, style: PuzzleStyle, level: Level, strip: Rect) {
    const CORNERS: usize = 10;
    let (name, color) = LEVELS[level as usize];
    let radius = strip.height() * STAR_RADIUS;
    let center = |star: usize| strip.at(0.0, 0.5).shifted(radius.0 * (1.0 + STAR_PITCH * star as f32), 0.0);
    for star in 0..=level as usize {
        let corner = |i: usize| {
            center(star) + Point::new(Mm::ZERO, -radius * [1.0, 0.5][i % 2]).turned((360 / CORNERS * i) as f32)
        };
        let outline: Vec<Point> = (0..CORNERS).map(corner).collect();
        if !style.ink_friendly {
            scene.fill(&outline, color);
        }
        STAR_EDGE.line(scene, closed(outline), STAR_HAND);
    }
    let room = Rect { left: center(level as usize).x + radius * AFTER_STARS, ..strip };
    label(scene, style.fonts, &style.words.get(name), room, TextStyle::new(strip.height() * LEVEL_TEXT));
}

pub fn puzzle_front(style: PuzzleStyle, puzzle: &Puzzle, size: Size) -> Scene {
    let mut scene = Scene::new(CONTENT);
    let frame = CONTENT.rect().inset(FRAME_INSET);
    FRAME.boxed(&mut scene, frame, FRAME_HAND);
    level_mark(&mut scene, style, puzzle.level, LEVEL_ROOM);
    label(&mut scene, style.fonts, &RichText::of(puzzle.number), NUMBER_ROOM, NUMBER);
    for (y, caption, room) in SECTIONS {
        DIVIDER.line(&mut scene, [Point::new(frame.left, y), Point::new(frame.right, y)], DIVIDER_HAND);
        label(&mut scene, style.fonts, &style.words.get(caption), room, CAPTION);
    }
    let sources = puzzle.sources.iter().map(|&shape| stacked_views(shape, SOURCE_RADIUS, 1, style.ink_friendly));
    spread_out(&mut scene, sources.collect(), SOURCES_ROOM);
    let machines =
        PUZZLE_MACHINES.iter().map(|(machine, ..)| *machine).filter(|machine| puzzle.machines.contains(machine));
    spread_out(&mut scene, machines.map(|machine| named_icon(style, machine)).collect(), MACHINES_ROOM);
    let steps = style.words.fill(PuzzleWord::Steps, &[("steps", RichText::of(puzzle.solution.len()))]);
    label(&mut scene, style.fonts, &steps, STEPS_ROOM, STEPS);
    scene.fit(both_views(puzzle.target, TARGET_RADIUS, style.ink_friendly), TARGET_ROOM, 1.0);
    on_card(scene, size, SAFE_INSET)
}

/// Places the items in a row, each in the middle of an equal share of the room.
fn spread_out(scene: &mut Scene, items: Vec<Scene>, room: Rect) {
    let count = items.len() as f32;
    for (i, item) in items.into_iter().enumerate() {
        let left = room.at(i as f32 / count, 0.0).x;
        let right = room.at((i + 1) as f32 / count, 0.0).x;
        scene.fit(item, Rect { left, right, ..room }, 1.0);
    }
}
