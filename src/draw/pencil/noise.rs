//! Smooth randomness for a hand's wobble and the paper's tooth. Values run from 0 to 1.

pub fn random(seed: u32, x: i32, y: i32) -> f32 {
    let mut bits =
        seed.wrapping_mul(0x9e37_79b9) ^ (x as u32).wrapping_mul(0x85eb_ca6b) ^ (y as u32).wrapping_mul(0xc2b2_ae35);
    bits = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ bits >> 12).wrapping_mul(0x297a_2d39);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// The cell that a position is in, and how far to blend toward the next.
fn cell(position: f32) -> (i32, f32) {
    let cell = position as i32 - i32::from(position < 0.0);
    let share = position - cell as f32;
    (cell, share * share * (3.0 - 2.0 * share))
}

pub fn along(seed: u32, position: f32) -> f32 {
    let (x, share) = cell(position);
    random(seed, x, 0) * (1.0 - share) + random(seed, x + 1, 0) * share
}

pub fn across(seed: u32, x: f32, y: f32) -> f32 {
    let ((x, right), (y, down)) = (cell(x), cell(y));
    let row = |y| random(seed, x, y) * (1.0 - right) + random(seed, x + 1, y) * right;
    row(y) * (1.0 - down) + row(y + 1) * down
}

/// How much pigment a pixel takes at this pressure: a light touch reaches only the
/// paper's ridges. Ridges smaller than a pixel average out.
pub fn deposit(seed: u32, x: f32, y: f32, tooth: f32, pressure: f32) -> f32 {
    let size = tooth.max(1.0);
    let ridge = across(seed, (0.8 * x + 0.6 * y) / size, (0.8 * y - 0.6 * x) / size);
    let grainy = ((pressure * 1.3 - ridge) * 2.2 + 0.1).clamp(0.0, 1.0) * (pressure * 4.0).min(1.0);
    let smooth = (pressure * 1.1).min(1.0);
    smooth + (grainy - smooth) * (tooth * 0.7).min(1.0)
}
