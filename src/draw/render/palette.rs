//! Reduces a picture to 255 colors where that loses nothing visible. A card with one tint
//! then takes a third of the bytes, and compresses in half the time.

use wide::bytemuck::cast;
use wide::{u8x16, u32x4};

use super::lanes::{FOUR, Pixels, map_four};

/// How far a channel may be from its palette entry. These tolerances are tried in turn.
const INVISIBLE_TOLERANCES: [u8; 3] = [4, 7, 10];
/// Tolerances that visibly change colors. They are for GIF, which cannot store full color.
const COARSE_TOLERANCES: [u8; 4] = [16, 24, 40, 64];
/// A color that runs this long is a flat fill, and is kept exactly.
const FLAT_RUN: usize = 12;
/// One row in this many is searched for flat fills.
const FLAT_ROW_PITCH: usize = 24;
/// Flat fills stop getting exact entries once the palette has this many colors.
const MAX_FLAT_COLORS: usize = 64;
/// This many pixels are looked up together, or skipped together if they are bare paper.
const BLOCK: usize = 4 * FOUR;
/// A cell is a color cut to 6 bits per channel. All the colors of a cell share one palette index.
const CELLS: usize = 1 << 18;
/// Marks a cell that has no index yet. This is why a palette has 255 colors and not 256.
const UNASSIGNED: u8 = 255;
const WHITE: [u8; 4] = [255; 4];
const WHITE_INDEX: u8 = 0;

pub struct Indexed {
    /// White is always first.
    pub colors: Vec<[u8; 3]>,
    pub indexes: Vec<u8>,
}

/// Reduces a picture to a palette. Returns `None` if that would visibly change it. Alpha is ignored.
pub fn indexed(rgba: &[u8], width: usize) -> Option<Indexed> {
    INVISIBLE_TOLERANCES.into_iter().find_map(|tolerance| quantize(rgba.as_chunks().0, width, tolerance))
}

/// Reduces a picture to a palette, even where that visibly changes it.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn indexed_at_any_cost(rgba: &[u8], width: usize) -> Indexed {
    let coarse = || COARSE_TOLERANCES.into_iter().find_map(|tolerance| quantize(rgba.as_chunks().0, width, tolerance));
    indexed(rgba, width).or_else(coarse).expect("at the last tolerance, 255 colors cover them all")
}

struct Palette {
    colors: Vec<[u8; 3]>,
    /// The colors again, by channel, so that sixteen are compared at once. Unused entries are white, like the first.
    channels: [[u8; 256]; 3],
    /// Each cell's palette index, or `UNASSIGNED`.
    cells: Box<[u8; CELLS]>,
    tolerance: u8,
}

impl Palette {
    /// Returns each pixel's cell, which packs the top 6 bits of red, green and blue.
    #[inline]
    fn cells_of(run: Pixels) -> [u32; FOUR] {
        let bits: u32x4 = cast(run);
        let mask = u32x4::splat;
        cast(bits >> 2 & mask(0x3f) | bits >> 4 & mask(0xfc0) | bits >> 6 & mask(0x3_f000))
    }

    fn cell(pixel: [u8; 4]) -> usize {
        Palette::cells_of([pixel; FOUR])[0] as usize
    }

    /// Returns each pixel's index, or `UNASSIGNED` where its cell has none yet.
    #[inline(always)]
    fn cached_indexes(&self, block: &[[u8; 4]; BLOCK]) -> u8x16 {
        let runs: [Pixels; BLOCK / FOUR] = cast(*block);
        let indexes = |run| map_four(Palette::cells_of(run), |cell| self.cells[cell as usize % CELLS]);
        cast(u32x4::from_array(map_four(runs, |run| u32::from_le_bytes(indexes(run)))))
    }

    /// Returns a pixel's index, and assigns one if need be. Returns `None` if the palette is full.
    fn index(&mut self, pixel: [u8; 4]) -> Option<u8> {
        match self.cells[Palette::cell(pixel)] {
            UNASSIGNED => self.assign(pixel, self.tolerance),
            known => Some(known),
        }
    }

    /// Does for a block what [`Palette::index`] does for a pixel.
    #[inline(always)]
    fn index_block(&mut self, block: &[[u8; 4]; BLOCK]) -> Option<[u8; BLOCK]> {
        // Most of a card is paper or flat tint.
        if is_all(block, WHITE) {
            return Some([WHITE_INDEX; BLOCK]);
        }
        if is_all(block, block[0]) {
            return Some([self.index(block[0])?; BLOCK]);
        }
        let known = self.cached_indexes(block);
        if known.simd_eq(u8x16::splat(UNASSIGNED)).any() { self.index_each(block) } else { Some(known.to_array()) }
    }

    #[inline(never)]
    fn index_each(&mut self, block: &[[u8; 4]; BLOCK]) -> Option<[u8; BLOCK]> {
        let mut indexes = [0; BLOCK];
        for (index, &pixel) in indexes.iter_mut().zip(block) {
            *index = self.index(pixel)?;
        }
        Some(indexes)
    }

    /// Gives a pixel's cell the nearest color within `tolerance`, or else a new entry, and returns its index. Returns
    /// `None` if the palette is full.
    #[cold]
    fn assign(&mut self, pixel: [u8; 4], tolerance: u8) -> Option<u8> {
        // The palette is searched in groups of sixteen colors. A distance is the largest difference in any channel.
        let distances_in = |group: usize| {
            let difference = |channel: usize| {
                let known = u8x16::from_array(self.channels[channel].as_chunks().0[group]);
                let new = u8x16::splat(pixel[channel]);
                known.max(new) - known.min(new)
            };
            difference(0).max(difference(1)).max(difference(2))
        };
        let mut groups = 0..self.colors.len().div_ceil(16);
        let nearest = groups.clone().map(distances_in).fold(u8x16::MAX, u8x16::min).reduce_min();
        let nearest_in = |group: usize| {
            let equal = distances_in(group).simd_eq(u8x16::splat(nearest)).to_bitmask();
            (equal != 0).then(|| 16 * group + equal.trailing_zeros() as usize)
        };
        let index = if nearest <= tolerance { groups.find_map(nearest_in)? } else { self.colors.len() };
        if index == self.colors.len() {
            self.colors.push([pixel[0], pixel[1], pixel[2]]);
            for (channel, value) in self.channels.iter_mut().zip(pixel) {
                channel[index] = value;
            }
        }
        self.cells[Palette::cell(pixel)] = u8::try_from(index).ok().filter(|&index| index != UNASSIGNED)?;
        Some(index as u8)
    }
}

/// Whether every pixel of the block has this color.
#[inline]
fn is_all(block: &[[u8; 4]; BLOCK], color: [u8; 4]) -> bool {
    let color: u32x4 = cast([color; FOUR]);
    block.as_chunks::<FOUR>().0.iter().fold(u32x4::ZERO, |differs, &run| differs | cast::<_, u32x4>(run) ^ color)
        == u32x4::ZERO
}

/// Builds a palette at one tolerance. Returns `None` if the picture needs more than 255 colors.
fn quantize(pixels: &[[u8; 4]], width: usize, tolerance: u8) -> Option<Indexed> {
    let mut palette = Palette {
        colors: Vec::new(),
        channels: [[255; 256]; 3],
        cells: vec![UNASSIGNED; CELLS].try_into().ok()?,
        tolerance,
    };
    palette.assign(WHITE, 0);
    // Flat fills get their entries first, so that they stay exact.
    let samples = pixels.chunks(width).step_by(FLAT_ROW_PITCH).flat_map(|row| row.chunks_exact(FLAT_RUN));
    for run in samples.filter(|run| run[0] != WHITE && run.iter().all(|pixel| *pixel == run[0])) {
        if palette.cells[Palette::cell(run[0])] == UNASSIGNED && palette.colors.len() < MAX_FLAT_COLORS {
            palette.assign(run[0], 0);
        }
    }
    let (blocks, rest) = pixels.as_chunks::<BLOCK>();
    // The indexes grow block by block, since a picture with a photograph fails long before its end.
    let mut indexed_blocks = Vec::with_capacity(blocks.len() + 1);
    for block in blocks {
        indexed_blocks.push(palette.index_block(block)?);
    }
    let mut indexes = indexed_blocks.into_flattened();
    for &pixel in rest {
        indexes.push(palette.index(pixel)?);
    }
    Some(Indexed { colors: palette.colors, indexes })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flat_fills_stay_exact_and_ramps_stay_close() {
        let ramp = (0..=255u32).map(|step| [229, 52, 27, 255].map(|value| (value * step / 255) as u8));
        let pixels: Vec<[u8; 4]> = ramp.chain([[229, 52, 27, 255]; 256]).collect();
        let picture = indexed(pixels.as_flattened(), 512).unwrap();
        assert_eq!(picture.colors[usize::from(picture.indexes[400])], [229, 52, 27]);
        for (pixel, &index) in pixels.iter().zip(&picture.indexes) {
            assert!((0..3).all(|i| pixel[i].abs_diff(picture.colors[usize::from(index)][i]) <= 7));
        }
    }

    #[test]
    fn full_color_is_refused_unless_it_must_fit() {
        let pixels: Vec<[u8; 4]> =
            (0..32768u32).map(|i| [(i << 3) as u8, (i >> 5 << 3) as u8, (i >> 10 << 3) as u8, 255]).collect();
        assert!(indexed(pixels.as_flattened(), 256).is_none());
        let forced = indexed_at_any_cost(pixels.as_flattened(), 256);
        let shown = forced.indexes.iter().map(|&index| forced.colors[usize::from(index)]);
        let max_error =
            pixels.iter().zip(shown).flat_map(|(pixel, shown)| [0, 1, 2].map(|i| pixel[i].abs_diff(shown[i]))).max();
        assert!(max_error <= Some(43), "{max_error:?}");
    }
}
