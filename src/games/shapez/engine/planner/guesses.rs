//! Guesses last steps whose inputs are plain parts of a shape. A guess may be wrong, so the graph runs each.

use super::parts::{LAYER, layers_below, subsets};
use crate::games::shapez::engine::pile::{COLUMN, EAST, PileMask, WEST, crystals, paintable};
use crate::games::shapez::engine::rules::Rules;
use crate::games::shapez::engine::shape::{Color, Part, Shape};
use crate::games::shapez::engine::step::{Machine, Operand, Step};

/// A step, and the shape that it should make, which may be a rotation of the wanted one.
pub type StepGuess = (Step, Shape);

pub fn unary_step(machine: Machine, shape: Shape) -> Step {
    Step { machine, shape, with: Operand::Nothing }
}

/// Adds the guesses that need no scaffold. `unpainted` is the color that solids start with.
pub fn guess_plain(rules: Rules, unpainted: Color, shape: Shape, guesses: &mut Vec<StepGuess>) {
    for top in likely_tops(shape) {
        guess_stack(rules, shape, top, guesses);
    }
    guess_paint(rules, unpainted, shape, guesses);
    guess_crystal(shape, guesses);
    guesses.push((unary_step(Machine::Pin, shape.lowered(1)), shape));
    guess_swaps(shape, guesses);
    for half in east_turns(shape) {
        for whole in completions(half) {
            guess_cut(whole, half, guesses);
        }
    }
}

/// Returns the sets of cells that are most likely to have been stacked last: all layers from some height up,
/// uncovered parts of one layer, or one half of the shape.
fn likely_tops(shape: Shape) -> impl Iterator<Item = PileMask> {
    let cells = shape.cells();
    let layers = shape.layers();
    let top_layer = cells & !layers_below(layers.saturating_sub(1));
    let covered = (1..layers).fold(0, |covered, depth| covered | cells >> (4 * depth));
    let exposed = cells & !covered;
    let upper_layers = (1..layers).map(move |layer| cells & !layers_below(layer));
    let lower_exposed = subsets(exposed & !top_layer).filter(|&top| is_in_one_layer(top));
    let halves = [0, 1].into_iter().flat_map(move |turn| [EAST, WEST].map(|half| cells & turned_mask(half, turn)));
    upper_layers.chain(subsets(top_layer)).chain(lower_exposed).chain(halves)
}

/// Guesses that a swap joined two halves of the shape, along either axis.
fn guess_swaps(shape: Shape, guesses: &mut Vec<StepGuess>) {
    for turned in [shape, shape.rotate_cw()] {
        for first in completions(turned.only(EAST)) {
            for second in completions(turned.only(WEST).rotate_180()) {
                let with = Operand::Shape(second.rotate_180());
                guesses.push((Step { machine: Machine::Swap, shape: first, with }, turned));
            }
        }
    }
}

fn is_in_one_layer(mask: PileMask) -> bool {
    mask & !(LAYER << (mask.trailing_zeros() / 4 * 4)) == 0
}

fn turned_mask(mask: PileMask, turn: u32) -> PileMask {
    Shape::EMPTY.with(mask, Part::Pin).turned(turn).cells()
}

/// Returns each rotation of a shape that lies wholly in the east half.
pub fn east_turns(shape: Shape) -> impl Iterator<Item = Shape> {
    (0..4).map(move |turn| shape.turned(turn)).filter(|turned| turned.cells() & WEST == 0)
}

/// Guesses that `half` was cut from `whole`.
pub fn guess_cut(whole: Shape, half: Shape, guesses: &mut Vec<StepGuess>) {
    guesses.extend([Machine::Cut, Machine::DestroyHalf].map(|machine| (unary_step(machine, whole), half)));
}

/// Returns an east half, and whole shapes that have it. Those are often easier to make, since both of their halves
/// are painted and stacked at once.
fn completions(east: Shape) -> Vec<Shape> {
    let mut wholes = vec![east, east.patched(WEST, east.rotate_180()), east.patched(WEST, east.mirrored())];
    wholes.dedup();
    wholes
}

/// Guesses that the cells of `top` were dropped on the rest.
pub fn guess_stack(rules: Rules, shape: Shape, top: PileMask, guesses: &mut Vec<StepGuess>) {
    if top != 0 && top != shape.cells() && top & shape.mask(crystals) == 0 {
        let with = Operand::Shape(rules.settle(shape.only(top).grounded()));
        guesses.push((Step { machine: Machine::Stack, shape: shape.only(!top), with }, shape));
    }
}

/// Returns every way to take an upper part off each column.
pub fn upper_parts(shape: Shape) -> Vec<PileMask> {
    (0..4).fold(vec![0], |tops, quadrant| {
        let column = shape.cells() & COLUMN << quadrant;
        let mut uppers: Vec<PileMask> = (0..=shape.layers()).map(|layer| column & !layers_below(layer)).collect();
        uppers.dedup();
        tops.iter().flat_map(|top| uppers.iter().map(move |upper| top | upper)).collect()
    })
}

/// Guesses that the shape was painted last.
fn guess_paint(rules: Rules, unpainted: Color, shape: Shape, guesses: &mut Vec<StepGuess>) {
    let lowest_painted = if rules.is_shapez2() { shape.layers().saturating_sub(1) } else { 0 };
    let reached = shape.only(shape.mask(paintable) & !layers_below(lowest_painted));
    if let Some((.., Part::Solid(_, color))) = reached.parts().next() {
        let step = Step { machine: Machine::Paint, shape: rules.paint(shape, unpainted), with: Operand::Color(color) };
        guesses.push((step, shape));
    }
}

/// Guesses that the crystal generator ran last. It fills all gaps and pins, so it would have made the crystals of one
/// color from some layer up. Pins stand in for the crystals that bear weight.
fn guess_crystal(shape: Shape, guesses: &mut Vec<StepGuess>) {
    if shape.cells() != layers_below(shape.layers()) {
        return;
    }
    let mut seen = 0;
    for (.., part) in shape.parts() {
        let Part::Crystal(color) = part else { continue };
        let cells = shape.cells_of(part);
        if cells & seen != 0 {
            continue;
        }
        seen |= cells;
        let mut runs: Vec<PileMask> = (0..shape.layers()).map(|layer| cells & !layers_below(layer)).collect();
        runs.dedup();
        for run in runs {
            let bare = shape.only(!run);
            for input in [bare, bare.with(run & bare.hollows(), Part::Pin)] {
                guesses.push((Step { machine: Machine::Crystal, shape: input, with: Operand::Color(color) }, shape));
            }
        }
    }
}
