//! Last steps whose inputs have parts that the shape has not: parts that are cut away, shatter, or are pushed over the limit.

use super::guesses::{StepGuess, alone, cut_from, halves, stacked, upper_parts};
use super::parts::{LAYER, layers_below, subsets};
use crate::games::shapez::engine::pile::{COLUMN, EAST, PileMask, WEST, crystals};
use crate::games::shapez::engine::rules::Rules;
use crate::games::shapez::engine::shape::{Color, Part, Shape};
use crate::games::shapez::engine::step::{Machine, Step, With};

/// The west's two columns, beside the east's lower and upper one.
const WEST_COLUMNS: [PileMask; 2] = [COLUMN << 2, COLUMN << 3];
/// The subsets of more cells than this are too many to try.
const MOST_HOLLOWS: u32 = 9;

/// What scaffolds are made of.
#[derive(Clone, Copy)]
pub struct Stock {
    pub solid: Part,
    /// For a shape that has no crystal whose run could make the scaffold's too.
    pub crystal: Color,
}

impl Stock {
    fn crystals_for(self, shape: Shape) -> Vec<Part> {
        let mut own: Vec<Part> = Vec::new();
        for (.., part) in shape.only(shape.mask(crystals)).parts() {
            own.extend((!own.contains(&part)).then_some(part));
        }
        if own.is_empty() { vec![Part::Crystal(self.crystal)] } else { own }
    }

    /// A tower in the west holds parts up, and gives the crystal generator layers to fill. Crystals
    /// that reach across the cut shatter, and leave gaps.
    pub fn beside(self, rules: Rules, shape: Shape, guesses: &mut Vec<StepGuess>) {
        for half in halves(shape) {
            let stilts = (0..half.layers())
                .take_while(|&layer| half.only(LAYER << (4 * layer)).parts().all(|(.., part)| part == Part::Pin));
            let stilts = layers_below(stilts.count());
            for height in half.layers()..=rules.layer_limit().min(half.layers() + 1) {
                let room = layers_below(height);
                let tower = half.with(WEST & room, self.solid);
                let mut wholes = vec![tower];
                if !rules.is_shapez2() {
                    wholes.extend(WEST_COLUMNS.map(|column| half.with(column & room, self.solid)));
                } else {
                    wholes.push(tower.with(WEST & stilts, Part::Pin));
                    wholes.extend(self.shattering(half, room, stilts));
                }
                wholes.into_iter().for_each(|whole| cut_from(whole, half, guesses));
            }
        }
    }

    /// Each way to fill a half's gaps with crystals that go on into the west.
    fn shattering(self, half: Shape, room: PileMask, stilts: PileMask) -> Vec<Shape> {
        let mut wholes = Vec::new();
        for gaps in subsets(EAST & room & !half.cells()).filter(|gaps| gaps & stilts == 0) {
            let doomed = Shape::EMPTY.with(gaps, Part::Pin);
            let layers = (0..doomed.layers())
                .map(|layer| LAYER << (4 * layer))
                .filter(|layer| layer & gaps != 0)
                .fold(0, |all, layer| all | layer);
            for crystal in self.crystals_for(half) {
                let tower = half.with(WEST & room, self.solid).with(gaps, crystal);
                for reach in [WEST_COLUMNS[0] & layers, WEST_COLUMNS[1] & layers, doomed.mirrored().cells()] {
                    let whole = tower.with(reach, crystal);
                    wholes.extend([whole.with(WEST & stilts, Part::Pin), whole]);
                }
            }
        }
        wholes
    }

    /// Every way to stack it, and in shapez 1 also with a layer that lands over the limit and so holds the rest aloft.
    pub fn any_stack(self, rules: Rules, shape: Shape, guesses: &mut Vec<StepGuess>) {
        for top in upper_parts(shape) {
            stacked(rules, shape, top, guesses);
            let upper = shape.only(top).grounded();
            if !rules.is_shapez2()
                && shape.layers() == rules.layer_limit()
                && top != 0
                && upper.layers() < rules.layer_limit()
            {
                let with = With::Shape(upper.with(LAYER << (4 * upper.layers()), self.solid));
                guesses.push((Step { machine: Machine::Stack, shape: shape.only(!top), with }, shape));
            }
        }
    }

    /// A pin push that loses its top layer, and with it the crystals that reach down from there.
    pub fn overflow(self, rules: Rules, shape: Shape, guesses: &mut Vec<StepGuess>) {
        let (lower, limit) = (shape.lowered(1), rules.layer_limit());
        let gaps = layers_below(limit - 1) & !lower.cells();
        if shape.only(LAYER).parts().any(|(.., part)| part != Part::Pin) || gaps.count_ones() > MOST_HOLLOWS {
            return;
        }
        let top = LAYER << (4 * (limit - 1));
        for (doomed, crystal) in
            subsets(gaps).flat_map(|doomed| self.crystals_for(shape).into_iter().map(move |crystal| (doomed, crystal)))
        {
            let filled = lower.with(doomed, crystal);
            for tips in subsets(doomed << 4 & top) {
                let tipped = filled.with(tips, crystal);
                for holders in subsets(top & !tips).chain([0]) {
                    guesses.push((alone(Machine::Pin, tipped.with(holders, self.solid)), shape));
                }
            }
        }
    }
}
