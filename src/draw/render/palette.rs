//! Reduces a picture to 255 colors where that loses nothing visible. A card with one tint
//! then takes a third of the bytes, and compresses in half the time.

use wide::bytemuck::cast;
use wide::{u8x16, u32x4};

use super::lanes::{FOUR, Pixels};

/// How far a channel may be from its palette entry, tried in turn.
const UNSEEN: [u8; 3] = [4, 7, 10];
/// For GIF, which has no other way.
const COARSE: [u8; 4] = [16, 24, 40, 64];
/// A color that runs this long is a flat fill, and is kept exactly.
const FLAT_RUN: usize = 12;
/// Flat fills are looked for in every so many rows, and may take this many entries.
const FLAT_ROW_PITCH: usize = 24;
const MOST_FLATS: usize = 64;
/// So many pixels are looked up together, or passed over together if they are bare paper.
const STRETCH: usize = 4 * FOUR;
const CELLS: usize = 1 << 18;
/// In place of an index, so a palette has one color fewer.
const UNMET: u8 = 255;
const WHITE: [u8; 4] = [255; 4];

pub struct Indexed {
    /// White is always first.
    pub colors: Vec<[u8; 3]>,
    pub indexes: Vec<u8>,
}

/// `None` for full-color art. Alpha is ignored.
pub fn indexed(rgba: &[u8], width: usize) -> Option<Indexed> {
    UNSEEN.into_iter().find_map(|tolerance| index(rgba.as_chunks().0, width, tolerance))
}

#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn indexed_at_any_cost(rgba: &[u8], width: usize) -> Indexed {
    let coarse = || COARSE.into_iter().find_map(|tolerance| index(rgba.as_chunks().0, width, tolerance));
    indexed(rgba, width).or_else(coarse).expect("at the last tolerance, 255 colors cover them all")
}

struct Palette {
    colors: Vec<[u8; 3]>,
    /// The same colors by channel, so that sixteen are compared at once. The rest is white, as the first is.
    channels: [[u8; 256]; 3],
    /// For each color cut to 6 bits a channel, its index, or `UNMET`.
    cells: Box<[u8; CELLS]>,
    tolerance: u8,
}

impl Palette {
    #[inline]
    fn cells_of(run: Pixels) -> [u32; FOUR] {
        let (bits, mask) = (cast::<_, u32x4>(run), u32x4::splat);
        cast(bits >> 2 & mask(0x3f) | bits >> 4 & mask(0xfc0) | bits >> 6 & mask(0x3_f000))
    }

    fn cell(pixel: [u8; 4]) -> usize {
        Palette::cells_of([pixel; FOUR])[0] as usize
    }

    /// Each pixel's index, or `UNMET`.
    #[inline(always)]
    fn known(&self, stretch: &[[u8; 4]; STRETCH]) -> u8x16 {
        let runs: [Pixels; STRETCH / FOUR] = cast(*stretch);
        let indexes = |run| Palette::cells_of(run).map(|cell| self.cells[cell as usize % CELLS]);
        cast(u32x4::from_array(runs.map(|run| u32::from_le_bytes(indexes(run)))))
    }

    fn index(&mut self, pixel: [u8; 4]) -> Option<u8> {
        match self.cells[Palette::cell(pixel)] {
            UNMET => self.meet(pixel, self.tolerance),
            known => Some(known),
        }
    }

    #[inline(never)]
    fn index_each(&mut self, pixels: &[[u8; 4]], indexes: &mut [u8]) -> Option<()> {
        for (index, &pixel) in indexes.iter_mut().zip(pixels) {
            *index = self.index(pixel)?;
        }
        Some(())
    }

    #[cold]
    fn meet(&mut self, pixel: [u8; 4], tolerance: u8) -> Option<u8> {
        let distances_at = |at: usize| {
            let apart = |channel: usize| {
                let (known, new) =
                    (u8x16::from_array(self.channels[channel].as_chunks().0[at]), u8x16::splat(pixel[channel]));
                known.max(new) - known.min(new)
            };
            apart(0).max(apart(1)).max(apart(2))
        };
        let mut sixteens = 0..self.colors.len().div_ceil(16);
        let nearest = sixteens.clone().map(distances_at).fold(u8x16::MAX, u8x16::min).reduce_min();
        let place_in = |at: usize| {
            let equal = distances_at(at).simd_eq(u8x16::splat(nearest)).to_bitmask();
            (equal != 0).then(|| 16 * at + equal.trailing_zeros() as usize)
        };
        let index = if nearest <= tolerance { sixteens.find_map(place_in)? } else { self.colors.len() };
        if index == self.colors.len() {
            self.colors.push([pixel[0], pixel[1], pixel[2]]);
            self.channels.iter_mut().zip(pixel).for_each(|(channel, value)| channel[index] = value);
        }
        self.cells[Palette::cell(pixel)] = u8::try_from(index).ok().filter(|&index| index != UNMET)?;
        Some(index as u8)
    }
}

#[inline]
fn is_all(stretch: &[[u8; 4]; STRETCH], color: [u8; 4]) -> bool {
    let color: u32x4 = cast([color; FOUR]);
    stretch.as_chunks::<FOUR>().0.iter().fold(u32x4::ZERO, |differs, &run| differs | cast::<_, u32x4>(run) ^ color)
        == u32x4::ZERO
}

fn index(pixels: &[[u8; 4]], width: usize, tolerance: u8) -> Option<Indexed> {
    let mut palette = Palette {
        colors: Vec::new(),
        channels: [[255; 256]; 3],
        cells: vec![UNMET; CELLS].try_into().ok()?,
        tolerance,
    };
    palette.meet(WHITE, 0);
    let samples = pixels.chunks(width).step_by(FLAT_ROW_PITCH).flat_map(|row| row.chunks_exact(FLAT_RUN));
    for run in samples.filter(|run| run[0] != WHITE && run.iter().all(|pixel| *pixel == run[0])) {
        if palette.cells[Palette::cell(run[0])] == UNMET && palette.colors.len() < MOST_FLATS {
            palette.meet(run[0], 0);
        }
    }
    let mut indexes = vec![0; pixels.len()];
    let ((outs, out_rest), (stretches, rest)) = (indexes.as_chunks_mut::<STRETCH>(), pixels.as_chunks::<STRETCH>());
    for (out, stretch) in outs.iter_mut().zip(stretches) {
        // Most of a card is paper, whose index is there already, or flat tint.
        if is_all(stretch, WHITE) {
            continue;
        } else if is_all(stretch, stretch[0]) {
            *out = [palette.index(stretch[0])?; STRETCH];
        } else {
            let known = palette.known(stretch);
            *out = known.to_array();
            if known.simd_eq(u8x16::splat(UNMET)).any() {
                palette.index_each(stretch, out)?;
            }
        }
    }
    palette.index_each(rest, out_rest)?;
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
        let most =
            pixels.iter().zip(shown).flat_map(|(pixel, shown)| [0, 1, 2].map(|i| pixel[i].abs_diff(shown[i]))).max();
        assert!(most <= Some(43), "{most:?}");
    }
}
