//! Finds the areas of a sprite that have one color, so that they need not be sampled.

use tiny_skia::Pixmap;

/// A tile's side in pixels.
const TILE: usize = 4;
/// A tile is flat if the block of 2 × 2 tiles that starts with it has one color. So a sample that is taken up to
/// this many pixels right of and below any point of a flat tile has that color too.
pub const REACH: usize = TILE - 1;

/// Marks a tile that has several colors. No premultiplied pixel has this value, which is red without alpha.
const MIXED: u32 = u32::from_le_bytes([255, 0, 0, 0]);

/// A sprite's tiles, row by row. Each has its color if it is flat, and otherwise `MIXED`.
#[derive(Default)]
pub struct Flats {
    colors: Vec<u32>,
    columns: usize,
}

impl Flats {
    pub fn of(sprite: &Pixmap) -> Flats {
        let width = sprite.width() as usize;
        let pixels = sprite.data().as_chunks::<4>().0;
        // The last column is never whole, which keeps a row's end apart from the next one's start.
        let columns = width / TILE + 1;
        let mut tile_colors = Vec::new();
        for rows in pixels.chunks_exact(TILE * width) {
            let color_at = |x: usize| {
                let is_flat = (0..TILE).all(|y| rows[y * width + x..][..TILE] == [rows[x]; TILE]);
                if is_flat { u32::from_le_bytes(rows[x]) } else { MIXED }
            };
            tile_colors.extend((0..columns - 1).map(|column| color_at(column * TILE)).chain([MIXED]));
        }
        let matches_neighbors = |at: usize| {
            [1, columns, columns + 1].iter().all(|step| tile_colors.get(at + step) == Some(&tile_colors[at]))
        };
        Flats {
            colors: (0..tile_colors.len())
                .map(|at| if matches_neighbors(at) { tile_colors[at] } else { MIXED })
                .collect(),
            columns,
        }
    }

    /// Returns the packed color of the tile that holds this pixel, if the tile is flat. The pixel may lie up to one
    /// tile outside the sprite.
    #[inline]
    pub fn at(&self, x: i64, y: i64) -> Option<u32> {
        let at = (y >> TILE.ilog2()) * self.columns as i64 + (x >> TILE.ilog2());
        self.colors.get(at as usize).copied().filter(|color| *color != MIXED)
    }
}
