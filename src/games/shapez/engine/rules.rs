//! The machines, which stack, cut, swap, pin, paint and crystallize shapes under a game's rules.

use super::cell::COLOR;
use super::pile::{
    CellPile, EAST, FIRST_QUADRANT, PileMask, WEST, byte_mask, crystals, filled, groups, height, in_all_quadrants,
    paintable, solids,
};
use super::shape::{Color, MAX_LAYERS, Part, Quadrant, Shape};

/// A game's rules, with its limit on layers.
///
/// The machines expect shapes that [`parse`](Rules::parse) accepts, or that a machine made,
/// under the same rules. For other shapes their results mean nothing, but they never panic.
/// [`swap`](Rules::swap), [`pin`](Rules::pin), [`pin_quadrant`](Rules::pin_quadrant),
/// [`destroy_half`](Rules::destroy_half) and
/// [`crystal`](Rules::crystal) exist only in Shapez 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    has_gravity: bool,
    limit: u8,
}

impl Rules {
    /// Shapez 2, with four layers.
    pub const SHAPEZ2: Rules = Rules { has_gravity: true, limit: 4 };
    /// Shapez 2, with five layers.
    pub const SHAPEZ2_FIVE_LAYERS: Rules = Rules { has_gravity: true, limit: 5 };
    /// shapez 1: four layers, no pins or crystals, and parts may float.
    pub const SHAPEZ1: Rules = Rules { has_gravity: false, limit: 4 };

    /// Returns the most layers that a shape may have.
    pub fn layer_limit(self) -> usize {
        self.limit.into()
    }

    pub(crate) fn is_shapez2(self) -> bool {
        self.has_gravity
    }

    /// Shatters unsupported crystals and lets unsupported groups fall. In shapez 1, nothing falls.
    pub fn settle(self, shape: Shape) -> Shape {
        if self.has_gravity { self.remove_and_settle(CellPile(shape.0), 0) } else { shape }
    }

    /// Removes the cells of `removed` and settles the rest. In shapez 1, only empty layers close up.
    fn remove_and_settle(self, mut pile: CellPile<MAX_LAYERS>, removed: PileMask) -> Shape {
        pile.remove(removed);
        if self.has_gravity {
            pile.settle(|_| {});
            return Shape(pile.0);
        }
        let mut closed_up = Shape::EMPTY;
        let filled_layers = pile.0.into_iter().filter(|&layer| layer != 0);
        for (destination, layer) in closed_up.0.iter_mut().zip(filled_layers) {
            *destination = layer;
        }
        closed_up
    }

    /// Drops `top` onto `bottom`. The crystals of `top` shatter, its groups land one by one, and whatever ends above
    /// the layer limit is lost. In shapez 1, `top` descends in one piece.
    pub fn stack(self, bottom: Shape, top: Shape) -> Shape {
        let mut layers = [0; 2 * MAX_LAYERS];
        layers[..MAX_LAYERS].copy_from_slice(&bottom.0);
        if self.has_gravity {
            // Everything comes from above, so a group lands over the highest part in its quadrants.
            let mut occupied = CellPile(bottom.0).mask(filled);
            for layer in top.0.map(|layer| layer & !byte_mask(crystals(layer))) {
                for group in groups(layer) {
                    let below = occupied & (PileMask::from(group) * FIRST_QUADRANT);
                    let landing = height(below);
                    layers[landing] |= layer & byte_mask(group);
                    occupied |= PileMask::from(group) << (4 * landing);
                }
            }
        } else {
            let landing = rigid_landing_layer(bottom, top);
            for (destination, layer) in layers[landing..].iter_mut().zip(top.0) {
                *destination |= layer;
            }
        }
        Shape(std::array::from_fn(|i| if i < self.layer_limit() { layers[i] } else { 0 }))
    }

    /// Returns the east half and the west half. Crystal clusters that cross the cut shatter, and
    /// each half settles. In shapez 1, only wholly empty layers close up.
    pub fn cut(self, shape: Shape) -> [Shape; 2] {
        let pile = CellPile(shape.0);
        let broken = pile.clusters_across_the_cut();
        [WEST, EAST].map(|other_half| self.remove_and_settle(pile, other_half | broken))
    }

    /// Runs the half destroyer, which returns the east half of a [`cut`](Rules::cut).
    pub fn destroy_half(self, shape: Shape) -> Shape {
        self.cut(shape)[0]
    }

    /// Cuts both shapes, and returns the east of `a` with the west of `b`, then the east of
    /// `b` with the west of `a`.
    pub fn swap(self, a: Shape, b: Shape) -> [Shape; 2] {
        let [east_a, west_a] = self.cut(a);
        let [east_b, west_b] = self.cut(b);
        [(east_a, west_b), (east_b, west_a)].map(|(east, west)| Shape(std::array::from_fn(|i| east.0[i] | west.0[i])))
    }

    /// Lifts the shape onto a pin under each part of its bottom layer. A layer pushed
    /// over the limit is lost, with every crystal cluster that reaches into it.
    pub fn pin(self, shape: Shape) -> Shape {
        let mut lifted = CellPile([0; MAX_LAYERS + 1]);
        lifted.0[0] = byte_mask(filled(shape.0[0])) & in_all_quadrants(Part::Pin.cell());
        lifted.0[1..].copy_from_slice(&shape.0);
        let excess = PileMask::MAX << (4 * self.layer_limit());
        self.remove_and_settle(CellPile(std::array::from_fn(|i| lifted.0[i])), excess | lifted.clusters(excess))
    }

    /// Runs the pin pusher as it was first announced: clears a quadrant, puts one pin in its bottom layer, and
    /// settles.
    pub fn pin_quadrant(self, shape: Shape, quadrant: Quadrant) -> Shape {
        let column = byte_mask(1 << quadrant as u8);
        let mut layers = shape.0.map(|layer| layer & !column);
        layers[0] |= column & in_all_quadrants(Part::Pin.cell());
        self.remove_and_settle(CellPile(layers), 0)
    }

    /// Colors the solids of the top layer, except refined ones. In shapez 1, it colors every layer.
    pub fn paint(self, mut shape: Shape, color: Color) -> Shape {
        let lowest = if self.has_gravity { shape.layers().saturating_sub(1) } else { 0 };
        for layer in &mut shape.0[lowest..] {
            let painted = byte_mask(paintable(*layer)) & in_all_quadrants(COLOR);
            *layer = *layer & !painted | in_all_quadrants(color as u8) & painted;
        }
        shape
    }

    /// Turns every empty cell and every pin into a crystal, up to the top layer.
    pub fn crystal(self, mut shape: Shape, color: Color) -> Shape {
        let layers = shape.layers();
        for layer in &mut shape.0[..layers] {
            let kept = byte_mask(solids(*layer) | crystals(*layer));
            *layer = *layer & kept | in_all_quadrants(Part::Crystal(color).cell()) & !kept;
        }
        shape
    }
}

/// Returns the layer at which `top` comes to rest when it descends in one piece.
pub(super) fn rigid_landing_layer(bottom: Shape, top: Shape) -> usize {
    let below = CellPile(bottom.0).mask(filled);
    let above = CellPile(top.0).mask(filled);
    let highest_collision = (0..MAX_LAYERS).rfind(|lift| below & above << (4 * lift) != 0);
    highest_collision.map_or(0, |lift| lift + 1)
}
