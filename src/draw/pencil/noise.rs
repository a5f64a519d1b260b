//! Smooth value noise for a hand's wobble and the paper's tooth, which is its grain. Values run from 0 to 1.

/// The cosine and sine by which the tooth is turned, so that it does not line up with the pixels.
const TOOTH_TURN: [f32; 2] = [0.8, 0.6];
/// How far down the ridges a full pressure reaches.
const REACH: f32 = 1.3;
/// How sharply pigment ends at the depth that it reaches.
const CONTRAST: f32 = 2.2;
/// How much pigment is left at exactly that depth.
const SMUDGE: f32 = 0.1;
/// Below this pressure, even the ridges take less pigment.
const LIGHTEST_TOUCH: f32 = 0.25;
/// What the grain averages to, for each unit of pressure.
const AVERAGE: f32 = 1.1;
/// The share of the grain that shows when its ridges are one pixel apart.
const GRAIN_PER_PIXEL: f32 = 0.7;

/// Hashes a seed and a grid point to a number from 0 to 1.
pub fn random(seed: u32, x: i32, y: i32) -> f32 {
    let mut bits =
        seed.wrapping_mul(0x9e37_79b9) ^ (x as u32).wrapping_mul(0x85eb_ca6b) ^ (y as u32).wrapping_mul(0xc2b2_ae35);
    bits = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ bits >> 12).wrapping_mul(0x297a_2d39);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Returns the grid cell that a position is in, and how far to blend toward the next, eased by smoothstep.
fn cell(position: f32) -> (i32, f32) {
    let cell = position as i32 - i32::from(position < 0.0);
    let share = position - cell as f32;
    (cell, share * share * (3.0 - 2.0 * share))
}

pub fn noise_1d(seed: u32, position: f32) -> f32 {
    let (x, share) = cell(position);
    random(seed, x, 0) * (1.0 - share) + random(seed, x + 1, 0) * share
}

pub fn noise_2d(seed: u32, x: f32, y: f32) -> f32 {
    let (x, right) = cell(x);
    let (y, down) = cell(y);
    let row = |y| random(seed, x, y) * (1.0 - right) + random(seed, x + 1, y) * right;
    row(y) * (1.0 - down) + row(y + 1) * down
}

/// Returns how much pigment a pixel takes at this pressure. A light touch reaches only the paper's ridges, which are
/// `tooth` pixels apart. Ridges smaller than a pixel average out.
pub fn deposit(seed: u32, x: f32, y: f32, tooth: f32, pressure: f32) -> f32 {
    let size = tooth.max(1.0);
    let [cos, sin] = TOOTH_TURN;
    let ridge = noise_2d(seed, (cos * x + sin * y) / size, (cos * y - sin * x) / size);
    let grainy =
        ((pressure * REACH - ridge) * CONTRAST + SMUDGE).clamp(0.0, 1.0) * (pressure / LIGHTEST_TOUCH).min(1.0);
    let smooth = (pressure * AVERAGE).min(1.0);
    smooth + (grainy - smooth) * (tooth * GRAIN_PER_PIXEL).min(1.0)
}
