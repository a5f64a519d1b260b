//! Decides which shape to take apart next, and how hard to try.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::Graph;
use super::guesses::{StepGuess, plain};
use super::scaffolds::Stock;
use crate::games::shapez::engine::shape::{Color, Form, Part, Shape};
use crate::games::shapez::engine::solver::Task;
use crate::games::shapez::engine::step::{Step, With, each};

/// The search gives up at this many steps between shapes, or guesses at them. That bounds its memory and its time.
const MOST_EDGES: usize = 250_000;
const MOST_GUESSES: usize = 2_500_000;
/// Once there is a plan, it looks at this many more for a shorter one.
const POLISH_EDGES: usize = 30_000;
/// The starting shapes are first run through this many rounds of the machines that take one shape.
const OPENING_ROUNDS: usize = 4;
const MOST_OPENING_EDGES: usize = 6000;
/// A plan this short is within reach of the solver, which may find a shorter one in this many states.
const SOLVABLE_STEPS: usize = 5;
const SOLVER_STATES: usize = 20_000;

/// Ways to guess, from the cheapest to try.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effort {
    Plain,
    Beside,
    AnyStack,
    Overflow,
}

const EFFORTS: [Effort; 4] = [Effort::Plain, Effort::Beside, Effort::AnyStack, Effort::Overflow];

/// A shape waits longer for each part it has, and for each scaffold that it is part of.
const WAIT_PER_SCAFFOLD: u32 = 4;

struct PlanSearch<'a> {
    task: &'a Task<'a>,
    graph: Graph<'a>,
    stock: Stock,
    /// Each with its wait, its node, and the scaffolds above it.
    queue: BinaryHeap<Reverse<(u32, usize, Effort, u32)>>,
    is_queued: Vec<bool>,
}

/// A short plan, though not always the shortest. `None` says only that none was found.
pub fn plan(task: &Task) -> Option<Vec<Step>> {
    let solids = task.sources.iter().flat_map(|source| source.parts()).map(|(.., part)| part);
    let solid = solids
        .into_iter()
        .find(|part| matches!(part, Part::Solid(..)))
        .unwrap_or(Part::Solid(Form::Circle, Color::Uncolored));
    let stock = Stock { solid, crystal: Color::Cyan };
    let mut search =
        PlanSearch { task, graph: Graph::new(task), stock, queue: BinaryHeap::new(), is_queued: Vec::new() };
    search.open();
    let found = search.run();
    let shorter = found.as_ref().map_or(SOLVABLE_STEPS, |steps| steps.len().saturating_sub(1));
    (shorter <= SOLVABLE_STEPS).then(|| task.solve(shorter, SOLVER_STATES, |_, _| ()).ok()).flatten().or(found)
}

impl PlanSearch<'_> {
    /// Works forward a little, so that any starting shapes yield their parts.
    fn open(&mut self) {
        let tools: Vec<_> = self.task.tools().into_iter().filter(|(_, with)| !matches!(with, With::Shape(_))).collect();
        let mut known: indexmap::IndexSet<Shape> = self.task.sources.iter().copied().collect();
        let mut round = 0..known.len();
        // Cuts and turns come first, so that paint and crystal cannot crowd them out.
        for is_plain in [true, false] {
            for _ in 0..OPENING_ROUNDS {
                for (index, &(machine, with)) in
                    round.clone().flat_map(|index| tools.iter().map(move |tool| (index, tool)))
                {
                    if is_plain && matches!(with, With::Color(_))
                        || !is_plain && self.graph.edges() > MOST_OPENING_EDGES
                    {
                        continue;
                    }
                    let step = Step { machine, shape: known[index], with };
                    for output in each(step.run(self.task.rules)) {
                        self.graph.add(step, output);
                        known.insert(output);
                    }
                }
                round = round.end..known.len();
            }
            round = 0..known.len();
        }
    }

    fn enqueue(&mut self, node: usize, scaffolds: u32) {
        self.is_queued.resize(self.is_queued.len().max(node + 1), false);
        if !std::mem::replace(&mut self.is_queued[node], true) {
            self.wait(node, Effort::Plain, scaffolds);
        }
    }

    fn wait(&mut self, node: usize, effort: Effort, scaffolds: u32) {
        let parts = self.graph.shape(node).cells().count_ones();
        let wait = parts + WAIT_PER_SCAFFOLD * (scaffolds + effort as u32);
        self.queue.push(Reverse((wait, node, effort, scaffolds)));
    }

    fn run(&mut self) -> Option<Vec<Step>> {
        let (target, rules, mut end) = (self.graph.place(self.task.target), self.task.rules, MOST_EDGES);
        let blank = if let Part::Solid(_, color) = self.stock.solid { color } else { Color::Uncolored };
        self.enqueue(target.0, 0);
        let (mut guesses, mut guessed): (Vec<StepGuess>, usize) = (Vec::new(), 0);
        while let Some(Reverse((_, node, effort, scaffolds))) =
            self.queue.pop().filter(|_| self.graph.edges() < end && guessed < MOST_GUESSES)
        {
            let shape = self.graph.shape(node);
            match effort {
                Effort::Plain => plain(rules, blank, shape, &mut guesses),
                _ if self.graph.is_solved(node) => continue,
                Effort::Beside => self.stock.beside(rules, shape, &mut guesses),
                Effort::AnyStack => self.stock.any_stack(rules, shape, &mut guesses),
                Effort::Overflow => self.stock.overflow(rules, shape, &mut guesses),
            }
            guessed += guesses.len();
            for (step, output) in guesses.drain(..) {
                for input in self.graph.add(step, output).into_iter().flatten() {
                    let has_grown = self.graph.shape(input).cells().count_ones() > shape.cells().count_ones();
                    self.enqueue(input, scaffolds + u32::from(has_grown || effort != Effort::Plain));
                }
            }
            EFFORTS.get(effort as usize + 1).into_iter().for_each(|&next| self.wait(node, next, scaffolds));
            if self.graph.cost(target).is_some() {
                end = end.min(self.graph.edges() + POLISH_EDGES);
            }
        }
        self.graph.cost(target).map(|_| self.graph.steps_to(self.task.target))
    }
}
