//! Gravity, on bit masks.
//!
//! A pile is layers of cells, as in a shape, but may be taller while a machine works on it.
//! A mask has four bits for each layer, bottom first, so "above" is a shift by four.

use super::cell::{COLOR, CRYSTAL, FILLED, SOLID, SPARES};

pub type PileMask = u64;

pub const EAST: PileMask = 0x3333_3333_3333_3333;
pub const WEST: PileMask = !EAST;
pub const FIRST_QUADRANT: PileMask = 0x1111_1111_1111_1111;
/// The same in a shape's own layers.
#[cfg(feature = "cli")]
pub const COLUMN: PileMask = 0x1_1111;

/// A layer with this cell in each quadrant.
pub fn everywhere(cell: u8) -> u32 {
    u32::from_le_bytes([cell; 4])
}

/// How many layers a mask takes, with any empty ones below its highest.
pub fn height(mask: PileMask) -> usize {
    (PileMask::BITS - mask.leading_zeros()).div_ceil(4) as usize
}

/// One bit for each cell of a layer that has this flag.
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

/// The solids that take paint. A refined one's spare value overflows its four bits here.
pub fn paintable(layer: u32) -> u8 {
    solids(layer) & !flagged((layer & everywhere(COLOR)) + everywhere(SPARES), COLOR + 1)
}

pub fn crystals(layer: u32) -> u8 {
    flagged(layer, CRYSTAL) & !solids(layer)
}

/// The bytes of the quadrants whose bits are set.
pub fn bytes(quadrants: u8) -> u32 {
    ((u32::from(quadrants & 15) * 0x0020_4081) & 0x0101_0101) * 0xff
}

/// The cells beside these, on each layer's ring.
const fn beside(mask: PileMask) -> PileMask {
    let last = FIRST_QUADRANT << 3;
    (mask & !last) << 1 | (mask & last) >> 3 | (mask & !FIRST_QUADRANT) >> 1 | (mask & FIRST_QUADRANT) << 3
}

/// For each layer's sticky cells (low nibble) and pins (high nibble), its groups, a nibble each.
const GROUPS: [u16; 256] = {
    let mut table = [0; 256];
    let mut index = 0;
    while index < 256 {
        let sticky = index as PileMask & 15;
        let (mut left, mut shift) = (sticky | index as PileMask >> 4, 0);
        while left != 0 {
            let mut group = 1 << left.trailing_zeros();
            if group & sticky != 0 {
                group |= beside(group) & sticky;
                group |= beside(group) & sticky;
            }
            table[index] |= (group as u16) << shift;
            (left, shift) = (left & !group, shift + 4);
        }
        index += 1;
    }
    table
};

/// A layer's groups, each as a mask of quadrants.
pub fn groups(layer: u32) -> impl Iterator<Item = u8> {
    let sticky = solids(layer) | crystals(layer);
    let mut packed = GROUPS[usize::from(sticky | (filled(layer) & !sticky) << 4)];
    std::iter::from_fn(move || {
        let group = (packed & 15) as u8;
        packed >>= 4;
        (group != 0).then_some(group)
    })
}

/// Grows a mask until `more` adds nothing.
fn spread(mut mask: PileMask, more: impl Fn(PileMask) -> PileMask) -> PileMask {
    loop {
        match mask | more(mask) {
            same if same == mask => return mask,
            grown => mask = grown,
        }
    }
}

/// A group that fell: its layer, its quadrants, and the layer where it landed.
pub type Fall = (usize, u8, usize);

#[derive(Clone, Copy)]
pub struct Pile<const LAYERS: usize>(pub [u32; LAYERS]);

impl<const LAYERS: usize> Pile<LAYERS> {
    pub fn mask(&self, cells: fn(u32) -> u8) -> PileMask {
        self.0.iter().rev().fold(0, |mask, &layer| mask << 4 | PileMask::from(cells(layer)))
    }

    pub fn remove(&mut self, mask: PileMask) {
        self.0.iter_mut().enumerate().for_each(|(i, layer)| *layer &= !bytes((mask >> (4 * i)) as u8));
    }

    pub fn unsupported(&self) -> PileMask {
        let (parts, crystals) = (self.mask(filled), self.mask(crystals));
        let sticky = self.mask(solids) | crystals;
        let held = |supported: PileMask| {
            (supported << 4 & parts) | (beside(supported & sticky) & sticky) | ((supported & crystals) >> 4 & crystals)
        };
        parts & !spread(parts & 15, held)
    }

    /// The clusters that have a crystal in `among`.
    pub fn clusters(&self, among: PileMask) -> PileMask {
        let crystals = self.mask(crystals);
        spread(among & crystals, |found| (beside(found) | found << 4 | found >> 4) & crystals)
    }

    /// The clusters that have crystals in both halves.
    pub fn clusters_across_the_cut(&self) -> PileMask {
        let crystals = self.mask(crystals);
        self.clusters(beside(crystals & EAST) & WEST)
    }

    /// Shatters unsupported crystals, which it returns, and drops unsupported groups.
    pub fn settle(&mut self, mut fell: impl FnMut(Fall)) -> PileMask {
        let unsupported = self.unsupported();
        if unsupported == 0 {
            return 0;
        }
        let shattered = unsupported & self.mask(crystals);
        self.remove(shattered);
        for from in 1..LAYERS {
            let loose = self.0[from] & bytes((unsupported >> (4 * from)) as u8);
            self.0[from] &= !loose;
            for group in groups(loose) {
                let to = (0..from).rfind(|&below| filled(self.0[below]) & group != 0).map_or(0, |below| below + 1);
                self.0[to] |= loose & bytes(group);
                fell((from, group, to));
            }
        }
        shattered
    }
}
