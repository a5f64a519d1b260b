//! What happens to each part in a step, for explaining and animating it.

use super::pile;
use super::pile::{Pile, PileMask};
use super::rules::{Rules, rigid_lift};
use super::shape::{Part, Quadrant, Shape};
use super::step::{Machine, Step, With, each};

/// Two full shapes and the gap between them.
const TALLEST: usize = 11;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Loss {
    /// A crystal whose cluster was cut through or pushed over the limit.
    Broken,
    /// A crystal with no support.
    Shattered,
    /// Taken away by the machine.
    Removed,
}

#[derive(Clone, Copy, Debug)]
pub struct Piece {
    /// As the machine leaves it.
    pub part: Part,
    /// Which input it is from, with its layer, quadrant and part there. New parts have none.
    pub origin: Option<(usize, usize, Quadrant, Part)>,
    /// Where the machine puts it, before anything falls.
    pub layer: usize,
    pub quadrant: Quadrant,
    /// The layer where it comes to rest, which may be over the limit.
    pub fate: Result<usize, Loss>,
}

/// Parts that settle together.
pub struct Heap {
    pub name: &'static str,
    pub output: usize,
    pub pieces: Vec<Piece>,
}

impl Piece {
    pub(super) fn bit(&self) -> PileMask {
        1 << (4 * self.layer + self.quadrant as usize)
    }

    pub fn falls(&self) -> bool {
        self.fate.is_ok_and(|layer| layer < self.layer)
    }
}

/// The pieces that the machine has not destroyed, where it put them.
pub(super) fn pile_of(pieces: &[Piece]) -> Pile<TALLEST> {
    let mut pile = Pile([0; TALLEST]);
    for piece in pieces.iter().filter(|piece| !matches!(piece.fate, Err(Loss::Broken | Loss::Removed))) {
        pile.0[piece.layer] |= u32::from(piece.part.cell()) << (8 * piece.quadrant as u32);
    }
    pile
}

fn pieces(shape: Shape, input: usize, lift: usize) -> Vec<Piece> {
    let piece = |(layer, quadrant, part)| Piece {
        part,
        origin: Some((input, layer, quadrant, part)),
        layer: layer + lift,
        quadrant,
        fate: Ok(layer + lift),
    };
    shape.parts().map(piece).collect()
}

fn new_piece(part: Part, layer: usize, quadrant: Quadrant) -> Piece {
    Piece { part, origin: None, layer, quadrant, fate: Ok(layer) }
}

fn lose(pieces: &mut [Piece], mask: PileMask, loss: Loss) {
    pieces
        .iter_mut()
        .filter(|piece| piece.bit() & mask != 0 && piece.fate.is_ok())
        .for_each(|piece| piece.fate = Err(loss));
}

fn halves(shape: Shape, input: usize, names: [&'static str; 2], outputs: [usize; 2]) -> [Heap; 2] {
    let mut all = pieces(shape, input, 0);
    lose(&mut all, Pile(shape.0).clusters_across_the_cut(), Loss::Broken);
    [0, 1].map(|half| {
        let pieces = all.iter().filter(|piece| piece.quadrant as usize / 2 == half).copied().collect();
        Heap { name: names[half], output: outputs[half], pieces }
    })
}

/// Follows the rules to the letter, where [`Rules`] takes short cuts.
pub fn story(rules: Rules, step: Step) -> Vec<Heap> {
    let mut heaps = match (step.machine, step.with) {
        (Machine::Cut, _) => halves(step.shape, 0, ["The east half", "The west half"], [0, 1]).into(),
        (Machine::DestroyHalf, _) => {
            let mut halves = halves(step.shape, 0, ["The east half", "The west half"], [0, 0]);
            lose(&mut halves[1].pieces, PileMask::MAX, Loss::Removed);
            halves.into()
        }
        (Machine::Swap, With::Shape(other)) => {
            let first = halves(step.shape, 0, ["The east of the first shape", "The west of the first shape"], [0, 1]);
            first
                .into_iter()
                .chain(halves(other, 1, ["The east of the second shape", "The west of the second shape"], [1, 0]))
                .collect()
        }
        (Machine::Stack, _) => {
            vec![Heap { name: "The second shape, held over the first", output: 0, pieces: arranged(rules, step) }]
        }
        _ => vec![Heap { name: "The shape", output: 0, pieces: arranged(rules, step) }],
    };
    for heap in &mut heaps {
        if rules.is_shapez2() { let_fall(&mut heap.pieces) } else { close_up(&mut heap.pieces, step) }
    }
    heaps
}

/// Where a machine with one output puts each part.
fn arranged(rules: Rules, step: Step) -> Vec<Piece> {
    let shape = step.shape;
    let mut all = pieces(shape, 0, usize::from(step.machine == Machine::Pin));
    match (step.machine, step.with) {
        (Machine::Stack, With::Shape(top)) => all.extend(pieces(top, 1, shape.layers() + 1)),
        (Machine::Pin, _) => {
            let excess = PileMask::MAX << (4 * rules.layer_limit());
            let broken = pile_of(&all).clusters(excess);
            lose(&mut all, broken, Loss::Broken);
            lose(&mut all, excess, Loss::Removed);
            all.extend(Quadrant::each_in(pile::filled(shape.0[0])).map(|quadrant| new_piece(Part::Pin, 0, quadrant)));
        }
        (_, With::Quadrant(quadrant)) => {
            lose(&mut all, pile::COLUMN << quadrant as u8, Loss::Removed);
            all.push(new_piece(Part::Pin, 0, quadrant));
        }
        (_, With::Color(_)) => {
            let recolored = |(layer, quadrant, part)| {
                let origin = shape.part(layer, quadrant).map(|before| (0, layer, quadrant, before));
                Piece { origin, ..new_piece(part, layer, quadrant) }
            };
            all = each(step.run(rules)).flat_map(Shape::parts).map(recolored).collect();
        }
        (machine, _) => {
            let quarters = machine.quarters().unwrap_or(0).rem_euclid(4) as usize;
            all.iter_mut().for_each(|piece| piece.quadrant = Quadrant::ALL[(piece.quadrant as usize + quarters) % 4]);
        }
    }
    all
}

fn let_fall(pieces: &mut [Piece]) {
    let mut falls = Vec::new();
    let shattered = pile_of(pieces).settle(|fall| falls.push(fall));
    lose(pieces, shattered, Loss::Shattered);
    for (from, group, to) in falls {
        let fell = |piece: &&mut Piece| piece.bit() & PileMask::from(group) << (4 * from) != 0 && piece.fate.is_ok();
        pieces.iter_mut().filter(fell).for_each(|piece| piece.fate = Ok(to));
    }
}

/// shapez 1: a top shape descends in one piece, and otherwise only empty layers close up.
fn close_up(pieces: &mut [Piece], step: Step) {
    let layers = pile_of(pieces).0;
    for piece in pieces {
        piece.fate = Ok(match (piece.origin, step.with) {
            (Some((1, layer, ..)), With::Shape(top)) => layer + rigid_lift(step.shape, top),
            _ => layers[..piece.layer].iter().filter(|&&layer| layer != 0).count(),
        });
    }
}
