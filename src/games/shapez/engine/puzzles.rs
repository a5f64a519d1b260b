//! Deals puzzles: makes something at random, then has the solver prove the shortest way to it.
//!
//! A seed must deal the same puzzles in every release, so the order of the dice is frozen.

use rayon::prelude::*;

use super::pile::{bytes, everywhere};
use super::rules::Rules;
use super::shape::{Color, Form, Part, Shape};
use super::solver::Task;
use super::step::{Machine, Step, With, each, is_input};
use super::story::story;
use crate::base::dice::Dice;

pub const RULES: Rules = Rules::SHAPEZ2;
/// Any taller, and the layers are too small to read on a card.
const MOST_LAYERS: usize = 3;
/// For this many puzzles, one that is only a recoloring of an earlier card is passed over.
const CHOOSY_TRIES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Level {
    Halves,
    Overhangs,
    PinsAndCrystals,
}

/// Each level's cards, by their number of steps.
const CARDS: [(Level, [usize; 12]); 3] = [
    (Level::Halves, [1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4]),
    (Level::Overhangs, [2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 4]),
    (Level::PinsAndCrystals, [1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4]),
];

#[derive(Clone, Debug)]
pub struct Puzzle {
    pub number: usize,
    pub level: Level,
    pub sources: Vec<Shape>,
    pub machines: Vec<Machine>,
    pub target: Shape,
    /// No plan is shorter.
    pub solution: Vec<Step>,
}

impl Puzzle {
    pub fn id(&self) -> String {
        format!("puzzle-{}", self.number)
    }

    pub fn task(&self) -> Task<'_> {
        Task { rules: RULES, sources: &self.sources, machines: &self.machines, target: self.target }
    }
}

pub fn deal(seed: u64) -> Vec<Puzzle> {
    let deal_level = |&(level, lengths): &(Level, [usize; 12])| {
        let mut dice = Dice::new(seed, "puzzles", level as u64);
        let mut puzzles: Vec<Puzzle> = Vec::new();
        for (i, length) in lengths.into_iter().enumerate() {
            let number = level as usize * lengths.len() + i + 1;
            // After a while a recoloring will do, so this ends even where there are few exercises.
            let is_new = |(tried, puzzle): &(usize, Puzzle)| {
                puzzles.iter().all(|other| {
                    other.target != puzzle.target && (*tried >= CHOOSY_TRIES || outline(other) != outline(puzzle))
                })
            };
            let found =
                std::iter::repeat_with(|| attempt(&mut dice, level, number, length)).flatten().enumerate().find(is_new);
            puzzles.extend(found.map(|(_, puzzle)| puzzle));
        }
        puzzles
    };
    CARDS.par_iter().flat_map_iter(deal_level).collect()
}

/// What makes two puzzles the same exercise, whatever their colors and forms.
fn outline(puzzle: &Puzzle) -> impl PartialEq {
    let first_like = |part: Part| puzzle.target.parts().position(|(.., other)| other == part);
    let pattern: Vec<_> =
        puzzle.target.parts().map(|(layer, quadrant, part)| (layer, quadrant, first_like(part))).collect();
    (puzzle.solution.iter().map(|step| step.machine).collect::<Vec<_>>(), pattern)
}

fn attempt(dice: &mut Dice, level: Level, number: usize, length: usize) -> Option<Puzzle> {
    use Machine::*;
    let turns = [RotateCw, RotateCcw, Rotate180];
    let machines: Vec<Machine> = match level {
        Level::Halves if number.is_multiple_of(4) => [&[Cut][..], &turns, &[Swap]].concat(),
        Level::Halves | Level::Overhangs => [&[Cut][..], &turns, &[Stack]].concat(),
        Level::PinsAndCrystals => {
            [&[Cut][..], &turns, &[Stack], [&[Pin, Crystal][..], &[Pin], &[Crystal]][number % 3]].concat()
        }
    };
    let sources = sources(dice, level);
    let mut puzzle = Puzzle {
        number,
        level,
        target: tinker(dice, &sources, &machines, length)?,
        sources,
        machines,
        solution: Vec::new(),
    };
    let parts = || puzzle.target.parts().map(|(.., part)| part);
    let (pins, crystals) =
        (parts().any(|part| part == Part::Pin), parts().any(|part| matches!(part, Part::Crystal(_))));
    let suits = match level {
        Level::Halves => puzzle.target.layers() == 1,
        Level::Overhangs => puzzle.target.layers() <= MOST_LAYERS,
        Level::PinsAndCrystals => puzzle.target.layers() <= MOST_LAYERS && (pins || crystals),
    };
    if !suits || parts().count() < 2 {
        return None;
    }
    puzzle.solution = puzzle.task().solve(length, usize::MAX, |_, _| {}).ok()?;
    // With fewer starting shapes, no plan gets shorter.
    puzzle.sources.retain(|&source| is_input(&puzzle.solution, source));
    let has_enough = puzzle.sources.len() == 2 || level == Level::PinsAndCrystals && length <= 2;
    (puzzle.solution.len() == length && has_enough && teaches(&puzzle)).then_some(puzzle)
}

/// Whether the solution fits on a card, and has its level's lesson in it.
fn teaches(puzzle: &Puzzle) -> bool {
    let steps = || puzzle.solution.iter();
    let uses = |machine: Machine| steps().any(|step| step.machine == machine);

    let is_low = steps().flat_map(|step| each(step.run(RULES))).all(|shape| shape.layers() <= MOST_LAYERS);

    let has_lesson = match puzzle.level {
        Level::Halves => (uses(Machine::Stack) || uses(Machine::Swap)) && !needs_a_fall(puzzle),
        Level::Overhangs => needs_a_fall(puzzle),
        Level::PinsAndCrystals => {
            [Machine::Pin, Machine::Crystal].iter().all(|machine| !puzzle.machines.contains(machine) || uses(*machine))
        }
    };
    is_low && has_lesson
}

/// Whether a cut makes an overhang fall, in a half that is then used.
fn needs_a_fall(puzzle: &Puzzle) -> bool {
    let is_used = |shape: Shape| shape == puzzle.target || is_input(&puzzle.solution, shape);
    puzzle.solution.iter().filter(|step| step.machine == Machine::Cut).any(|&step| {
        story(RULES, step)
            .iter()
            .zip(each(step.run(RULES)))
            .any(|(heap, half)| is_used(half) && heap.pieces.iter().any(|piece| piece.falls()))
    })
}

/// Two starting shapes, each with its own form and color.
fn sources(dice: &mut Dice, level: Level) -> Vec<Shape> {
    let patterns: &[u8] = match level {
        Level::Halves => &[0b1111, 0b1111, 0b0011, 0b1100, 0b0110, 0b1001],
        Level::Overhangs => &[0b1111, 0b0011, 0b1100, 0b0110, 0b1001, 0b0111, 0b1110, 0b0101, 0b0001, 0b0100],
        Level::PinsAndCrystals => &[0b1111, 0b0011, 0b1100, 0b0110, 0b1001, 0b0101, 0b0010],
    };
    let (forms, colors) = (dice.draw(2, 4), dice.draw(2, 4));
    let source = |i: usize| {
        let form = [Form::Circle, Form::Square, Form::Star, Form::Diamond][forms[i]];
        let color = [Color::Red, Color::Blue, Color::Green, Color::Yellow][colors[i]];
        let layer = everywhere(Part::Solid(form, color).cell()) & bytes(*dice.pick(patterns));
        Shape([layer, 0, 0, 0, 0])
    };
    (0..2).map(source).collect()
}

/// What `length` random steps make, each working on the last one's result.
fn tinker(dice: &mut Dice, sources: &[Shape], machines: &[Machine], length: usize) -> Option<Shape> {
    let (mut shape, mut spares) = (*dice.pick(sources), sources.to_vec());
    for _ in 0..length {
        // The three turns together come up as often as any other machine.
        let machine = std::iter::repeat_with(|| (*dice.pick(machines), dice.below(3)))
            .find(|(machine, roll)| machine.quarters().is_none() || *roll == 0)?
            .0;
        let other = *dice.pick(&spares);
        let step = match machine {
            Machine::Stack | Machine::Swap if dice.below(2) == 0 => {
                Step { machine, shape: other, with: With::Shape(shape) }
            }
            Machine::Stack | Machine::Swap => Step { machine, shape, with: With::Shape(other) },
            Machine::Crystal => Step { machine, shape, with: With::Color(Color::Cyan) },
            _ => Step { machine, shape, with: With::Nothing },
        };
        let mut outputs: Vec<Shape> = each(step.run(RULES)).filter(|&output| output != Shape::EMPTY).collect();
        if outputs.is_empty() {
            return None;
        }
        shape = outputs.swap_remove(dice.below(outputs.len()));
        spares.extend(outputs);
    }
    Some(shape)
}
