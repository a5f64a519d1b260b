//! Where a sprite has one color all around, so that it need not be sampled there.

use tiny_skia::Pixmap;

/// A tile's side in pixels.
const TILE: usize = 4;
/// A tile is flat if it and the three to its right and below it have one color. So from any place
/// in it, a place this much further right and down still lies between pixels of that color.
pub const REACH: usize = TILE - 1;

/// No premultiplied pixel has color without alpha.
const MIXED: u32 = u32::from_le_bytes([255, 0, 0, 0]);

#[derive(Default)]
pub struct Flats {
    colors: Vec<u32>,
    columns: usize,
}

impl Flats {
    pub fn of(sprite: &Pixmap) -> Flats {
        let (width, pixels) = (sprite.width() as usize, sprite.data().as_chunks::<4>().0);
        // The last column is never whole, which keeps a row's end apart from the next one's start.
        let columns = width / TILE + 1;
        let mut own = Vec::new();
        for rows in pixels.chunks_exact(TILE * width) {
            let color_at = |x: usize| {
                let is_flat = (0..TILE).all(|y| rows[y * width + x..][..TILE] == [rows[x]; TILE]);
                if is_flat { u32::from_le_bytes(rows[x]) } else { MIXED }
            };
            own.extend((0..columns - 1).map(|column| color_at(column * TILE)).chain([MIXED]));
        }
        let is_shared = |at: usize| [1, columns, columns + 1].iter().all(|step| own.get(at + step) == Some(&own[at]));
        Flats { colors: (0..own.len()).map(|at| if is_shared(at) { own[at] } else { MIXED }).collect(), columns }
    }

    /// The color of the tile that this pixel is in, as a number, if that is flat. It may be up to a tile outside.
    #[inline]
    pub fn at(&self, x: i64, y: i64) -> Option<u32> {
        let at = (y >> TILE.ilog2()) * self.columns as i64 + (x >> TILE.ilog2());
        self.colors.get(at as usize).copied().filter(|color| *color != MIXED)
    }
}
