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
use super::step::{Machine, Step, With, each};

/// With more steps than this, a bench could outgrow its array.
pub const MOST_STEPS: usize = 12;

pub struct Task<'a> {
    pub rules: Rules,
    pub sources: &'a [Shape],
    pub machines: &'a [Machine],
    pub target: Shape,
}

/// The bound that ended a search.
#[derive(Debug, PartialEq)]
pub enum Bound {
    Steps,
    /// No plan has `steps_ruled_out` steps or fewer.
    States {
        steps_ruled_out: usize,
    },
}

/// Numbers of shapes, sorted, with `FREE` after them.
type Bench = [u32; 8];
const FREE: u32 = u32::MAX;

/// Where a shape for a step comes from.
#[derive(Clone, Copy)]
struct Supply {
    shape: Shape,
    on_bench: Option<usize>,
}

struct Search<'a> {
    task: &'a Task<'a>,
    /// Each machine with each color or quadrant that is worth trying.
    tools: Vec<(Machine, With)>,
    shapes: indexmap::IndexSet<Shape>,
    /// Each bench, with the bench before it and the number of the step between.
    benches: IndexMap<Bench, (u32, u32)>,
}

impl Task<'_> {
    /// `searched` is told, now and then, the length being tried and the benches held.
    pub fn solve(
        &self,
        max_steps: usize,
        max_states: usize,
        mut searched: impl FnMut(usize, usize),
    ) -> Result<Vec<Step>, Bound> {
        if self.sources.contains(&self.target) {
            return Ok(Vec::new());
        }
        for length in 1..=max_steps.min(MOST_STEPS) {
            let mut search = Search {
                task: self,
                tools: self.tools(),
                shapes: Default::default(),
                benches: [([FREE; 8], (0, 0))].into(),
            };
            if let Some(plan) = search.run(length, max_states, &mut searched)? {
                return Ok(plan);
            }
        }
        Err(Bound::Steps)
    }

    /// Color never changes how parts fall, so only the target's colors are of use. A crystal
    /// may also serve as a scaffold, for which any color does.
    pub fn tools(&self) -> Vec<(Machine, With)> {
        let (mut paints, mut crystals) = (Vec::new(), Vec::new());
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
            Machine::Paint => paints.iter().copied().map(With::Color).collect(),
            Machine::Crystal => crystals.iter().copied().map(With::Color).collect(),
            Machine::PinQuadrant => Quadrant::ALL.map(With::Quadrant).to_vec(),
            Machine::Stack | Machine::Swap => vec![With::Shape(Shape::EMPTY)],
            _ => vec![With::Nothing],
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
            for input in each(step.inputs()).filter(|input| !self.sources.contains(input)) {
                let Some(at) = made.iter().position(|&shape| shape == input) else { return false };
                made.swap_remove(at);
            }
            made.extend(each(step.run(self.rules)));
        }
        plan.iter().all(|step| self.machines.contains(&step.machine))
            && made.iter().chain(self.sources).any(|&shape| shape == self.target)
    }
}

impl Search<'_> {
    fn run(
        &mut self,
        length: usize,
        max_states: usize,
        searched: &mut impl FnMut(usize, usize),
    ) -> Result<Option<Vec<Step>>, Bound> {
        let (mut level, mut steps) = (0..1, Vec::new());
        for steps_after in (0..length).rev() {
            for index in level.clone() {
                if index % 4096 == 0 {
                    searched(length, self.benches.len());
                }
                self.steps_from(index, steps_after, &mut steps);
                for (number, &(step, rest)) in steps.iter().enumerate() {
                    let outputs = step.run(self.task.rules);
                    if each(outputs).any(|shape| shape == self.task.target) {
                        return Ok(Some(self.plan(index, length - steps_after - 1, length, step)));
                    }
                    if steps_after > 0 {
                        self.keep(step, outputs, rest, steps_after + 1, (index as u32, number as u32));
                    }
                }
                if self.benches.len() > max_states {
                    return Err(Bound::States { steps_ruled_out: length - 1 });
                }
            }
            level = level.end..self.benches.len();
        }
        Ok(None)
    }

    /// Every step that a bench allows, with what it leaves on the bench.
    fn steps_from(&self, index: usize, steps_after: usize, steps: &mut Vec<(Step, Bench)>) {
        let bench = *self.benches.get_index(index).map_or(&[FREE; 8], |(bench, _)| bench);
        let made = bench.iter().take_while(|&&shape| shape != FREE).enumerate();
        let made = made.map(|(place, &shape)| Supply { shape: self.shapes[shape as usize], on_bench: Some(place) });
        let supplies: Vec<Supply> =
            made.chain(self.task.sources.iter().map(|&shape| Supply { shape, on_bench: None })).collect();
        let without = |used: [Option<usize>; 2]| {
            let mut rest = bench;
            used.into_iter().flatten().for_each(|place| rest[place] = FREE);
            Some(rest).filter(|rest| rest.iter().filter(|&&shape| shape != FREE).count() <= steps_after)
        };
        steps.clear();
        for &(machine, with) in &self.tools {
            for first in &supplies {
                let step = Step { machine, shape: first.shape, with };
                if !matches!(with, With::Shape(_)) {
                    steps.extend(without([first.on_bench, None]).map(|rest| (step, rest)));
                    continue;
                }
                for second in
                    supplies.iter().filter(|second| second.on_bench.is_none() || second.on_bench != first.on_bench)
                {
                    steps.extend(
                        without([first.on_bench, second.on_bench])
                            .map(|rest| (Step { with: With::Shape(second.shape), ..step }, rest)),
                    );
                }
            }
        }
    }

    /// Adds a bench for each choice of outputs to keep.
    fn keep(
        &mut self,
        step: Step,
        (first, second): (Shape, Option<Shape>),
        rest: Bench,
        room: usize,
        from: (u32, u32),
    ) {
        let is_new = |shape: &Shape| *shape != Shape::EMPTY && !self.task.sources.contains(shape);
        let outputs = [Some(first).filter(is_new), second.filter(is_new)];
        if outputs[1].is_none() && each(step.inputs()).any(|input| Some(input) == outputs[0]) {
            return;
        }
        let [first, second] = outputs.map(|output| output.map(|shape| self.shapes.insert_full(shape).0 as u32));
        for kept in [[first, None], [None, second], [first.and(second), second.and(first)]] {
            let mut bench = [FREE; 10];
            bench[..8].copy_from_slice(&rest);
            (bench[8], bench[9]) = (kept[0].unwrap_or(FREE), kept[1].unwrap_or(FREE));
            bench.sort_unstable();
            if kept != [None, None] && bench[room.min(8)] == FREE {
                self.benches.entry(std::array::from_fn(|i| bench[i])).or_insert(from);
            }
        }
    }

    /// The steps to the bench at `index`, which has `depth` of them, and then `last`.
    fn plan(&self, mut index: usize, depth: usize, length: usize, last: Step) -> Vec<Step> {
        let (mut plan, mut steps) = (vec![last], Vec::new());
        for depth in (0..depth).rev() {
            let (before, number) = self.benches[index];
            index = before as usize;
            self.steps_from(index, length - depth - 1, &mut steps);
            plan.push(steps[number as usize].0);
        }
        plan.reverse();
        plan
    }
}
