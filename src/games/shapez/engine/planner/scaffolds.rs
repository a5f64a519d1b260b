//! Guesses last steps whose inputs have scaffolds. A scaffold is a set of parts that the finished shape lacks,
//! because they are cut away, shatter, or are pushed over the limit.

use super::guesses::{StepGuess, east_turns, guess_cut, guess_stack, unary_step, upper_parts};
use super::parts::{LAYER, layers_below, subsets};
use crate::games::shapez::engine::pile::{COLUMN, EAST, PileMask, WEST, crystals};
use crate::games::shapez::engine::rules::Rules;
use crate::games::shapez::engine::shape::{Color, Part, Shape};
use crate::games::shapez::engine::step::{Machine, Operand, Step};

/// The southwest and the northwest column.
const WEST_COLUMNS: [PileMask; 2] = [COLUMN << 2, COLUMN << 3];
/// More gaps than this have too many subsets to try.
const MAX_GAPS: u32 = 9;

/// What scaffolds are made of.
#[derive(Clone, Copy)]
pub struct ScaffoldMaterials {
    pub solid: Part,
    /// The color of a scaffold's crystals, if the shape has no crystals whose color they could share.
    pub crystal: Color,
}

impl ScaffoldMaterials {
    /// Returns each kind of crystal that a scaffold for this shape may use.
    fn crystals_for(self, shape: Shape) -> Vec<Part> {
        let mut kinds: Vec<Part> = Vec::new();
        for (.., part) in shape.only(shape.mask(crystals)).parts() {
            if !kinds.contains(&part) {
                kinds.push(part);
            }
        }
        if kinds.is_empty() { vec![Part::Crystal(self.crystal)] } else { kinds }
    }

    /// Guesses that the shape was cut from a tower in the west. The tower holds parts up, and gives the crystal
    /// generator layers to fill. Crystals that reach across the cut shatter, and leave gaps.
    pub fn guess_tower(self, rules: Rules, shape: Shape, guesses: &mut Vec<StepGuess>) {
        for half in east_turns(shape) {
            let has_only_pins =
                |layer: &usize| half.only(LAYER << (4 * layer)).parts().all(|(.., part)| part == Part::Pin);
            // The stilts are the bottom layers that have nothing but pins.
            let stilts = layers_below((0..half.layers()).take_while(has_only_pins).count());
            for height in half.layers()..=rules.layer_limit().min(half.layers() + 1) {
                let room = layers_below(height);
                let tower = half.with(WEST & room, self.solid);
                let mut wholes = vec![tower];
                if !rules.is_shapez2() {
                    wholes.extend(WEST_COLUMNS.map(|column| half.with(column & room, self.solid)));
                } else {
                    wholes.push(tower.with(WEST & stilts, Part::Pin));
                    wholes.extend(self.with_shattering_crystals(half, room, stilts));
                }
                for whole in wholes {
                    guess_cut(whole, half, guesses);
                }
            }
        }
    }

    /// Returns each way to fill a half's gaps with crystals that go on into the west, and so shatter in a cut.
    fn with_shattering_crystals(self, half: Shape, room: PileMask, stilts: PileMask) -> Vec<Shape> {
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

    /// Guesses every way to stack the shape. In shapez 1, the top may also have an extra layer that holds the rest
    /// aloft, and is lost because it lands over the limit.
    pub fn guess_any_stack(self, rules: Rules, shape: Shape, guesses: &mut Vec<StepGuess>) {
        for top in upper_parts(shape) {
            guess_stack(rules, shape, top, guesses);
            let upper = shape.only(top).grounded();
            if !rules.is_shapez2()
                && shape.layers() == rules.layer_limit()
                && top != 0
                && upper.layers() < rules.layer_limit()
            {
                let with = Operand::Shape(upper.with(LAYER << (4 * upper.layers()), self.solid));
                guesses.push((Step { machine: Machine::Stack, shape: shape.only(!top), with }, shape));
            }
        }
    }

    /// Guesses a pin push that loses its top layer, and with it the crystals that reach down from there.
    pub fn guess_overflow(self, rules: Rules, shape: Shape, guesses: &mut Vec<StepGuess>) {
        let lower = shape.lowered(1);
        let limit = rules.layer_limit();
        let gaps = layers_below(limit - 1) & !lower.cells();
        if shape.only(LAYER).parts().any(|(.., part)| part != Part::Pin) || gaps.count_ones() > MAX_GAPS {
            return;
        }
        let top = LAYER << (4 * (limit - 1));
        for doomed in subsets(gaps) {
            for crystal in self.crystals_for(shape) {
                let filled = lower.with(doomed, crystal);
                // The tips join the doomed crystals to the top layer, and the holders are solids beside the tips.
                for tips in subsets(doomed << 4 & top) {
                    let tipped = filled.with(tips, crystal);
                    for holders in subsets(top & !tips).chain([0]) {
                        guesses.push((unary_step(Machine::Pin, tipped.with(holders, self.solid)), shape));
                    }
                }
            }
        }
    }
}
