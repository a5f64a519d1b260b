//! What is drawn in a picture: how far it extends, and how much of it there is.

use imageproc::point::Point;
use tiny_skia::{IntRect, Pixmap};

/// Fainter pixels do not count toward a drawing's extent.
const VISIBLE: u8 = 24;

/// Its lengths are fractions of the drawing's longer side.
#[derive(Clone)]
pub struct Measures {
    reach: Vec<f32>,
    /// The share of the square around it that it covers.
    pub area: f32,
}

/// Each row's first and last visible pixel.
fn row_ends(bitmap: &Pixmap) -> impl Iterator<Item = (i32, i32, i32)> {
    // Many pixels are looked at together, since most of a row's ends is clear.
    const TOGETHER: usize = 16;
    let is_visible = |pixel: &[u8; 4]| pixel[3] >= VISIBLE;
    let is_clear =
        |pixels: &&[[u8; 4]; TOGETHER]| pixels.iter().fold(0, |all, &pixel| all | u32::from_le_bytes(pixel)) == 0;
    bitmap.data().as_chunks::<4>().0.chunks(bitmap.width() as usize).enumerate().filter_map(move |(y, row)| {
        let start = TOGETHER * row.as_chunks().0.iter().take_while(is_clear).count();
        let first = start + row[start..].iter().position(is_visible)?;
        let end = row.len() - TOGETHER * row.as_rchunks().1.iter().rev().take_while(is_clear).count();
        Some((y as i32, first as i32, row[..end].iter().rposition(is_visible)? as i32))
    })
}

pub fn drawn_part(bitmap: &Pixmap) -> Option<IntRect> {
    let rows = row_ends(bitmap).map(|(y, first, last)| [first, y, last + 1, y + 1]);
    let [left, top, right, bottom] = rows.reduce(|a, b| [a[0].min(b[0]), a[1], a[2].max(b[2]), b[3]])?;
    IntRect::from_ltrb(left, top, right, bottom)
}

impl Measures {
    /// How far it extends from its center in a direction, in degrees clockwise from the right.
    pub fn reach(&self, degrees: i32) -> f32 {
        self.reach[degrees.rem_euclid(360) as usize]
    }

    pub fn of(bitmap: &Pixmap) -> Measures {
        let (width, height) = (bitmap.width() as f32, bitmap.height() as f32);
        let side = width.max(height);
        let corners = row_ends(bitmap)
            .flat_map(|(y, first, last)| [(first, y), (first, y + 1), (last + 1, y), (last + 1, y + 1)]);
        let hull = imageproc::geometry::convex_hull(corners.map(|(x, y)| Point::new(x, y)).collect::<Vec<_>>());
        let reach = |degrees: i16| {
            let (sin, cos) = f32::from(degrees).to_radians().sin_cos();
            hull.iter()
                .map(|p| (p.x as f32 - width / 2.0) * cos + (p.y as f32 - height / 2.0) * sin)
                .fold(0.0, f32::max)
                / side
        };
        let solid = bitmap.pixels().iter().filter(|pixel| pixel.alpha() > u8::MAX / 2).count();
        Measures { reach: (0..360).map(reach).collect(), area: solid as f32 / (side * side) }
    }
}
