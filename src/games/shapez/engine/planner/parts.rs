//! Takes shapes apart, by masks of their cells.

use crate::games::shapez::engine::pile::{CellPile, PileMask, byte_mask, filled, in_all_quadrants};
use crate::games::shapez::engine::shape::{MAX_LAYERS, Part, Shape};

/// The mask of the bottom layer.
pub const LAYER: PileMask = 0xf;

/// Returns the mask of the lowest `count` layers.
pub fn layers_below(count: usize) -> PileMask {
    (1 << (4 * count)) - 1
}

/// Returns every subset of a mask, except the empty one.
pub fn subsets(mask: PileMask) -> impl Iterator<Item = PileMask> {
    std::iter::successors(Some(mask), move |subset| Some(subset.wrapping_sub(1) & mask))
        .take_while(|&subset| subset != 0)
}

impl Shape {
    pub(super) fn mask(self, cells: fn(u32) -> u8) -> PileMask {
        CellPile(self.0).mask(cells)
    }

    /// Returns the mask of the filled cells.
    pub(super) fn cells(self) -> PileMask {
        self.mask(filled)
    }

    /// Returns the mask of the cells that hold this part.
    pub(super) fn cells_of(self, wanted: Part) -> PileMask {
        let bits = self.parts().filter(|(.., part)| *part == wanted);
        bits.fold(0, |mask, (layer, quadrant, _)| mask | 1 << (4 * layer + quadrant as usize))
    }

    /// Returns the shape with only the cells of `mask`.
    pub(super) fn only(self, mask: PileMask) -> Shape {
        Shape(std::array::from_fn(|i| self.0[i] & byte_mask((mask >> (4 * i)) as u8)))
    }

    /// Returns the shape with the cells of `mask` taken from `other`.
    pub(super) fn patched(self, mask: PileMask, other: Shape) -> Shape {
        let kept = self.only(!mask);
        let patch = other.only(mask);
        Shape(std::array::from_fn(|i| kept.0[i] | patch.0[i]))
    }

    /// Returns the shape with `part` in each cell of `mask`.
    pub(super) fn with(self, mask: PileMask, part: Part) -> Shape {
        self.patched(mask, Shape([in_all_quadrants(part.cell()); MAX_LAYERS]))
    }

    /// Returns the shape without its lowest `count` layers.
    pub(super) fn lowered(self, count: usize) -> Shape {
        Shape(std::array::from_fn(|i| self.0.get(i + count).copied().unwrap_or(0)))
    }

    /// Returns the shape without the empty layers under it.
    pub(super) fn grounded(self) -> Shape {
        self.lowered(self.0.iter().position(|&layer| layer != 0).unwrap_or(0))
    }

    pub(super) fn has_no_empty_layer(self) -> bool {
        self.0[..self.layers()].iter().all(|&layer| layer != 0)
    }

    /// Returns the shape's mirror image, with east and west exchanged.
    pub(super) fn mirrored(self) -> Shape {
        Shape(self.0.map(u32::swap_bytes))
    }

    /// Returns the empty cells that have a part somewhere above them.
    pub(super) fn hollows(self) -> PileMask {
        (1..MAX_LAYERS).fold(0, |under, depth| under | self.cells() >> (4 * depth)) & !self.cells()
    }
}
