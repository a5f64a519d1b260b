//! Measures what is drawn in a picture: how far it extends, and how much of it there is.

use imageproc::point::Point;
use tiny_skia::{IntRect, Pixmap};

/// Fainter pixels do not count toward a drawing's extent.
const MIN_VISIBLE_ALPHA: u8 = 24;
/// A full square covers this much of the square around it, once its outline is counted.
const FULL_AREA: f32 = 0.9;
/// How strongly a slim shape is enlarged.
const SLIMNESS_POWER: f32 = 0.18;
const MAX_OPTICAL_SCALE: f32 = 1.1;

/// The extent and visual weight of a cutout.
#[derive(Clone)]
pub struct Measures {
    /// The drawing's reach for each whole degree, as a fraction of its longer side.
    reach: Vec<f32>,
    /// How much larger than its neighbors the shape is drawn, so that a slim star and a full square look equally heavy.
    pub optical_scale: f32,
}

/// Returns the y of each row that is not blank, with the x of its first and last visible pixels.
fn row_ends(bitmap: &Pixmap) -> impl Iterator<Item = (i32, i32, i32)> {
    // Pixels are skipped in blocks, since a row is mostly clear at its ends.
    const BLOCK: usize = 16;
    let is_visible = |pixel: &[u8; 4]| pixel[3] >= MIN_VISIBLE_ALPHA;
    let is_clear =
        |pixels: &&[[u8; 4]; BLOCK]| pixels.iter().fold(0, |all, &pixel| all | u32::from_le_bytes(pixel)) == 0;
    bitmap.data().as_chunks::<4>().0.chunks(bitmap.width() as usize).enumerate().filter_map(move |(y, row)| {
        let start = BLOCK * row.as_chunks().0.iter().take_while(is_clear).count();
        let first = start + row[start..].iter().position(is_visible)?;
        let end = row.len() - BLOCK * row.as_rchunks().1.iter().rev().take_while(is_clear).count();
        Some((y as i32, first as i32, row[..end].iter().rposition(is_visible)? as i32))
    })
}

/// Returns the bounding box of the visible pixels, or `None` for a blank picture.
pub fn drawn_part(bitmap: &Pixmap) -> Option<IntRect> {
    let rows = row_ends(bitmap).map(|(y, first, last)| [first, y, last + 1, y + 1]);
    let [left, top, right, bottom] = rows.reduce(|a, b| [a[0].min(b[0]), a[1], a[2].max(b[2]), b[3]])?;
    IntRect::from_ltrb(left, top, right, bottom)
}

impl Measures {
    /// Returns how far the drawing extends from its center, as a fraction of its longer side. The direction is in
    /// degrees clockwise from the right.
    pub fn reach(&self, degrees: i32) -> f32 {
        self.reach[degrees.rem_euclid(360) as usize]
    }

    pub fn of(bitmap: &Pixmap) -> Measures {
        let (width, height) = (bitmap.width() as f32, bitmap.height() as f32);
        let side = width.max(height);
        let corners = row_ends(bitmap)
            .flat_map(|(y, first, last)| [(first, y), (first, y + 1), (last + 1, y), (last + 1, y + 1)]);
        let hull = imageproc::geometry::convex_hull(corners.map(|(x, y)| Point::new(x, y)).collect::<Vec<_>>());
        let hull: Vec<[f32; 2]> =
            hull.iter().map(|at| [at.x as f32 - width / 2.0, at.y as f32 - height / 2.0]).collect();
        let reach = |degrees: i16| {
            let (sin, cos) = f32::from(degrees).to_radians().sin_cos();
            hull.iter()
                .map(|[x, y]| x * cos + y * sin)
                .fold(0.0, |furthest, reach| if reach > furthest { reach } else { furthest })
                / side
        };
        // The top bit of a pixel is set if it is more solid than not.
        let solid: u32 = bitmap.data().as_chunks().0.iter().map(|&pixel| u32::from_le_bytes(pixel) >> 31).sum();
        let area = (solid as f32 / (side * side)).max(f32::EPSILON);
        let optical_scale = (FULL_AREA / area).powf(SLIMNESS_POWER).clamp(1.0, MAX_OPTICAL_SCALE);
        Measures { reach: (0..360).map(reach).collect(), optical_scale }
    }
}
