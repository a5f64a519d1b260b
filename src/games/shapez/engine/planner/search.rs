//! Decides which shape to take apart next, and how hard to try.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::Graph;
use super::guesses::{StepGuess, guess_plain};
use super::scaffolds::ScaffoldMaterials;
use crate::games::shapez::engine::shape::{Color, Form, Part, Shape};
use crate::games::shapez::engine::solver::Task;
use crate::games::shapez::engine::step::{Operand, Step, each_shape};

/// The search gives up at this many edges in the graph, or guesses at them. That bounds its memory and its time.
const MAX_EDGES: usize = 250_000;
const MAX_GUESSES: usize = 2_500_000;
/// Once there is a plan, the search adds this many more edges to look for a shorter one.
const POLISH_EDGES: usize = 30_000;
/// The starting shapes are first run through this many rounds of the machines that take one shape.
const OPENING_ROUNDS: usize = 4;
const MAX_OPENING_EDGES: usize = 6000;
/// A plan this short is within reach of the solver, which may hold `SOLVER_STATES` states to find one.
const SOLVABLE_STEPS: usize = 5;
const SOLVER_STATES: usize = 20_000;

/// Ways to guess, from the cheapest to try.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effort {
    Plain,
    Tower,
    AnyStack,
    Overflow,
}

const EFFORTS: [Effort; 4] = [Effort::Plain, Effort::Tower, Effort::AnyStack, Effort::Overflow];

/// A shape's penalty in the queue is 1 for each of its parts, and this much for each scaffold between it and the
/// target and for each level of effort.
const PENALTY_PER_SCAFFOLD: u32 = 4;

struct PlanSearch<'a> {
    task: &'a Task<'a>,
    graph: Graph<'a>,
    materials: ScaffoldMaterials,
    /// The shapes to take apart, the lowest penalty first. An entry is the penalty, the node, the effort and the
    /// number of scaffolds between the shape and the target.
    queue: BinaryHeap<Reverse<(u32, usize, Effort, u32)>>,
    /// For each node, whether it has ever been queued.
    is_queued: Vec<bool>,
}

/// Returns a short plan, though not always the shortest. `None` says only that none was found.
pub fn plan(task: &Task) -> Option<Vec<Step>> {
    let mut source_parts = task.sources.iter().flat_map(|source| source.parts()).map(|(.., part)| part);
    let solid = source_parts
        .find(|part| matches!(part, Part::Solid(..)))
        .unwrap_or(Part::Solid(Form::Circle, Color::Uncolored));
    let materials = ScaffoldMaterials { solid, crystal: Color::Cyan };
    let mut search =
        PlanSearch { task, graph: Graph::new(task), materials, queue: BinaryHeap::new(), is_queued: Vec::new() };
    search.expand_sources();
    let found = search.run();
    let max_steps = found.as_ref().map_or(SOLVABLE_STEPS, |steps| steps.len().saturating_sub(1));
    if max_steps <= SOLVABLE_STEPS
        && let Ok(shorter) = task.solve(max_steps, SOLVER_STATES, |_, _| ())
    {
        return Some(shorter);
    }
    found
}

impl PlanSearch<'_> {
    /// Works forward a little, so that any starting shapes yield their parts.
    fn expand_sources(&mut self) {
        let machine_settings: Vec<_> =
            self.task.machine_settings().into_iter().filter(|(_, with)| !matches!(with, Operand::Shape(_))).collect();
        let mut known: indexmap::IndexSet<Shape> = self.task.sources.iter().copied().collect();
        let mut round = 0..known.len();
        // Cuts and turns come first, so that paint and crystal cannot crowd them out.
        for is_plain in [true, false] {
            for _ in 0..OPENING_ROUNDS {
                for index in round.clone() {
                    for &(machine, with) in &machine_settings {
                        let is_skipped = if is_plain {
                            matches!(with, Operand::Color(_))
                        } else {
                            self.graph.edges() > MAX_OPENING_EDGES
                        };
                        if is_skipped {
                            continue;
                        }
                        let step = Step { machine, shape: known[index], with };
                        for output in each_shape(step.run(self.task.rules)) {
                            self.graph.add(step, output);
                            known.insert(output);
                        }
                    }
                }
                round = round.end..known.len();
            }
            round = 0..known.len();
        }
    }

    /// Queues a node at the lowest effort, unless it has been queued before.
    fn enqueue(&mut self, node: usize, scaffolds: u32) {
        self.is_queued.resize(self.is_queued.len().max(node + 1), false);
        if !self.is_queued[node] {
            self.is_queued[node] = true;
            self.push(node, Effort::Plain, scaffolds);
        }
    }

    fn push(&mut self, node: usize, effort: Effort, scaffolds: u32) {
        let parts = self.graph.shape(node).cells().count_ones();
        let penalty = parts + PENALTY_PER_SCAFFOLD * (scaffolds + effort as u32);
        self.queue.push(Reverse((penalty, node, effort, scaffolds)));
    }

    /// Takes shapes apart until the queue or a limit runs out, and returns the best plan found.
    fn run(&mut self) -> Option<Vec<Step>> {
        let target = self.graph.place(self.task.target);
        let rules = self.task.rules;
        let mut edge_limit = MAX_EDGES;
        let unpainted = if let Part::Solid(_, color) = self.materials.solid { color } else { Color::Uncolored };
        self.enqueue(target.0, 0);
        let mut guesses: Vec<StepGuess> = Vec::new();
        let mut guessed = 0;
        while let Some(Reverse((_, node, effort, scaffolds))) = self.queue.pop() {
            if self.graph.edges() >= edge_limit || guessed >= MAX_GUESSES {
                break;
            }
            let shape = self.graph.shape(node);
            match effort {
                Effort::Plain => guess_plain(rules, unpainted, shape, &mut guesses),
                _ if self.graph.is_solved(node) => continue,
                Effort::Tower => self.materials.guess_tower(rules, shape, &mut guesses),
                Effort::AnyStack => self.materials.guess_any_stack(rules, shape, &mut guesses),
                Effort::Overflow => self.materials.guess_overflow(rules, shape, &mut guesses),
            }
            guessed += guesses.len();
            for (step, output) in guesses.drain(..) {
                for input in self.graph.add(step, output).into_iter().flatten() {
                    let has_grown = self.graph.shape(input).cells().count_ones() > shape.cells().count_ones();
                    self.enqueue(input, scaffolds + u32::from(has_grown || effort != Effort::Plain));
                }
            }
            if let Some(&next) = EFFORTS.get(effort as usize + 1) {
                self.push(node, next, scaffolds);
            }
            if self.graph.cost(target).is_some() {
                edge_limit = edge_limit.min(self.graph.edges() + POLISH_EDGES);
            }
        }
        self.graph.cost(target).map(|_| self.graph.steps_to(self.task.target))
    }
}
