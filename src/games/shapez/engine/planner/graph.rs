//! The shapes that a search has met, and the cheapest known way to each.
//!
//! The four turns of a shape share a node, and a step that makes one is tried in all four turns.

use indexmap::IndexMap;

use crate::games::shapez::engine::shape::Shape;
use crate::games::shapez::engine::solver::Task;
use crate::games::shapez::engine::step::{Machine, Operand, Step, each_shape};

const UNSOLVED: u16 = u16::MAX;
const ROTATIONS: [Machine; 3] = [Machine::RotateCw, Machine::RotateCcw, Machine::Rotate180];

/// A node's index, and the quarter turns from the node's canonical shape.
type NodeTurn = (usize, usize);

/// The cheapest known way to make one turn of a shape.
#[derive(Clone, Copy)]
enum ShapeRecipe {
    /// The shape is unsolved, or is a starting shape.
    None,
    /// An edge's index, and the quarter turns that its step is turned by.
    Edge(u32, u8),
    /// The shape is another turn of its node, rotated by this machine.
    Rotation(Machine),
}

struct GraphNode {
    /// For each turn, the number of steps that make it. Shared work is counted as often as it is used.
    costs: [u16; 4],
    recipes: [ShapeRecipe; 4],
    /// The edges that have this node as an input.
    users: Vec<u32>,
}

/// A step that is known to make one shape from others.
struct Edge {
    step: Step,
    output: NodeTurn,
    inputs: [Option<NodeTurn>; 2],
    /// One bit for each turn in which the step works.
    turns: u8,
}

pub struct Graph<'a> {
    task: &'a Task<'a>,
    nodes: IndexMap<Shape, GraphNode>,
    edges: Vec<Edge>,
}

/// Returns the one turn of a shape that stands for all four, and the quarter turns from that to `shape`.
fn canonical(shape: Shape) -> (Shape, usize) {
    let turns = (0..4).map(|turn| (shape.turned(4 - turn as u32), turn));
    turns.min_by_key(|(turned, _)| turned.0).expect("a shape has four turns")
}

/// Returns the step with its inputs turned. After half a turn, a swap's halves trade places.
fn turned(step: Step, turn: usize) -> Step {
    let with =
        if let Operand::Shape(other) = step.with { Operand::Shape(other.turned(turn as u32)) } else { step.with };
    Step { shape: step.shape.turned(turn as u32), with, ..step }
}

impl<'a> Graph<'a> {
    pub fn new(task: &'a Task<'a>) -> Graph<'a> {
        let mut graph = Graph { task, nodes: IndexMap::new(), edges: Vec::new() };
        for &source in task.sources {
            let place = graph.place(source);
            graph.improve(vec![(place, 0, ShapeRecipe::None)]);
        }
        graph
    }

    pub fn edges(&self) -> usize {
        self.edges.len()
    }

    pub fn shape(&self, node: usize) -> Shape {
        self.nodes.get_index(node).map_or(Shape::EMPTY, |(shape, _)| *shape)
    }

    /// Returns a shape's node and turn, and adds the node if it is new.
    pub fn place(&mut self, shape: Shape) -> NodeTurn {
        let (key, turn) = canonical(shape);
        let entry = self.nodes.entry(key);
        let node = entry.index();
        entry.or_insert(GraphNode { costs: [UNSOLVED; 4], recipes: [ShapeRecipe::None; 4], users: Vec::new() });
        (node, turn)
    }

    /// Returns the number of steps that make a shape, or `None` if it is unsolved.
    pub fn cost(&self, (node, turn): NodeTurn) -> Option<u16> {
        Some(self.nodes[node].costs[turn]).filter(|&cost| cost != UNSOLVED)
    }

    pub fn is_solved(&self, node: usize) -> bool {
        self.nodes[node].costs.iter().any(|&cost| cost != UNSOLVED)
    }

    /// Adds a step if it does make `output`, and returns the nodes of its inputs.
    pub fn add(&mut self, step: Step, output: Shape) -> [Option<usize>; 2] {
        let Task { rules, machines, .. } = *self.task;
        let is_valid = |shape: Shape| if rules.is_shapez2() { shape.is_stable() } else { shape.has_no_empty_layer() };
        let makes =
            |turn: usize| each_shape(turned(step, turn).run(rules)).any(|made| made == output.turned(turn as u32));
        let is_useful = |input: Shape| {
            input != output && input != Shape::EMPTY && input.layers() <= rules.layer_limit() && is_valid(input)
        };
        if !machines.contains(&step.machine) || !makes(0) || !each_shape(step.inputs()).all(is_useful) {
            return [None; 2];
        }
        let turns = (1..4).filter(|&turn| makes(turn)).fold(1, |turns, turn| turns | 1 << turn);
        let (first, second) = step.inputs();
        let inputs = [Some(first), second].map(|input| input.map(|input| self.place(input)));
        let edge_index = self.edges.len() as u32;
        let output = self.place(output);
        for &(node, _) in inputs.iter().flatten() {
            self.nodes[node].users.push(edge_index);
        }
        self.edges.push(Edge { step, output, inputs, turns });
        self.improve(self.offers(edge_index).collect());
        inputs.map(|input| input.map(|(node, _)| node))
    }

    /// Returns an edge's output, cost and recipe for each turn in which its inputs can be made.
    fn offers(&self, edge_index: u32) -> impl Iterator<Item = (NodeTurn, u16, ShapeRecipe)> {
        let edge = &self.edges[edge_index as usize];
        (0..4).filter(|turn| edge.turns >> turn & 1 == 1).filter_map(move |turn| {
            let moved = |(node, own): NodeTurn| (node, (own + turn) % 4);
            let cost =
                edge.inputs.iter().flatten().try_fold(1u16, |sum, &input| sum.checked_add(self.cost(moved(input))?))?;
            Some((moved(edge.output), cost, ShapeRecipe::Edge(edge_index, turn as u8)))
        })
    }

    /// Takes each offer that is cheaper than the known recipe, and passes the saving on to the shapes made from it.
    fn improve(&mut self, offers: Vec<(NodeTurn, u16, ShapeRecipe)>) {
        let mut offers = std::collections::VecDeque::from(offers);
        while let Some(((node, turn), cost, recipe)) = offers.pop_front() {
            if cost >= self.nodes[node].costs[turn] {
                continue;
            }
            // A symmetric shape equals some of its other turns, and they share the recipe.
            let shape = self.shape(node);
            for same in (0..4).filter(|&other| shape.turned(other as u32) == shape.turned(turn as u32)) {
                self.nodes[node].costs[same] = cost;
                self.nodes[node].recipes[same] = recipe;
            }
            for machine in ROTATIONS.into_iter().filter(|machine| self.task.machines.contains(machine)) {
                offers.push_back(((node, turn_after(turn, machine, 1)), cost + 1, ShapeRecipe::Rotation(machine)));
            }
            let is_cheaper =
                |&((node, turn), cost, _): &(NodeTurn, u16, ShapeRecipe)| cost < self.nodes[node].costs[turn];
            offers.extend(self.nodes[node].users.iter().flat_map(|&user| self.offers(user)).filter(is_cheaper));
        }
    }

    /// Returns the steps to a solved shape. A later step may use an output that an earlier one left over.
    pub fn steps_to(&mut self, shape: Shape) -> Vec<Step> {
        let mut steps = Vec::new();
        let mut leftovers = Vec::new();
        self.append_steps(shape, &mut steps, &mut leftovers);
        steps
    }

    /// Appends the steps that make `shape`, using a leftover or a rotation of one where it can.
    fn append_steps(&mut self, shape: Shape, steps: &mut Vec<Step>, leftovers: &mut Vec<Shape>) {
        let (node, turn) = self.place(shape);
        if self.task.sources.contains(&shape) || take(leftovers, shape) {
            return;
        }
        let rotation = |machine: Machine| Step {
            machine,
            shape: shape.turned(turn_after(0, machine, -1) as u32),
            with: Operand::Nothing,
        };
        for step in ROTATIONS.into_iter().filter(|machine| self.task.machines.contains(machine)).map(rotation) {
            if take(leftovers, step.shape) {
                steps.push(step);
                return;
            }
        }
        let step = match self.nodes[node].recipes[turn] {
            ShapeRecipe::None => return,
            ShapeRecipe::Edge(edge_index, turn) => turned(self.edges[edge_index as usize].step, turn.into()),
            ShapeRecipe::Rotation(machine) => rotation(machine),
        };
        for input in each_shape(step.inputs()) {
            self.append_steps(input, steps, leftovers);
        }
        let mut outputs: Vec<Shape> = each_shape(step.run(self.task.rules)).collect();
        take(&mut outputs, shape);
        leftovers.extend(outputs);
        steps.push(step);
    }
}

/// Removes the first copy of `wanted` from `shapes`, and returns whether there was one.
fn take(shapes: &mut Vec<Shape>, wanted: Shape) -> bool {
    let Some(index) = shapes.iter().position(|&shape| shape == wanted) else { return false };
    shapes.remove(index);
    true
}

/// Returns a shape's turn after a rotation, or before it if `direction` is -1.
fn turn_after(turn: usize, rotation: Machine, direction: i8) -> usize {
    (turn as i8 + rotation.quarter_turns().unwrap_or(0) * direction).rem_euclid(4) as usize
}
