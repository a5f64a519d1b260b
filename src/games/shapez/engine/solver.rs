//! Finds a plan with the fewest steps.
//!
//! A cut or a swap has two outputs and both may be used, so a plan is not a tree, and the
//! cheapest way to each shape is not enough to know. The search is over *benches*: the
//! outputs that have been made and must still be used. It is breadth first, and repeated
//! for one more step at a time, because a known length rules out most benches: a step
//! leaves at most one shape fewer than it found.

use indexmap::IndexMap;

use super::rules::Rules;
use super::shape::{Color, Part, Quadrant, Shape};
use super::step::{Machine, Operand, Step, each_shape};

/// With more steps than this, a bench could outgrow its array.
pub const MAX_STEPS: usize = 12;

/// A shape to make, with what it may be made from.
pub struct Task<'a> {
    pub rules: Rules,
    /// The starting shapes, each of which may be used any number of times.
    pub sources: &'a [Shape],
    pub machines: &'a [Machine],
    pub target: Shape,
}

/// The limit that ended a search without a plan.
#[derive(Debug, PartialEq)]
pub enum SearchLimit {
    /// No plan has `max_steps` steps or fewer.
    Steps,
    /// The search outgrew `max_states`. No plan has `steps_ruled_out` steps or fewer.
    States { steps_ruled_out: usize },
}

/// The shapes that are waiting to be used, as sorted indexes into `Search::shapes`, padded with `FREE`.
type Bench = [u32; BENCH_SIZE];
const BENCH_SIZE: usize = 8;
/// Marks an empty place on a bench. It sorts after every shape.
const FREE: u32 = u32::MAX;
/// Progress is reported once in this many benches.
const PROGRESS_INTERVAL: usize = 4096;

/// Where a shape for a step comes from.
#[derive(Clone, Copy)]
struct Supply {
    shape: Shape,
    /// The shape's index on the bench, or `None` for a starting shape.
    on_bench: Option<usize>,
}

struct Search<'a> {
    task: &'a Task<'a>,
    /// Each machine with each color or quadrant that is worth trying.
    machine_settings: Vec<(Machine, Operand)>,
    /// Every shape that has been on a bench.
    shapes: indexmap::IndexSet<Shape>,
    /// Each bench, with the index of the bench before it and the step's index in that bench's `steps_from`.
    benches: IndexMap<Bench, (u32, u32)>,
}

impl Task<'_> {
    /// Returns a shortest plan. `on_progress` is called at intervals with the length being tried and the number of
    /// benches held.
    pub fn solve(
        &self,
        max_steps: usize,
        max_states: usize,
        mut on_progress: impl FnMut(usize, usize),
    ) -> Result<Vec<Step>, SearchLimit> {
        if self.sources.contains(&self.target) {
            return Ok(Vec::new());
        }
        for length in 1..=max_steps.min(MAX_STEPS) {
            let mut search = Search {
                task: self,
                machine_settings: self.machine_settings(),
                shapes: Default::default(),
                benches: [([FREE; BENCH_SIZE], (0, 0))].into(),
            };
            if let Some(plan) = search.run(length, max_states, &mut on_progress)? {
                return Ok(plan);
            }
        }
        Err(SearchLimit::Steps)
    }

    /// Returns each machine with each color or quadrant that is worth trying. For a machine that takes two shapes,
    /// `Shape::EMPTY` is a placeholder.
    ///
    /// Color never changes how parts fall, so only the target's colors are of use. A crystal may also serve as a
    /// scaffold, for which any color does.
    pub fn machine_settings(&self) -> Vec<(Machine, Operand)> {
        let mut paints = Vec::new();
        let mut crystals = Vec::new();
        for (.., part) in self.target.parts() {
            match part {
                Part::Solid(_, color) if !paints.contains(&color) => paints.push(color),
                Part::Crystal(color) if !crystals.contains(&color) => crystals.push(color),
                _ => {}
            }
        }
        if crystals.is_empty() {
            crystals.push(Color::Cyan);
        }
        let settings = |machine: Machine| match machine {
            Machine::Paint => paints.iter().copied().map(Operand::Color).collect(),
            Machine::Crystal => crystals.iter().copied().map(Operand::Color).collect(),
            Machine::PinQuadrant => Quadrant::ALL.map(Operand::Quadrant).to_vec(),
            Machine::Stack | Machine::Swap => vec![Operand::Shape(Shape::EMPTY)],
            _ => vec![Operand::Nothing],
        };
        self.machines
            .iter()
            .flat_map(|&machine| settings(machine).into_iter().map(move |with| (machine, with)))
            .collect()
    }

    /// Runs a plan from scratch, and says whether it keeps the rules and makes the target.
    pub fn replay(&self, plan: &[Step]) -> bool {
        let mut made: Vec<Shape> = Vec::new();
        for step in plan {
            for input in each_shape(step.inputs()).filter(|input| !self.sources.contains(input)) {
                let Some(at) = made.iter().position(|&shape| shape == input) else { return false };
                made.swap_remove(at);
            }
            made.extend(each_shape(step.run(self.rules)));
        }
        plan.iter().all(|step| self.machines.contains(&step.machine))
            && made.iter().chain(self.sources).any(|&shape| shape == self.target)
    }
}

impl Search<'_> {
    /// Searches for a plan of at most `length` steps.
    fn run(
        &mut self,
        length: usize,
        max_states: usize,
        on_progress: &mut impl FnMut(usize, usize),
    ) -> Result<Option<Vec<Step>>, SearchLimit> {
        // The indexes of the benches that the previous step reached.
        let mut level = 0..1;
        let mut steps = Vec::new();
        for steps_after in (0..length).rev() {
            for index in level.clone() {
                if index % PROGRESS_INTERVAL == 0 {
                    on_progress(length, self.benches.len());
                }
                self.steps_from(index, steps_after, &mut steps);
                for (step_index, &(step, rest)) in steps.iter().enumerate() {
                    let outputs = step.run(self.task.rules);
                    if each_shape(outputs).any(|shape| shape == self.task.target) {
                        return Ok(Some(self.trace_back(index, length - steps_after - 1, length, step)));
                    }
                    if steps_after > 0 {
                        self.add_benches(step, outputs, rest, steps_after + 1, (index as u32, step_index as u32));
                    }
                }
                if self.benches.len() > max_states {
                    return Err(SearchLimit::States { steps_ruled_out: length - 1 });
                }
            }
            level = level.end..self.benches.len();
        }
        Ok(None)
    }

    /// Fills `steps` with every step that a bench allows, each with what it leaves on the bench. A step is left out
    /// if it leaves more shapes than the `steps_after` it can use up.
    fn steps_from(&self, index: usize, steps_after: usize, steps: &mut Vec<(Step, Bench)>) {
        let bench = *self.benches.get_index(index).map_or(&[FREE; BENCH_SIZE], |(bench, _)| bench);
        let made = bench.iter().take_while(|&&shape| shape != FREE).enumerate();
        let made = made.map(|(place, &shape)| Supply { shape: self.shapes[shape as usize], on_bench: Some(place) });
        let supplies: Vec<Supply> =
            made.chain(self.task.sources.iter().map(|&shape| Supply { shape, on_bench: None })).collect();
        let bench_without = |used: [Option<usize>; 2]| {
            let mut rest = bench;
            for place in used.into_iter().flatten() {
                rest[place] = FREE;
            }
            let shapes_left = rest.iter().filter(|&&shape| shape != FREE).count();
            (shapes_left <= steps_after).then_some(rest)
        };
        steps.clear();
        for &(machine, with) in &self.machine_settings {
            for first in &supplies {
                let step = Step { machine, shape: first.shape, with };
                if !matches!(with, Operand::Shape(_)) {
                    if let Some(rest) = bench_without([first.on_bench, None]) {
                        steps.push((step, rest));
                    }
                    continue;
                }
                // Only a starting shape can be both inputs.
                let is_available = |second: &&Supply| second.on_bench.is_none() || second.on_bench != first.on_bench;
                for second in supplies.iter().filter(is_available) {
                    if let Some(rest) = bench_without([first.on_bench, second.on_bench]) {
                        steps.push((Step { with: Operand::Shape(second.shape), ..step }, rest));
                    }
                }
            }
        }
    }

    /// Adds a bench for each choice of outputs to keep, if it then has at most `capacity` shapes.
    fn add_benches(
        &mut self,
        step: Step,
        (first, second): (Shape, Option<Shape>),
        rest: Bench,
        capacity: usize,
        parent: (u32, u32),
    ) {
        let is_new = |shape: &Shape| *shape != Shape::EMPTY && !self.task.sources.contains(shape);
        let outputs = [Some(first).filter(is_new), second.filter(is_new)];
        // A step that only gives back one of its inputs is of no use.
        if outputs[1].is_none() && each_shape(step.inputs()).any(|input| Some(input) == outputs[0]) {
            return;
        }
        let [first, second] = outputs.map(|output| output.map(|shape| self.shapes.insert_full(shape).0 as u32));
        let both = [first.and(second), second.and(first)];
        for kept in [[first, None], [None, second], both] {
            let mut bench = [FREE; BENCH_SIZE + 2];
            bench[..BENCH_SIZE].copy_from_slice(&rest);
            bench[BENCH_SIZE] = kept[0].unwrap_or(FREE);
            bench[BENCH_SIZE + 1] = kept[1].unwrap_or(FREE);
            bench.sort_unstable();
            if kept != [None, None] && bench[capacity.min(BENCH_SIZE)] == FREE {
                self.benches.entry(std::array::from_fn(|i| bench[i])).or_insert(parent);
            }
        }
    }

    /// Returns the `depth` steps that lead to the bench at `index`, followed by `last`.
    fn trace_back(&self, mut index: usize, depth: usize, length: usize, last: Step) -> Vec<Step> {
        let mut plan = vec![last];
        let mut steps = Vec::new();
        for depth in (0..depth).rev() {
            let (before, step_index) = self.benches[index];
            index = before as usize;
            self.steps_from(index, length - depth - 1, &mut steps);
            plan.push(steps[step_index as usize].0);
        }
        plan.reverse();
        plan
    }
}
