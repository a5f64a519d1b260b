//! Support, falling and crystal clusters, computed on bit masks.
//!
//! A pile is layers of cells, as in a shape, but may be taller while a machine works on it.
//! A mask has four bits for each layer, bottom first, so "above" is a shift by four.

use super::cell::{COLOR, CRYSTAL, FILLED, SOLID, SPARE_COLORS};

pub type PileMask = u64;

pub const EAST: PileMask = 0x3333_3333_3333_3333;
pub const WEST: PileMask = !EAST;
/// Quadrant 0 of every layer.
pub const FIRST_QUADRANT: PileMask = 0x1111_1111_1111_1111;
/// Quadrant 0 of the five layers that a shape can have.
#[cfg(feature = "cli")]
pub const COLUMN: PileMask = 0x1_1111;

/// Returns a layer that has this cell in each quadrant.
pub fn in_all_quadrants(cell: u8) -> u32 {
    u32::from_le_bytes([cell; 4])
}

/// Returns the number of layers up to a mask's highest cell.
pub fn height(mask: PileMask) -> usize {
    (PileMask::BITS - mask.leading_zeros()).div_ceil(4) as usize
}

/// Returns one bit for each cell of a layer that has this flag.
fn flagged(layer: u32, flag: u8) -> u8 {
    // The product gathers the four bytes' low bits into the top nibble.
    (((layer >> flag.trailing_zeros()) & 0x0101_0101).wrapping_mul(0x1020_4080) >> 28) as u8
}

pub fn filled(layer: u32) -> u8 {
    flagged(layer, FILLED)
}

pub fn solids(layer: u32) -> u8 {
    flagged(layer, SOLID)
}

/// Returns one bit for each solid of a layer that is not refined, and so takes paint.
pub fn paintable(layer: u32) -> u8 {
    // A refined solid has a spare color value, which this sum carries out of the four color bits.
    let refined = flagged((layer & in_all_quadrants(COLOR)) + in_all_quadrants(SPARE_COLORS), COLOR + 1);
    solids(layer) & !refined
}

pub fn crystals(layer: u32) -> u8 {
    flagged(layer, CRYSTAL) & !solids(layer)
}

/// Widens one bit for each quadrant to one byte for each, to mask a layer with.
pub fn byte_mask(quadrants: u8) -> u32 {
    // The first product spreads the four bits to the low bits of the four bytes.
    ((u32::from(quadrants & 15) * 0x0020_4081) & 0x0101_0101) * 0xff
}

/// Returns the left and right neighbors of these cells. Quadrants 3 and 0 are neighbors too.
const fn beside(mask: PileMask) -> PileMask {
    let last = FIRST_QUADRANT << 3;
    (mask & !last) << 1 | (mask & last) >> 3 | (mask & !FIRST_QUADRANT) >> 1 | (mask & FIRST_QUADRANT) << 3
}

/// The groups of every possible layer. An index has the layer's sticky cells in its low nibble and its pins in the
/// high one. An entry has one nibble for each group.
const GROUPS: [u16; 256] = {
    let mut table = [0; 256];
    let mut index = 0;
    while index < 256 {
        let sticky = index as PileMask & 15;
        let mut ungrouped = sticky | index as PileMask >> 4;
        let mut shift = 0;
        while ungrouped != 0 {
            let mut group = 1 << ungrouped.trailing_zeros();
            if group & sticky != 0 {
                // Two steps to each side reach all four quadrants.
                group |= beside(group) & sticky;
                group |= beside(group) & sticky;
            }
            table[index] |= (group as u16) << shift;
            ungrouped &= !group;
            shift += 4;
        }
        index += 1;
    }
    table
};

/// Returns a layer's groups, each as a mask of quadrants.
pub fn groups(layer: u32) -> impl Iterator<Item = u8> {
    let sticky = solids(layer) | crystals(layer);
    let mut packed = GROUPS[usize::from(sticky | (filled(layer) & !sticky) << 4)];
    std::iter::from_fn(move || {
        let group = (packed & 15) as u8;
        packed >>= 4;
        (group != 0).then_some(group)
    })
}

/// Grows a mask until `neighbors` adds nothing.
fn flood_fill(mut mask: PileMask, neighbors: impl Fn(PileMask) -> PileMask) -> PileMask {
    loop {
        match mask | neighbors(mask) {
            same if same == mask => return mask,
            grown => mask = grown,
        }
    }
}

/// A group that fell: its layer, its quadrants, and the layer where it landed.
pub type Fall = (usize, u8, usize);

/// Layers of cells from the bottom up, with one byte for each quadrant.
#[derive(Clone, Copy)]
pub struct CellPile<const LAYERS: usize>(pub [u32; LAYERS]);

impl<const LAYERS: usize> CellPile<LAYERS> {
    /// Returns the mask of the cells that `cells` selects in each layer.
    pub fn mask(&self, cells: fn(u32) -> u8) -> PileMask {
        self.0.iter().rev().fold(0, |mask, &layer| mask << 4 | PileMask::from(cells(layer)))
    }

    pub fn remove(&mut self, mask: PileMask) {
        for (index, layer) in self.0.iter_mut().enumerate() {
            *layer &= !byte_mask((mask >> (4 * index)) as u8);
        }
    }

    /// Returns the parts that no chain of support joins to the ground.
    pub fn unsupported(&self) -> PileMask {
        let parts = self.mask(filled);
        let crystals = self.mask(crystals);
        let sticky = self.mask(solids) | crystals;
        let held_by = |supported: PileMask| {
            let resting = supported << 4 & parts;
            let sticking = beside(supported & sticky) & sticky;
            let hanging = (supported & crystals) >> 4 & crystals;
            resting | sticking | hanging
        };
        let on_ground = parts & 15;
        parts & !flood_fill(on_ground, held_by)
    }

    /// Returns the clusters that have a crystal in `among`. A cluster is a set of crystals that touch.
    pub fn clusters(&self, among: PileMask) -> PileMask {
        let crystals = self.mask(crystals);
        flood_fill(among & crystals, |found| (beside(found) | found << 4 | found >> 4) & crystals)
    }

    /// Returns the clusters that have crystals in both halves.
    pub fn clusters_across_the_cut(&self) -> PileMask {
        let crystals = self.mask(crystals);
        self.clusters(beside(crystals & EAST) & WEST)
    }

    /// Shatters unsupported crystals and drops unsupported groups. Returns the shattered crystals.
    pub fn settle(&mut self, mut on_fall: impl FnMut(Fall)) -> PileMask {
        let unsupported = self.unsupported();
        if unsupported == 0 {
            return 0;
        }
        let shattered = unsupported & self.mask(crystals);
        self.remove(shattered);
        for from in 1..LAYERS {
            let loose = self.0[from] & byte_mask((unsupported >> (4 * from)) as u8);
            self.0[from] &= !loose;
            for group in groups(loose) {
                let to = (0..from).rfind(|&below| filled(self.0[below]) & group != 0).map_or(0, |below| below + 1);
                self.0[to] |= loose & byte_mask(group);
                on_fall((from, group, to));
            }
        }
        shattered
    }
}
