//! The machines.

use super::cell::COLOR;
use super::pile::{
    EAST, FIRST_QUADRANT, Pile, PileMask, WEST, bytes, crystals, everywhere, filled, groups, height, paintable, solids,
};
use super::shape::{Color, MOST_LAYERS, Part, Quadrant, Shape};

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

    /// The most layers that a shape may have.
    pub fn layer_limit(self) -> usize {
        self.limit.into()
    }

    pub(crate) fn is_shapez2(self) -> bool {
        self.has_gravity
    }

    /// Shatters unsupported crystals and lets unsupported groups fall. In shapez 1, nothing falls.
    pub fn settle(self, shape: Shape) -> Shape {
        if self.has_gravity { self.settled(Pile(shape.0), 0) } else { shape }
    }

    /// Removes the cells of `gone`, and lets the rest come to rest.
    fn settled(self, mut pile: Pile<MOST_LAYERS>, gone: PileMask) -> Shape {
        pile.remove(gone);
        if self.has_gravity {
            pile.settle(|_| {});
            return Shape(pile.0);
        }
        let mut closed_up = Shape::EMPTY;
        closed_up.0.iter_mut().zip(pile.0.into_iter().filter(|&layer| layer != 0)).for_each(|(to, layer)| *to = layer);
        closed_up
    }

    /// Drops `top` onto `bottom`. Its crystals shatter, its groups land one by one, and
    /// whatever ends above the layer limit is lost. In shapez 1, it descends in one piece.
    pub fn stack(self, bottom: Shape, top: Shape) -> Shape {
        let mut layers = [0; 2 * MOST_LAYERS];
        layers[..MOST_LAYERS].copy_from_slice(&bottom.0);
        if self.has_gravity {
            // Everything comes from above, so a group lands over the highest part in its quadrants.
            let mut taken = Pile(bottom.0).mask(filled);
            for layer in top.0.map(|layer| layer & !bytes(crystals(layer))) {
                for group in groups(layer) {
                    let below = taken & (PileMask::from(group) * FIRST_QUADRANT);
                    let landing = height(below);
                    layers[landing] |= layer & bytes(group);
                    taken |= PileMask::from(group) << (4 * landing);
                }
            }
        } else {
            layers[rigid_lift(bottom, top)..].iter_mut().zip(top.0).for_each(|(to, layer)| *to |= layer);
        }
        Shape(std::array::from_fn(|i| if i < self.layer_limit() { layers[i] } else { 0 }))
    }

    /// The east half and the west half. Crystal clusters that cross the cut shatter, and
    /// each half settles. In shapez 1, only wholly empty layers close up.
    pub fn cut(self, shape: Shape) -> [Shape; 2] {
        let pile = Pile(shape.0);
        let broken = pile.clusters_across_the_cut();
        [WEST, EAST].map(|other_half| self.settled(pile, other_half | broken))
    }

    /// The half destroyer: the east half of a [`cut`](Rules::cut).
    pub fn destroy_half(self, shape: Shape) -> Shape {
        self.cut(shape)[0]
    }

    /// Cuts both shapes, and gives the east of `a` with the west of `b`, then the east of
    /// `b` with the west of `a`.
    pub fn swap(self, a: Shape, b: Shape) -> [Shape; 2] {
        let ([east_a, west_a], [east_b, west_b]) = (self.cut(a), self.cut(b));
        [(east_a, west_b), (east_b, west_a)].map(|(east, west)| Shape(std::array::from_fn(|i| east.0[i] | west.0[i])))
    }

    /// Lifts the shape onto a pin under each part of its bottom layer. A layer pushed
    /// over the limit is lost, with every crystal cluster that reaches into it.
    pub fn pin(self, shape: Shape) -> Shape {
        let mut lifted = Pile([0; MOST_LAYERS + 1]);
        lifted.0[0] = bytes(filled(shape.0[0])) & everywhere(Part::Pin.cell());
        lifted.0[1..].copy_from_slice(&shape.0);
        let excess = PileMask::MAX << (4 * self.layer_limit());
        self.settled(Pile(std::array::from_fn(|i| lifted.0[i])), excess | lifted.clusters(excess))
    }

    /// The pin pusher as first announced: clears a quadrant, puts one pin in its bottom
    /// layer, and settles.
    pub fn pin_quadrant(self, shape: Shape, quadrant: Quadrant) -> Shape {
        let column = bytes(1 << quadrant as u8);
        let mut layers = shape.0.map(|layer| layer & !column);
        layers[0] |= column & everywhere(Part::Pin.cell());
        self.settled(Pile(layers), 0)
    }

    /// Colors the solids of the top layer, but for refined ones. In shapez 1, it colors every layer.
    pub fn paint(self, mut shape: Shape, color: Color) -> Shape {
        let lowest = if self.has_gravity { shape.layers().saturating_sub(1) } else { 0 };
        for layer in &mut shape.0[lowest..] {
            let painted = bytes(paintable(*layer)) & everywhere(COLOR);
            *layer = *layer & !painted | everywhere(color as u8) & painted;
        }
        shape
    }

    /// Turns every empty cell and every pin into a crystal, up to the top layer.
    pub fn crystal(self, mut shape: Shape, color: Color) -> Shape {
        let layers = shape.layers();
        for layer in &mut shape.0[..layers] {
            let kept = bytes(solids(*layer) | crystals(*layer));
            *layer = *layer & kept | everywhere(Part::Crystal(color).cell()) & !kept;
        }
        shape
    }
}

/// The layer at which `top` comes to rest when it descends in one piece.
pub(super) fn rigid_lift(bottom: Shape, top: Shape) -> usize {
    let (below, above) = (Pile(bottom.0).mask(filled), Pile(top.0).mask(filled));
    (0..MOST_LAYERS).rfind(|lift| below & above << (4 * lift) != 0).map_or(0, |collides| collides + 1)
}
