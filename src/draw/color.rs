//! Colors, and how they look to color-blind players.

use std::fmt;

/// An sRGB color.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    pub const WHITE: Rgb = Rgb([255; 3]);
    pub const BLACK: Rgb = Rgb([0; 3]);
    pub const GRAPHITE: Rgb = Rgb([30; 3]);
    pub const GRAY: Rgb = Rgb([105; 3]);

    /// Reads `#rrggbb` or `#rgb`; the `#` is optional.
    pub fn parse(text: &str) -> Option<Rgb> {
        let text = text.trim();
        let digits = text.strip_prefix('#').unwrap_or(text).chars().map(|c| c.to_digit(16).map(|d| d as u8));
        match digits.collect::<Option<Vec<u8>>>()?[..] {
            [r, g, b] => Some(Rgb([r * 17, g * 17, b * 17])),
            [r1, r2, g1, g2, b1, b2] => Some(Rgb([r1 * 16 + r2, g1 * 16 + g2, b1 * 16 + b2])),
            _ => None,
        }
    }

    /// Returns the color that lies `share` of the way to `other`.
    pub fn toward(self, other: Rgb, share: f32) -> Rgb {
        Rgb([0, 1, 2].map(|i| (f32::from(self.0[i]) * (1.0 - share) + f32::from(other.0[i]) * share).round() as u8))
    }

    /// Darkens the color to this brightness, if it is brighter.
    pub fn no_brighter_than(self, brightness: f32) -> Rgb {
        self.toward(Rgb::BLACK, (1.0 - brightness / self.brightness()).max(0.0))
    }

    /// Returns the gray that a black-and-white printer makes of the color, from 0 (black) to 1.
    pub fn brightness(self) -> f32 {
        let [r, g, b] = self.0.map(f32::from);
        (0.299 * r + 0.587 * g + 0.114 * b) / 255.0
    }

    /// Whether white stands out on this color more than black does.
    pub fn is_dark(self) -> bool {
        self.brightness() < 0.5
    }

    /// Returns the CIE 1976 distance between two colors, as seen with `vision`.
    pub fn distance(self, other: Rgb, vision: &Vision) -> f32 {
        self.lab(vision).distance(other.lab(vision))
    }

    /// Multiplies the color by a tint: white becomes the tint, and everything else gets darker.
    pub fn times(self, Rgb(tint): Rgb) -> Rgb {
        Rgb([0, 1, 2].map(|i| ((u16::from(self.0[i]) * u16::from(tint[i]) + 127) / 255) as u8))
    }

    /// Converts the color to CIELAB, as seen with `vision`.
    pub fn lab(self, vision: &Vision) -> Lab {
        const TO_XYZ: [[f32; 3]; 3] = [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]];
        // The numbers below are those of the sRGB transfer function and of the CIELAB definition.
        let linear = self.0.map(|value| match f32::from(value) / 255.0 {
            dark if dark <= 0.04045 => dark / 12.92,
            light => ((light + 0.055) / 1.055).powf(2.4),
        });
        let [x, y, z] = apply(&TO_XYZ, apply(&vision.matrix, linear))
            .map(|t| if t > 0.008856 { t.cbrt() } else { 7.787 * t + 16.0 / 116.0 });
        Lab([116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)])
    }
}

/// A color in CIELAB, where equal distances look about equally far.
#[derive(Clone, Copy)]
pub struct Lab(pub [f32; 3]);

impl Lab {
    pub fn distance(self, other: Lab) -> f32 {
        self.0.iter().zip(other.0).map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt()
    }
}

/// Multiplies a color by a matrix, and clamps each channel to the range from 0 to 1.
fn apply(matrix: &[[f32; 3]; 3], color: [f32; 3]) -> [f32; 3] {
    matrix.map(|row| row.iter().zip(color).map(|(a, b)| a * b).sum::<f32>().clamp(0.0, 1.0))
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [r, g, b] = self.0;
        write!(f, "#{r:02x}{g:02x}{b:02x}")
    }
}

/// A kind of color blindness, as a matrix on linear RGB.
pub struct Vision {
    pub name: &'static str,
    pub matrix: [[f32; 3]; 3],
}

pub const FULL_VISION: Vision =
    Vision { name: "full color vision", matrix: [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]] };

/// The model of Machado, Oliveira and Fernandes (2009), at full severity.
pub const COLOR_BLINDNESS: [Vision; 3] = [
    Vision {
        name: "deuteranopia",
        matrix: [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.01182, 0.04294, 0.968881]],
    },
    Vision {
        name: "protanopia",
        matrix: [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
    },
    Vision {
        name: "tritanopia",
        matrix: [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.3039]],
    },
];

/// The color of headings and other decoration, which means nothing in the game.
pub const ACCENT: Rgb = Rgb([22, 92, 184]);
pub const HIGHLIGHT: Rgb = Rgb([255, 243, 190]);

/// Darkens a color enough for thin lines to show, even from a black-and-white printer.
pub fn hatching_ink(color: Rgb) -> Rgb {
    const MAX_BRIGHTNESS: f32 = 0.62;
    color.toward(Rgb::BLACK, (1.0 - MAX_BRIGHTNESS / color.brightness().max(0.01)).max(0.0))
}
