//! Deals puzzles: makes something at random, then has the solver prove the shortest way to it.
//!
//! A seed must deal the same puzzles in every release, so the order of the dice is frozen.

use rayon::prelude::*;

use super::pile::{byte_mask, in_all_quadrants};
use super::rules::Rules;
use super::shape::{Color, Form, Part, Shape};
use super::solver::Task;
use super::step::{Machine, Operand, Step, each_shape, is_input};
use super::story::story;
use crate::base::dice::Dice;

pub const RULES: Rules = Rules::SHAPEZ2;
/// In a taller shape, the layers are too small to read on a card.
const MAX_LAYERS: usize = 3;
/// For a card's first so many candidates, one that only recolors an earlier puzzle is skipped.
const MAX_SKIPPED_RECOLORINGS: usize = 10;

/// A puzzle's difficulty, named after what it teaches.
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
    /// The number that is printed on the card, from 1.
    pub number: usize,
    pub level: Level,
    pub sources: Vec<Shape>,
    pub machines: Vec<Machine>,
    pub target: Shape,
    /// A shortest plan.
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

/// Deals the puzzles of all levels, the easiest first.
pub fn deal(seed: u64) -> Vec<Puzzle> {
    CARDS.par_iter().flat_map_iter(|(level, lengths)| deal_level(seed, *level, lengths)).collect()
}

/// Deals one puzzle for each of the `lengths`, which count steps.
fn deal_level(seed: u64, level: Level, lengths: &[usize]) -> Vec<Puzzle> {
    let mut dice = Dice::new(seed, "puzzles", level as u64);
    let mut puzzles: Vec<Puzzle> = Vec::new();
    for (index, &length) in lengths.iter().enumerate() {
        let number = level as usize * lengths.len() + index + 1;
        let candidates = std::iter::repeat_with(|| try_puzzle(&mut dice, level, number, length)).flatten();
        for (skipped, puzzle) in candidates.enumerate() {
            // After a while a recoloring will do, so this ends even where there are few exercises.
            let allows_recoloring = skipped >= MAX_SKIPPED_RECOLORINGS;
            let differs_from = |other: &Puzzle| {
                other.target != puzzle.target && (allows_recoloring || exercise_key(other) != exercise_key(&puzzle))
            };
            if puzzles.iter().all(differs_from) {
                puzzles.push(puzzle);
                break;
            }
        }
    }
    puzzles
}

/// Returns a key that is equal for two puzzles if they differ only in their colors and forms.
fn exercise_key(puzzle: &Puzzle) -> impl PartialEq {
    let first_index_of = |part: Part| puzzle.target.parts().position(|(.., other)| other == part);
    let pattern: Vec<_> =
        puzzle.target.parts().map(|(layer, quadrant, part)| (layer, quadrant, first_index_of(part))).collect();
    (puzzle.solution.iter().map(|step| step.machine).collect::<Vec<_>>(), pattern)
}

/// Makes one random puzzle. Returns `None` if it does not suit the level, or needs fewer than `length` steps.
fn try_puzzle(dice: &mut Dice, level: Level, number: usize, length: usize) -> Option<Puzzle> {
    use Machine::*;
    let turns = [RotateCw, RotateCcw, Rotate180];
    let machines: Vec<Machine> = match level {
        Level::Halves if number.is_multiple_of(4) => [&[Cut][..], &turns, &[Swap]].concat(),
        Level::Halves | Level::Overhangs => [&[Cut][..], &turns, &[Stack]].concat(),
        Level::PinsAndCrystals => {
            let new_machines = [&[Pin, Crystal][..], &[Pin], &[Crystal]][number % 3];
            [&[Cut][..], &turns, &[Stack], new_machines].concat()
        }
    };
    let sources = random_sources(dice, level);
    let target = random_target(dice, &sources, &machines, length)?;
    let mut puzzle = Puzzle { number, level, target, sources, machines, solution: Vec::new() };
    let parts = || puzzle.target.parts().map(|(.., part)| part);
    let has_pins = parts().any(|part| part == Part::Pin);
    let has_crystals = parts().any(|part| matches!(part, Part::Crystal(_)));
    let suits_level = match level {
        Level::Halves => puzzle.target.layers() == 1,
        Level::Overhangs => puzzle.target.layers() <= MAX_LAYERS,
        Level::PinsAndCrystals => puzzle.target.layers() <= MAX_LAYERS && (has_pins || has_crystals),
    };
    if !suits_level || parts().count() < 2 {
        return None;
    }
    puzzle.solution = puzzle.task().solve(length, usize::MAX, |_, _| {}).ok()?;
    // Dropping the unused starting shapes cannot allow a shorter plan.
    puzzle.sources.retain(|&source| is_input(&puzzle.solution, source));
    let has_enough_sources = puzzle.sources.len() == 2 || level == Level::PinsAndCrystals && length <= 2;
    (puzzle.solution.len() == length && has_enough_sources && teaches_its_lesson(&puzzle)).then_some(puzzle)
}

/// Whether the solution fits on a card, and has its level's lesson in it.
fn teaches_its_lesson(puzzle: &Puzzle) -> bool {
    let steps = || puzzle.solution.iter();
    let uses = |machine: Machine| steps().any(|step| step.machine == machine);

    let fits_card = steps().flat_map(|step| each_shape(step.run(RULES))).all(|shape| shape.layers() <= MAX_LAYERS);

    let has_lesson = match puzzle.level {
        Level::Halves => (uses(Machine::Stack) || uses(Machine::Swap)) && !needs_a_fall(puzzle),
        Level::Overhangs => needs_a_fall(puzzle),
        Level::PinsAndCrystals => {
            [Machine::Pin, Machine::Crystal].iter().all(|machine| !puzzle.machines.contains(machine) || uses(*machine))
        }
    };
    fits_card && has_lesson
}

/// Whether a cut makes an overhang fall, in a half that is then used.
fn needs_a_fall(puzzle: &Puzzle) -> bool {
    let is_used = |shape: Shape| shape == puzzle.target || is_input(&puzzle.solution, shape);
    puzzle.solution.iter().filter(|step| step.machine == Machine::Cut).any(|&step| {
        story(RULES, step)
            .iter()
            .zip(each_shape(step.run(RULES)))
            .any(|(trace, half)| is_used(half) && trace.parts.iter().any(|tracked| tracked.falls()))
    })
}

/// Returns two starting shapes of one layer, each with its own form and color.
fn random_sources(dice: &mut Dice, level: Level) -> Vec<Shape> {
    // Each pattern has one bit for each filled quadrant.
    let patterns: &[u8] = match level {
        Level::Halves => &[0b1111, 0b1111, 0b0011, 0b1100, 0b0110, 0b1001],
        Level::Overhangs => &[0b1111, 0b0011, 0b1100, 0b0110, 0b1001, 0b0111, 0b1110, 0b0101, 0b0001, 0b0100],
        Level::PinsAndCrystals => &[0b1111, 0b0011, 0b1100, 0b0110, 0b1001, 0b0101, 0b0010],
    };
    let forms = dice.draw(2, 4);
    let colors = dice.draw(2, 4);
    let source = |i: usize| {
        let form = [Form::Circle, Form::Square, Form::Star, Form::Diamond][forms[i]];
        let color = [Color::Red, Color::Blue, Color::Green, Color::Yellow][colors[i]];
        let layer = in_all_quadrants(Part::Solid(form, color).cell()) & byte_mask(*dice.pick(patterns));
        Shape([layer, 0, 0, 0, 0])
    };
    (0..2).map(source).collect()
}

/// Runs `length` random steps, each on the last one's result. Returns the final shape, or `None` if a step leaves
/// nothing.
fn random_target(dice: &mut Dice, sources: &[Shape], machines: &[Machine], length: usize) -> Option<Shape> {
    let mut shape = *dice.pick(sources);
    let mut spares = sources.to_vec();
    for _ in 0..length {
        let machine = random_machine(dice, machines);
        let other = *dice.pick(&spares);
        let step = match machine {
            Machine::Stack | Machine::Swap if dice.below(2) == 0 => {
                Step { machine, shape: other, with: Operand::Shape(shape) }
            }
            Machine::Stack | Machine::Swap => Step { machine, shape, with: Operand::Shape(other) },
            Machine::Crystal => Step { machine, shape, with: Operand::Color(Color::Cyan) },
            _ => Step { machine, shape, with: Operand::Nothing },
        };
        let mut outputs: Vec<Shape> = each_shape(step.run(RULES)).filter(|&output| output != Shape::EMPTY).collect();
        if outputs.is_empty() {
            return None;
        }
        shape = outputs.swap_remove(dice.below(outputs.len()));
        spares.extend(outputs);
    }
    Some(shape)
}

/// Picks a machine. The three turns together come up as often as any other machine.
fn random_machine(dice: &mut Dice, machines: &[Machine]) -> Machine {
    loop {
        let machine = *dice.pick(machines);
        // Every deal depends on this being rolled for all machines, not only for turns.
        let roll = dice.below(3);
        if machine.quarter_turns().is_none() || roll == 0 {
            return machine;
        }
    }
}
