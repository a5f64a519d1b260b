//! Takes shapes apart, by masks of their cells.

use crate::games::shapez::engine::pile::{Pile, PileMask, bytes, everywhere, filled};
use crate::games::shapez::engine::shape::{MOST_LAYERS, Part, Shape};

pub const LAYER: PileMask = 0xf;

/// The lowest `count` layers.
pub fn layers_below(count: usize) -> PileMask {
    (1 << (4 * count)) - 1
}

/// Each part of a mask, but for the empty one.
pub fn subsets(mask: PileMask) -> impl Iterator<Item = PileMask> {
    std::iter::successors(Some(mask), move |subset| Some(subset.wrapping_sub(1) & mask))
        .take_while(|&subset| subset != 0)
}

impl Shape {
    pub(super) fn mask(self, cells: fn(u32) -> u8) -> PileMask {
        Pile(self.0).mask(cells)
    }

    pub(super) fn cells(self) -> PileMask {
        self.mask(filled)
    }

    pub(super) fn cells_of(self, wanted: Part) -> PileMask {
        let bits = self.parts().filter(|(.., part)| *part == wanted);
        bits.fold(0, |mask, (layer, quadrant, _)| mask | 1 << (4 * layer + quadrant as usize))
    }

    pub(super) fn only(self, mask: PileMask) -> Shape {
        Shape(std::array::from_fn(|i| self.0[i] & bytes((mask >> (4 * i)) as u8)))
    }

    /// With these cells taken from another shape.
    pub(super) fn patched(self, mask: PileMask, other: Shape) -> Shape {
        let (kept, patch) = (self.only(!mask), other.only(mask));
        Shape(std::array::from_fn(|i| kept.0[i] | patch.0[i]))
    }

    pub(super) fn with(self, mask: PileMask, part: Part) -> Shape {
        self.patched(mask, Shape([everywhere(part.cell()); MOST_LAYERS]))
    }

    /// Without its lowest `count` layers.
    pub(super) fn lowered(self, count: usize) -> Shape {
        Shape(std::array::from_fn(|i| self.0.get(i + count).copied().unwrap_or(0)))
    }

    /// Without the empty layers under it.
    pub(super) fn grounded(self) -> Shape {
        self.lowered(self.0.iter().position(|&layer| layer != 0).unwrap_or(0))
    }

    pub(super) fn has_no_empty_layer(self) -> bool {
        self.0[..self.layers()].iter().all(|&layer| layer != 0)
    }

    /// As a mirror at the cut shows it.
    pub(super) fn mirrored(self) -> Shape {
        Shape(self.0.map(u32::swap_bytes))
    }

    /// The empty cells that have a part somewhere above them.
    pub(super) fn hollows(self) -> PileMask {
        (1..MOST_LAYERS).fold(0, |under, depth| under | self.cells() >> (4 * depth)) & !self.cells()
    }
}
