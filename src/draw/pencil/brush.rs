//! Draws lines as a pencil in a hand would: a little off course, harder here and
//! lighter there, and broken up by the paper's tooth.

use super::mask::{Mask, tone};
use super::noise::{deposit, noise_1d};

/// How far the hand travels between two turns of its slow drift, of its tremor and of its weight, in line widths.
const DRIFT_LENGTH: f32 = 34.0;
const TREMOR_LENGTH: f32 = 7.0;
const WEIGHT_LENGTH: f32 = 15.0;
/// The amplitudes of the drift and the tremor, as multiples of a lead's `wobble`.
const DRIFT: f32 = 2.0;
const TREMOR: f32 = 0.5;
/// The pencil lands and lifts over this many line widths.
const LANDING: f32 = 4.0;
const RADIUS_BY_WEIGHT: Ramp = Ramp { base: 0.8, gain: 0.4 };
const RADIUS_BY_LANDING: Ramp = Ramp { base: 0.7, gain: 0.3 };
const PRESSURE_BY_WEIGHT: Ramp = Ramp { base: 0.78, gain: 0.36 };
const PRESSURE_BY_LANDING: Ramp = Ramp { base: 0.85, gain: 0.15 };
/// Dabs are at most this many line widths apart, or this many pixels if that is more.
const STEP_WIDTHS: f32 = 2.0;
const STEP_PIXELS: f32 = 3.0;
/// A line's soft edge, as a share of its radius.
const SOFTNESS: f32 = 0.6;
/// A mask's margin around a line's middle is this many radii, plus this many pixels.
const MARGIN_RADII: f32 = 1.3;
const MARGIN_PIXELS: f32 = 1.5;

/// A factor that grows linearly as its input goes from 0 to 1.
struct Ramp {
    base: f32,
    gain: f32,
}

impl Ramp {
    fn at(self, input: f32) -> f32 {
        self.base + self.gain * input
    }
}

/// How a line is drawn.
#[derive(Clone, Copy)]
pub struct Lead {
    /// The line's width in pixels.
    pub width: f32,
    /// The pressure runs from 0 to about 1, where the line turns solid.
    pub pressure: f32,
    /// How far the hand strays, in line widths.
    pub wobble: f32,
    pub seed: u32,
}

pub struct BrushPath {
    pub points: Vec<[f32; 2]>,
    pub lead: Lead,
}

/// The pencil's tip at one point of a line.
#[derive(Clone, Copy)]
struct Dab {
    at: [f32; 2],
    radius: f32,
    pressure: f32,
}

/// Returns the pigment that the lines leave on paper whose ridges are `tooth` pixels apart.
pub fn stroke(lines: &[BrushPath], tooth: f32) -> Mask {
    let paths: Vec<Vec<Dab>> = lines.iter().map(dabs).collect();
    let widest = paths.iter().flatten().map(|dab| dab.radius).fold(0.0, f32::max);
    let mut mask = Mask::around(paths.iter().flatten().map(|dab| dab.at), widest * MARGIN_RADII + MARGIN_PIXELS);
    for pair in paths.iter().flat_map(|path| path.windows(2)) {
        press_segment(&mut mask, pair[0], pair[1]);
    }
    // So far the mask holds pressure. The paper's grain turns that into pigment.
    let seed = lines.first().map_or(0, |line| line.lead.seed);
    for (y, row) in mask.alpha.chunks_mut(mask.width.max(1)).enumerate() {
        for (x, value) in row.iter_mut().enumerate().filter(|(_, value)| **value > 0) {
            *value = tone(deposit(seed, x as f32, y as f32, tooth, f32::from(*value) / 255.0));
        }
    }
    mask
}

/// Walks along the line in short steps, and returns a dab for each.
fn dabs(line: &BrushPath) -> Vec<Dab> {
    let Lead { width, pressure, wobble, seed } = line.lead;
    let segment_length = |pair: &[[f32; 2]]| (pair[1][0] - pair[0][0]).hypot(pair[1][1] - pair[0][1]);
    let length = line.points.windows(2).map(segment_length).sum::<f32>() / width;
    // `length` and `walked` are in line widths. Each use of the noise changes the seed, so that they differ.
    let dab = |at: [f32; 2], walked: f32| {
        let drift = |axis: u32| {
            (noise_1d(seed ^ axis, walked / DRIFT_LENGTH) - 0.5) * DRIFT
                + (noise_1d(seed ^ (axis + 2), walked / TREMOR_LENGTH) - 0.5) * TREMOR
        };
        let landed = (walked.min(length - walked) / LANDING).clamp(0.0, 1.0);
        let weight = noise_1d(seed ^ 5, walked / WEIGHT_LENGTH);
        Dab {
            at: [at[0] + drift(1) * wobble * width, at[1] + drift(2) * wobble * width],
            radius: width / 2.0 * RADIUS_BY_WEIGHT.at(weight) * RADIUS_BY_LANDING.at(landed),
            pressure: pressure * PRESSURE_BY_WEIGHT.at(weight) * PRESSURE_BY_LANDING.at(landed),
        }
    };
    let mut dabs: Vec<Dab> = line.points.first().map(|&start| dab(start, 0.0)).into_iter().collect();
    let mut walked = 0.0;
    for pair in line.points.windows(2) {
        let steps = (segment_length(pair) / (width * STEP_WIDTHS).max(STEP_PIXELS)).ceil().max(1.0);
        for step in 1..=steps as usize {
            let share = step as f32 / steps;
            let at = [0, 1].map(|axis| pair[0][axis] + (pair[1][axis] - pair[0][axis]) * share);
            dabs.push(dab(at, (walked + segment_length(pair) * share) / width));
        }
        walked += segment_length(pair);
    }
    dabs
}

/// Records the pressure between two dabs. The pressure falls off toward the line's edge, which the paper's tooth then
/// frays.
fn press_segment(mask: &mut Mask, from: Dab, to: Dab) {
    let origin = [mask.left as f32 + 0.5, mask.top as f32 + 0.5];
    let [a, b] = [from, to].map(|dab| [dab.at[0] - origin[0], dab.at[1] - origin[1]]);
    let (dx, dy) = (b[0] - a[0], b[1] - a[1]);
    let inverse_length_squared = 1.0 / (dx * dx + dy * dy).max(1e-6);
    let radius = from.radius.max(to.radius);
    let soft = (radius * SOFTNESS).max(1.0);
    let range = |axis: usize, end: usize| {
        let reach = radius + soft / 2.0;
        (a[axis].min(b[axis]) - reach + 1.0) as usize..((a[axis].max(b[axis]) + reach + 1.0) as usize).min(end)
    };
    let columns = range(0, mask.width);
    for y in range(1, mask.height) {
        let row = &mut mask.alpha[y * mask.width..][..mask.width];
        for x in columns.clone() {
            let (px, py) = (x as f32 - a[0], y as f32 - a[1]);
            // The nearest point of the segment lies this share of the way along it.
            let share = ((px * dx + py * dy) * inverse_length_squared).clamp(0.0, 1.0);
            let (off_x, off_y) = (px - dx * share, py - dy * share);
            let inside = from.radius + (to.radius - from.radius) * share - (off_x * off_x + off_y * off_y).sqrt();
            let pressure =
                (inside / soft + 0.5).clamp(0.0, 1.0) * (from.pressure + (to.pressure - from.pressure) * share);
            row[x] = row[x].max((pressure * 255.0) as u8);
        }
    }
}
