//! A printing press: how sRGB becomes its four inks, and how those look on its paper.

mod profile;

use std::ops::RangeInclusive;

pub use profile::Profile;

use super::color::{FULL_VISION, Rgb};

/// Cyan, magenta, yellow and black, from 0 for none to 255.
pub type Inks = [u8; 4];

/// The range of the limit on all four inks together, in percent. Black alone needs 100.
pub const INK_LIMITS: RangeInclusive<u32> = 100..=400;
pub const DEFAULT_INK_LIMIT: u32 = 240;
/// A gray this dark is solid black, so that dark text is not printed as dots.
const SOLID_BLACK: u8 = 32;
/// A color whose channels are this close is a gray, and gets black ink alone.
const GRAY_SPREAD: f32 = 2.0;
/// From this spread on, the profile alone mixes the inks. Toward [`GRAY_SPREAD`], black gradually takes over.
const COLOR_SPREAD: f32 = 32.0;

pub struct Press {
    pub profile: Profile,
    /// The limit on all four inks together, where 255 is one solid ink.
    ink_limit: u32,
    /// For each gray level, this holds the profile's own mix of inks and the amount of black ink that looks alike.
    grays: Vec<(Inks, u8)>,
}

impl Press {
    /// `ink_limit` is in percent.
    pub fn new(profile: Profile, ink_limit: u32) -> Press {
        let levels = || 0..=u8::MAX;
        let mixes = profile.inks_of(&levels().map(|gray| [gray; 3]).collect::<Vec<_>>());
        let blacks = profile.colors_of(&levels().map(|black| [0, 0, 0, black]).collect::<Vec<_>>());
        let blacks: Vec<f32> = blacks.into_iter().map(|color| Rgb(color).brightness()).collect();
        let paper = blacks[0];
        let solid = blacks[blacks.len() - 1];
        let black_for = |gray: u8| {
            if gray <= SOLID_BLACK {
                return u8::MAX;
            }
            let share = f32::from(gray - SOLID_BLACK) / f32::from(u8::MAX - SOLID_BLACK);
            let wanted = solid + (paper - solid) * share;
            levels().find(|&black| blacks[usize::from(black)] <= wanted + f32::EPSILON).unwrap_or(u8::MAX)
        };
        let grays = mixes.into_iter().zip(levels().map(black_for)).collect();
        Press { profile, ink_limit: ink_limit * u32::from(u8::MAX) / 100, grays }
    }

    /// Converts each color to its inks.
    pub fn separate(&self, colors: &[[u8; 3]]) -> Vec<Inks> {
        let mut inks = self.profile.inks_of(colors);
        // Most of a card is runs of one color, so the last result is reused. White needs no ink.
        let mut last_color = [u8::MAX; 3];
        let mut last_inks = [0; 4];
        for (inks, &color) in inks.iter_mut().zip(colors) {
            if color != last_color {
                last_color = color;
                last_inks = self.within_ink_limit(self.with_black_for_gray(color, *inks));
            }
            *inks = last_inks;
        }
        inks
    }

    /// Takes the profile's gray out of a grayish color, and puts black ink in. What is left of the
    /// other inks is the color's tint, so a cream stays cream and no step shows on the way to gray.
    fn with_black_for_gray(&self, color: [u8; 3], inks: Inks) -> Inks {
        let [r, g, b] = color;
        let spread = f32::from(r.max(g).max(b) - r.min(g).min(b));
        let (mix, black) = self.grays[(Rgb(color).brightness() * 255.0).round() as usize];
        if spread <= GRAY_SPREAD {
            return [0, 0, 0, black];
        }
        let colorfulness = ((spread - GRAY_SPREAD) / (COLOR_SPREAD - GRAY_SPREAD)).min(1.0);
        let black_only = [0, 0, 0, black];
        let change = |i: usize| (f32::from(black_only[i]) - f32::from(mix[i])) * (1.0 - colorfulness);
        [0, 1, 2, 3].map(|i| (f32::from(inks[i]) + change(i)).round() as u8)
    }

    /// Applies the ink limit by thinning cyan, magenta and yellow alike, and keeps the black. The thinning sets in
    /// gradually, so it causes no banding.
    fn within_ink_limit(&self, inks: Inks) -> Inks {
        let [cyan, magenta, yellow, black] = inks.map(u32::from);
        let colors = cyan + magenta + yellow;
        let room = self.ink_limit.saturating_sub(black);
        let thinned = |ink: u32| (ink * room / colors) as u8;
        if colors <= room { inks } else { [thinned(cyan), thinned(magenta), thinned(yellow), inks[3]] }
    }

    /// Returns how each color looks in print.
    pub fn proof(&self, colors: &[[u8; 3]]) -> Vec<Rgb> {
        self.profile.colors_of(&self.separate(colors)).into_iter().map(Rgb).collect()
    }

    /// Returns how one color looks in print, and its CIELAB distance from the original.
    pub fn shift(&self, color: Rgb) -> (Rgb, f32) {
        let printed = self.proof(&[color.0])[0];
        (printed, color.distance(printed, &FULL_VISION))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::dice::Dice;

    #[test]
    fn gray_is_black_ink_alone_and_white_is_none() {
        let inks = Press::new(Profile::built_in(), 240).separate(&(0..=255).map(|gray| [gray; 3]).collect::<Vec<_>>());
        assert!(inks.iter().all(|inks| inks[..3] == [0; 3]) && inks.iter().rev().map(|inks| inks[3]).is_sorted());
        assert_eq!([inks[0][3], inks[30][3], inks[255][3]], [255, 255, 0]);
        assert!(inks.windows(2).all(|pair| pair[0][3] - pair[1][3] <= 5));
    }

    #[test]
    fn no_color_has_more_ink_than_the_limit() {
        let levels = || (0..=255).step_by(5);
        let colors: Vec<[u8; 3]> =
            levels().flat_map(|r| levels().flat_map(move |g| levels().map(move |b| [r, g, b]))).collect();
        for limit in [100, 180, 240] {
            let total = |inks: &Inks| inks.iter().map(|&ink| f64::from(ink)).sum::<f64>() / 2.55;
            let max_total =
                Press::new(Profile::built_in(), limit).separate(&colors).iter().map(total).fold(0.0, f64::max);
            assert!(max_total <= f64::from(limit) + 1e-9 && max_total > f64::from(limit) - 1.0, "{max_total}");
        }
    }

    /// A band is a step in print between two colors that are neighbors on the screen. The
    /// profile's own tables have small ones, and neither the limit nor black ink may add larger ones.
    #[test]
    fn a_gradient_prints_without_a_band() {
        let mut dice = Dice::new(14, "test", 0);
        for limit in [200, 240, 400] {
            let press = Press::new(Profile::built_in(), limit);
            let largest = |printed: Vec<Rgb>| {
                printed.windows(2).map(|pair| pair[0].distance(pair[1], &FULL_VISION)).fold(0.0, f32::max)
            };
            let (mut ours, mut profiles) = (0.0f32, 0.0f32);
            for _ in 0..600 {
                let from = Rgb([(); 3].map(|_| dice.below(256) as u8));
                let to = *dice.pick(&[Rgb::BLACK, Rgb::GRAY, Rgb::WHITE, Rgb([0, 0, 60]), Rgb([70, 0, 0])]);
                let ramp: Vec<[u8; 3]> = (0..=255u8).map(|step| from.toward(to, f32::from(step) / 255.0).0).collect();
                ours = ours.max(largest(press.proof(&ramp)));
                profiles = profiles.max(largest(
                    press.profile.colors_of(&press.profile.inks_of(&ramp)).into_iter().map(Rgb).collect(),
                ));
            }
            assert!(ours < profiles * 1.25, "{ours} against {profiles} at {limit}%");
        }
    }
}
