//! The shapes that a search has met, and the cheapest known way to each.
//!
//! The four turns of a shape share a node, and a step that makes one is tried in all four turns.

use indexmap::IndexMap;

use crate::games::shapez::engine::shape::Shape;
use crate::games::shapez::engine::solver::Task;
use crate::games::shapez::engine::step::{Machine, Step, With, each};

const UNSOLVED: u16 = u16::MAX;
const ROTATIONS: [Machine; 3] = [Machine::RotateCw, Machine::RotateCcw, Machine::Rotate180];

/// A node's number, and the quarter turns from its own shape.
type Turned = (usize, usize);

#[derive(Clone, Copy)]
enum Way {
    /// Unsolved, or a starting shape.
    None,
    /// An edge, and how far it is turned.
    Edge(u32, u8),
    Rotation(Machine),
}

struct GraphNode {
    /// In steps, for each turn. Shared work is counted as often as it is used.
    costs: [u16; 4],
    ways: [Way; 4],
    /// The edges that take it.
    users: Vec<u32>,
}

struct Edge {
    step: Step,
    output: Turned,
    inputs: [Option<Turned>; 2],
    /// One bit for each turn in which it works.
    turns: u8,
}

pub struct Graph<'a> {
    task: &'a Task<'a>,
    nodes: IndexMap<Shape, GraphNode>,
    edges: Vec<Edge>,
}

/// The same for all four turns of a shape, with the quarter turns from it to this one.
fn upright(shape: Shape) -> (Shape, usize) {
    (0..4).map(|turn| (shape.turned(4 - turn as u32), turn)).min_by_key(|(upright, _)| upright.0).unwrap_or((shape, 0))
}

/// A step on inputs that are turned. Half a turn has a swap's halves trade places.
fn turned(step: Step, turn: usize) -> Step {
    let with = if let With::Shape(other) = step.with { With::Shape(other.turned(turn as u32)) } else { step.with };
    Step { shape: step.shape.turned(turn as u32), with, ..step }
}

impl<'a> Graph<'a> {
    pub fn new(task: &'a Task<'a>) -> Graph<'a> {
        let mut graph = Graph { task, nodes: IndexMap::new(), edges: Vec::new() };
        for &source in task.sources {
            let place = graph.place(source);
            graph.improve(vec![(place, 0, Way::None)]);
        }
        graph
    }

    pub fn edges(&self) -> usize {
        self.edges.len()
    }

    pub fn shape(&self, node: usize) -> Shape {
        self.nodes.get_index(node).map_or(Shape::EMPTY, |(shape, _)| *shape)
    }

    pub fn place(&mut self, shape: Shape) -> Turned {
        let (upright, turn) = upright(shape);
        let entry = self.nodes.entry(upright);
        let node = entry.index();
        entry.or_insert(GraphNode { costs: [UNSOLVED; 4], ways: [Way::None; 4], users: Vec::new() });
        (node, turn)
    }

    pub fn cost(&self, (node, turn): Turned) -> Option<u16> {
        Some(self.nodes[node].costs[turn]).filter(|&cost| cost != UNSOLVED)
    }

    pub fn is_solved(&self, node: usize) -> bool {
        self.nodes[node].costs.iter().any(|&cost| cost != UNSOLVED)
    }

    /// Adds a step if it does make `output`, and gives the nodes of its inputs.
    pub fn add(&mut self, step: Step, output: Shape) -> [Option<usize>; 2] {
        let Task { rules, machines, .. } = *self.task;
        let is_sound = |shape: Shape| if rules.is_shapez2() { shape.is_stable() } else { shape.has_no_empty_layer() };
        let makes = |turn: usize| each(turned(step, turn).run(rules)).any(|made| made == output.turned(turn as u32));
        let is_useful = |input: Shape| {
            input != output && input != Shape::EMPTY && input.layers() <= rules.layer_limit() && is_sound(input)
        };
        if !machines.contains(&step.machine) || !makes(0) || !each(step.inputs()).all(is_useful) {
            return [None; 2];
        }
        let turns = (1..4).filter(|&turn| makes(turn)).fold(1, |turns, turn| turns | 1 << turn);
        let (first, second) = step.inputs();
        let inputs = [Some(first), second].map(|input| input.map(|input| self.place(input)));
        let (number, output) = (self.edges.len() as u32, self.place(output));
        inputs.iter().flatten().for_each(|&(node, _)| self.nodes[node].users.push(number));
        self.edges.push(Edge { step, output, inputs, turns });
        self.improve(self.offers(number).collect());
        inputs.map(|input| input.map(|(node, _)| node))
    }

    /// What an edge would cost in each turn whose inputs can be made.
    fn offers(&self, number: u32) -> impl Iterator<Item = (Turned, u16, Way)> {
        let edge = &self.edges[number as usize];
        (0..4).filter(|turn| edge.turns >> turn & 1 == 1).filter_map(move |turn| {
            let moved = |(node, own): Turned| (node, (own + turn) % 4);
            let cost =
                edge.inputs.iter().flatten().try_fold(1u16, |sum, &input| sum.checked_add(self.cost(moved(input))?))?;
            Some((moved(edge.output), cost, Way::Edge(number, turn as u8)))
        })
    }

    /// Takes each offer that is cheaper, and passes the saving on.
    fn improve(&mut self, offers: Vec<(Turned, u16, Way)>) {
        let mut offers = std::collections::VecDeque::from(offers);
        while let Some(((node, turn), cost, way)) = offers.pop_front() {
            if cost >= self.nodes[node].costs[turn] {
                continue;
            }
            // A shape that looks the same when turned is that turn too.
            let shape = self.shape(node);
            for same in (0..4).filter(|&other| shape.turned(other as u32) == shape.turned(turn as u32)) {
                (self.nodes[node].costs[same], self.nodes[node].ways[same]) = (cost, way);
            }
            for machine in ROTATIONS.into_iter().filter(|machine| self.task.machines.contains(machine)) {
                offers.push_back(((node, after(turn, machine, 1)), cost + 1, Way::Rotation(machine)));
            }
            let is_cheaper = |&((node, turn), cost, _): &(Turned, u16, Way)| cost < self.nodes[node].costs[turn];
            offers.extend(self.nodes[node].users.iter().flat_map(|&user| self.offers(user)).filter(is_cheaper));
        }
    }

    /// The steps to a shape that is solved. What one step leaves over, a later one may use.
    pub fn steps_to(&mut self, shape: Shape) -> Vec<Step> {
        let (mut steps, mut leftovers) = (Vec::new(), Vec::new());
        self.make(shape, &mut steps, &mut leftovers);
        steps
    }

    fn make(&mut self, shape: Shape, steps: &mut Vec<Step>, leftovers: &mut Vec<Shape>) {
        let (node, turn) = self.place(shape);
        let mut take = |wanted: Shape| leftovers.iter().position(|&left| left == wanted).map(|at| leftovers.remove(at));
        if self.task.sources.contains(&shape) || take(shape).is_some() {
            return;
        }
        let rotation =
            |machine: Machine| Step { machine, shape: shape.turned(after(0, machine, -1) as u32), with: With::Nothing };
        let mut rotations = ROTATIONS.into_iter().filter(|machine| self.task.machines.contains(machine)).map(rotation);
        if let Some(step) = rotations.find(|step| take(step.shape).is_some()) {
            return steps.push(step);
        }
        let step = match self.nodes[node].ways[turn] {
            Way::None => return,
            Way::Edge(number, turn) => turned(self.edges[number as usize].step, turn.into()),
            Way::Rotation(machine) => rotation(machine),
        };
        each(step.inputs()).for_each(|input| self.make(input, steps, leftovers));
        let mut outputs: Vec<Shape> = each(step.run(self.task.rules)).collect();
        outputs.iter().position(|&made| made == shape).map(|at| outputs.remove(at));
        leftovers.extend(outputs);
        steps.push(step);
    }
}

/// A turn after a rotation, or before it with a `direction` of -1.
fn after(turn: usize, rotation: Machine, direction: i8) -> usize {
    (turn as i8 + rotation.quarters().unwrap_or(0) * direction).rem_euclid(4) as usize
}
