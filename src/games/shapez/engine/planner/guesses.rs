//! Last steps whose inputs are plain parts of a shape. They may be wrong; the graph runs each.

use super::parts::{LAYER, layers_below, subsets};
use crate::games::shapez::engine::pile::{COLUMN, EAST, PileMask, WEST, crystals, paintable};
use crate::games::shapez::engine::rules::Rules;
use crate::games::shapez::engine::shape::{Color, Part, Shape};
use crate::games::shapez::engine::step::{Machine, Step, With};

/// A step, and the turn of the shape that it should make.
pub type StepGuess = (Step, Shape);

pub fn alone(machine: Machine, shape: Shape) -> Step {
    Step { machine, shape, with: With::Nothing }
}

/// `blank` is the color that solids start with.
pub fn plain(rules: Rules, blank: Color, shape: Shape, guesses: &mut Vec<StepGuess>) {
    let (cells, layers) = (shape.cells(), shape.layers());
    let top_layer = cells & !layers_below(layers.saturating_sub(1));
    let exposed = cells & !(1..layers).fold(0, |covered, depth| covered | cells >> (4 * depth));
    let slices = (1..layers).map(|layer| cells & !layers_below(layer));
    let tops =
        slices.chain(subsets(top_layer)).chain(subsets(exposed & !top_layer).filter(|&top| is_in_one_layer(top)));
    let sides = [0, 1].into_iter().flat_map(|turn| [EAST, WEST].map(|half| cells & turned_mask(half, turn)));
    tops.chain(sides).for_each(|top| stacked(rules, shape, top, guesses));
    painted(rules, blank, shape, guesses);
    crystallized(shape, guesses);
    guesses.push((alone(Machine::Pin, shape.lowered(1)), shape));
    for turned in [shape, shape.rotate_cw()] {
        let (east, west) = (turned.only(EAST), turned.only(WEST));
        for first in wholes(east) {
            let seconds = wholes(west.rotate_180()).into_iter().map(Shape::rotate_180);
            guesses.extend(
                seconds
                    .map(|second| (Step { machine: Machine::Swap, shape: first, with: With::Shape(second) }, turned)),
            );
        }
    }
    for half in halves(shape) {
        wholes(half).into_iter().for_each(|whole| cut_from(whole, half, guesses));
    }
}

fn is_in_one_layer(mask: PileMask) -> bool {
    mask & !(LAYER << (mask.trailing_zeros() / 4 * 4)) == 0
}

fn turned_mask(mask: PileMask, turn: u32) -> PileMask {
    Shape::EMPTY.with(mask, Part::Pin).turned(turn).cells()
}

/// Each turn of a shape that lies in the east alone.
pub fn halves(shape: Shape) -> impl Iterator<Item = Shape> {
    (0..4).map(move |turn| shape.turned(turn)).filter(|turned| turned.cells() & WEST == 0)
}

pub fn cut_from(whole: Shape, half: Shape, guesses: &mut Vec<StepGuess>) {
    guesses.extend([Machine::Cut, Machine::DestroyHalf].map(|machine| (alone(machine, whole), half)));
}

/// Shapes with this east half that are often easier than it: whole ones are painted and stacked at once.
fn wholes(east: Shape) -> Vec<Shape> {
    let mut wholes = vec![east, east.patched(WEST, east.rotate_180()), east.patched(WEST, east.mirrored())];
    wholes.dedup();
    wholes
}

/// The cells of `top` are dropped on the rest.
pub fn stacked(rules: Rules, shape: Shape, top: PileMask, guesses: &mut Vec<StepGuess>) {
    if top != 0 && top != shape.cells() && top & shape.mask(crystals) == 0 {
        let with = With::Shape(rules.settle(shape.only(top).grounded()));
        guesses.push((Step { machine: Machine::Stack, shape: shape.only(!top), with }, shape));
    }
}

/// Every way to take the upper part off each column.
pub fn upper_parts(shape: Shape) -> Vec<PileMask> {
    (0..4).fold(vec![0], |tops, quadrant| {
        let column = shape.cells() & COLUMN << quadrant;
        let mut uppers: Vec<PileMask> = (0..=shape.layers()).map(|layer| column & !layers_below(layer)).collect();
        uppers.dedup();
        tops.iter().flat_map(|top| uppers.iter().map(move |upper| top | upper)).collect()
    })
}

fn painted(rules: Rules, blank: Color, shape: Shape, guesses: &mut Vec<StepGuess>) {
    let reached = shape.only(
        shape.mask(paintable) & !layers_below(if rules.is_shapez2() { shape.layers().saturating_sub(1) } else { 0 }),
    );
    if let Some((.., Part::Solid(_, color))) = reached.parts().next() {
        guesses.push((
            Step { machine: Machine::Paint, shape: rules.paint(shape, blank), with: With::Color(color) },
            shape,
        ));
    }
}

/// A run fills all gaps and pins, so it made the crystals of one color from some layer up. Pins stand in for those that bear weight.
fn crystallized(shape: Shape, guesses: &mut Vec<StepGuess>) {
    if shape.cells() != layers_below(shape.layers()) {
        return;
    }
    let mut seen = 0;
    for (.., part) in shape.parts() {
        let (Part::Crystal(color), cells) = (part, shape.cells_of(part)) else { continue };
        if cells & seen != 0 {
            continue;
        }
        seen |= cells;
        let mut runs: Vec<PileMask> = (0..shape.layers()).map(|layer| cells & !layers_below(layer)).collect();
        runs.dedup();
        for run in runs {
            let bare = shape.only(!run);
            let befores = [bare, bare.with(run & bare.hollows(), Part::Pin)];
            guesses
                .extend(befores.map(|before| {
                    (Step { machine: Machine::Crystal, shape: before, with: With::Color(color) }, shape)
                }));
        }
    }
}
