//! Traces what happens to each part in a step, for explaining and animating it.

use super::pile;
use super::pile::{CellPile, PileMask};
use super::rules::{Rules, rigid_landing_layer};
use super::shape::{Part, Quadrant, Shape};
use super::step::{Machine, Operand, Step, each_shape};

/// Room for two full shapes and the gap between them.
const MAX_PILE_LAYERS: usize = 11;

/// The reason why a part is destroyed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Loss {
    /// A crystal whose cluster was cut through or pushed over the limit.
    Broken,
    /// A crystal with no support.
    Shattered,
    /// A part that the machine takes away.
    Removed,
}

/// One part, followed through a step.
#[derive(Clone, Copy, Debug)]
pub struct TrackedPart {
    /// The part as the machine leaves it.
    pub part: Part,
    /// The index of the input that the part comes from, and its layer, quadrant and kind there. A part that the
    /// machine makes has `None`.
    pub origin: Option<(usize, usize, Quadrant, Part)>,
    /// The layer where the machine puts the part, before anything falls.
    pub layer: usize,
    pub quadrant: Quadrant,
    /// The layer where the part comes to rest, which may be over the limit, or why it is destroyed.
    pub fate: Result<usize, Loss>,
}

/// The parts that settle together: a whole shape, or one half of a cut.
pub struct PartTrace {
    /// The heading of this trace in an explanation.
    pub name: &'static str,
    /// The index of the output that these parts end up in.
    pub output: usize,
    pub parts: Vec<TrackedPart>,
}

impl TrackedPart {
    /// Returns the part's bit in a pile's mask.
    pub(super) fn bit(&self) -> PileMask {
        1 << (4 * self.layer + self.quadrant as usize)
    }

    pub fn falls(&self) -> bool {
        self.fate.is_ok_and(|layer| layer < self.layer)
    }
}

/// Returns a pile of the parts that the machine has not destroyed, where it put them.
pub(super) fn pile_of(parts: &[TrackedPart]) -> CellPile<MAX_PILE_LAYERS> {
    let mut pile = CellPile([0; MAX_PILE_LAYERS]);
    for tracked in parts.iter().filter(|tracked| !matches!(tracked.fate, Err(Loss::Broken | Loss::Removed))) {
        pile.0[tracked.layer] |= u32::from(tracked.part.cell()) << (8 * tracked.quadrant as u32);
    }
    pile
}

/// Starts to track the parts of the input with index `input`, raised by `lift` layers.
fn track_parts(shape: Shape, input: usize, lift: usize) -> Vec<TrackedPart> {
    let tracked = |(layer, quadrant, part)| TrackedPart {
        part,
        origin: Some((input, layer, quadrant, part)),
        layer: layer + lift,
        quadrant,
        fate: Ok(layer + lift),
    };
    shape.parts().map(tracked).collect()
}

fn new_part(part: Part, layer: usize, quadrant: Quadrant) -> TrackedPart {
    TrackedPart { part, origin: None, layer, quadrant, fate: Ok(layer) }
}

/// Marks the parts in `mask` as lost, unless they are lost already.
fn mark_lost(parts: &mut [TrackedPart], mask: PileMask, loss: Loss) {
    for tracked in parts {
        if tracked.bit() & mask != 0 && tracked.fate.is_ok() {
            tracked.fate = Err(loss);
        }
    }
}

/// Cuts a shape into its east and west halves, before anything falls.
fn trace_halves(shape: Shape, input: usize, names: [&'static str; 2], outputs: [usize; 2]) -> [PartTrace; 2] {
    let mut all = track_parts(shape, input, 0);
    mark_lost(&mut all, CellPile(shape.0).clusters_across_the_cut(), Loss::Broken);
    [0, 1].map(|half| {
        let parts = all.iter().filter(|tracked| tracked.quadrant as usize / 2 == half).copied().collect();
        PartTrace { name: names[half], output: outputs[half], parts }
    })
}

/// Traces every part through a step. This applies each rule in turn, where [`Rules`] takes shortcuts.
pub fn story(rules: Rules, step: Step) -> Vec<PartTrace> {
    let mut traces = match (step.machine, step.with) {
        (Machine::Cut, _) => trace_halves(step.shape, 0, ["The east half", "The west half"], [0, 1]).into(),
        (Machine::DestroyHalf, _) => {
            let mut halves = trace_halves(step.shape, 0, ["The east half", "The west half"], [0, 0]);
            mark_lost(&mut halves[1].parts, PileMask::MAX, Loss::Removed);
            halves.into()
        }
        (Machine::Swap, Operand::Shape(other)) => {
            let first =
                trace_halves(step.shape, 0, ["The east of the first shape", "The west of the first shape"], [0, 1]);
            let second =
                trace_halves(other, 1, ["The east of the second shape", "The west of the second shape"], [1, 0]);
            first.into_iter().chain(second).collect()
        }
        (Machine::Stack, _) => {
            vec![PartTrace {
                name: "The second shape, held over the first",
                output: 0,
                parts: place_parts(rules, step),
            }]
        }
        _ => vec![PartTrace { name: "The shape", output: 0, parts: place_parts(rules, step) }],
    };
    for trace in &mut traces {
        if rules.is_shapez2() { let_fall(&mut trace.parts) } else { close_up(&mut trace.parts, step) }
    }
    traces
}

/// Returns the parts where a machine with one output puts them, before anything falls.
fn place_parts(rules: Rules, step: Step) -> Vec<TrackedPart> {
    let shape = step.shape;
    let mut all = track_parts(shape, 0, usize::from(step.machine == Machine::Pin));
    match (step.machine, step.with) {
        (Machine::Stack, Operand::Shape(top)) => all.extend(track_parts(top, 1, shape.layers() + 1)),
        (Machine::Pin, _) => {
            let excess = PileMask::MAX << (4 * rules.layer_limit());
            let broken = pile_of(&all).clusters(excess);
            mark_lost(&mut all, broken, Loss::Broken);
            mark_lost(&mut all, excess, Loss::Removed);
            all.extend(Quadrant::in_mask(pile::filled(shape.0[0])).map(|quadrant| new_part(Part::Pin, 0, quadrant)));
        }
        (_, Operand::Quadrant(quadrant)) => {
            mark_lost(&mut all, pile::COLUMN << quadrant as u8, Loss::Removed);
            all.push(new_part(Part::Pin, 0, quadrant));
        }
        (_, Operand::Color(_)) => {
            let recolored = |(layer, quadrant, part)| {
                let origin = shape.part(layer, quadrant).map(|before| (0, layer, quadrant, before));
                TrackedPart { origin, ..new_part(part, layer, quadrant) }
            };
            all = each_shape(step.run(rules)).flat_map(Shape::parts).map(recolored).collect();
        }
        (machine, _) => {
            let quarter_turns = machine.quarter_turns().unwrap_or(0).rem_euclid(4) as usize;
            for tracked in &mut all {
                tracked.quadrant = Quadrant::ALL[(tracked.quadrant as usize + quarter_turns) % 4];
            }
        }
    }
    all
}

/// Settles the parts by the rules of Shapez 2.
fn let_fall(parts: &mut [TrackedPart]) {
    let mut falls = Vec::new();
    let shattered = pile_of(parts).settle(|fall| falls.push(fall));
    mark_lost(parts, shattered, Loss::Shattered);
    for (from, group, to) in falls {
        let fallen = PileMask::from(group) << (4 * from);
        for tracked in parts.iter_mut().filter(|tracked| tracked.bit() & fallen != 0 && tracked.fate.is_ok()) {
            tracked.fate = Ok(to);
        }
    }
}

/// Settles the parts by the rules of shapez 1: a top shape descends in one piece, and otherwise only empty layers
/// close up.
fn close_up(parts: &mut [TrackedPart], step: Step) {
    let layers = pile_of(parts).0;
    for tracked in parts {
        tracked.fate = Ok(match (tracked.origin, step.with) {
            (Some((1, layer, ..)), Operand::Shape(top)) => layer + rigid_landing_layer(step.shape, top),
            _ => layers[..tracked.layer].iter().filter(|&&layer| layer != 0).count(),
        });
    }
}
