//! Reduces a picture to 256 colors where that loses nothing visible. A card with one tint
//! then takes a third of the bytes, and compresses in half the time.

/// How far a channel may be from its palette entry, tried in turn.
const UNSEEN: [u8; 3] = [4, 7, 10];
/// For GIF, which has no other way.
const COARSE: [u8; 4] = [16, 24, 40, 64];
/// A color that runs this long is a flat fill, and is kept exactly.
const FLAT_RUN: usize = 12;
/// Flat fills are looked for in every so many rows, and may take this many entries.
const FLAT_ROW_PITCH: usize = 24;
const MOST_FLATS: usize = 64;
/// So many pixels are looked up together.
const RUN: usize = 8;
const CELLS: usize = 1 << 18;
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

pub fn indexed_at_any_cost(rgba: &[u8], width: usize) -> Indexed {
    let coarse = || COARSE.into_iter().find_map(|tolerance| index(rgba.as_chunks().0, width, tolerance));
    indexed(rgba, width).or_else(coarse).expect("at the last tolerance, 256 colors cover them all")
}

struct Palette {
    colors: Vec<[u8; 3]>,
    /// The same colors by channel, so that all are compared at once.
    channels: [[u8; 256]; 3],
    /// For each color cut to 6 bits a channel, its index plus 1, or 0 if it has not been met.
    cells: Box<[u16; CELLS]>,
    tolerance: u8,
}

impl Palette {
    fn cell(pixel: [u8; 4]) -> u32 {
        let bits = u32::from_le_bytes(pixel);
        bits >> 2 & 0x3f | bits >> 4 & 0xfc0 | bits >> 6 & 0x3_f000
    }

    #[inline]
    fn index(&mut self, pixel: [u8; 4]) -> Option<u8> {
        match self.cells[Palette::cell(pixel) as usize] {
            0 => self.meet(pixel, self.tolerance),
            known => Some((known - 1) as u8),
        }
    }

    #[inline]
    fn index_each(&mut self, pixels: &[[u8; 4]], indexes: &mut [u8]) -> Option<()> {
        for (index, &pixel) in indexes.iter_mut().zip(pixels) {
            *index = self.index(pixel)?;
        }
        Some(())
    }

    #[cold]
    fn meet(&mut self, pixel: [u8; 4], tolerance: u8) -> Option<u8> {
        let [reds, greens, blues] = &self.channels;
        let distance =
            |i: usize| reds[i].abs_diff(pixel[0]).max(greens[i].abs_diff(pixel[1])).max(blues[i].abs_diff(pixel[2]));
        let distances: [u8; 256] = std::array::from_fn(distance);
        let known = &distances[..self.colors.len()];
        let nearest = known.iter().copied().min().filter(|&nearest| nearest <= tolerance);
        let index =
            nearest.and_then(|nearest| known.iter().position(|&distance| distance == nearest)).unwrap_or(known.len());
        if index == self.colors.len() {
            self.colors.push([pixel[0], pixel[1], pixel[2]]);
            self.channels.iter_mut().zip(pixel).for_each(|(channel, value)| channel[index % 256] = value);
        }
        self.cells[Palette::cell(pixel) as usize] = index as u16 + 1;
        u8::try_from(index).ok()
    }
}

fn is_all(run: &[[u8; 4]; RUN], color: [u8; 4]) -> bool {
    let two = u64::from(u32::from_le_bytes(color)) * 0x1_0000_0001;
    run.as_flattened().as_chunks().0.iter().fold(0, |differs, &pair| differs | u64::from_le_bytes(pair) ^ two) == 0
}

fn index(pixels: &[[u8; 4]], width: usize, tolerance: u8) -> Option<Indexed> {
    let mut palette =
        Palette { colors: Vec::new(), channels: [[0; 256]; 3], cells: vec![0; CELLS].try_into().ok()?, tolerance };
    palette.meet(WHITE, 0);
    let samples = pixels.chunks(width).step_by(FLAT_ROW_PITCH).flat_map(|row| row.chunks_exact(FLAT_RUN));
    for run in samples.filter(|run| run[0] != WHITE && run.iter().all(|pixel| *pixel == run[0])) {
        if palette.cells[Palette::cell(run[0]) as usize] == 0 && palette.colors.len() < MOST_FLATS {
            palette.meet(run[0], 0);
        }
    }
    let mut indexes = vec![0; pixels.len()];
    let ((outs, out_rest), (runs, rest)) = (indexes.as_chunks_mut::<RUN>(), pixels.as_chunks::<RUN>());
    for (out, run) in outs.iter_mut().zip(runs) {
        // Most of a card is paper, whose index is there already, or flat tint.
        if is_all(run, WHITE) {
            continue;
        } else if is_all(run, run[0]) {
            *out = [palette.index(run[0])?; RUN];
        } else {
            palette.index_each(run, out)?;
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
