//! How photographs are stored: as JPEG, or without loss.

use jpeg_encoder::{ColorType, Encoder, SamplingFactor};
use tiny_skia::Pixmap;

use super::images::{self, Packed};
use crate::base::input::count;
use crate::draw::art::Art;
use crate::draw::scene::{Item, Scene};

/// A card whose photographs cover less of it is mostly flat, and is smaller and sharper with a palette.
const LEAST_SHARE: f32 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quality {
    Lossless,
    /// From 1 to 100, with color at full resolution.
    Jpeg(u8),
}

impl Quality {
    pub const USUAL: u8 = 90;

    pub fn parse(text: &str) -> Result<Quality, String> {
        if text.trim().eq_ignore_ascii_case("lossless") {
            return Ok(Quality::Lossless);
        }
        count(text, 1..=100, "")
            .map(Quality::Jpeg)
            .map_err(|_| "use a whole number from 1 to 100, or `lossless`".into())
    }
}

impl std::fmt::Display for Quality {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Quality::Lossless => f.write_str("lossless"),
            Quality::Jpeg(level) => level.fmt(f),
        }
    }
}

/// The quality of a PDF's photographs.
#[derive(Clone, Copy)]
pub struct PhotoStorage {
    pub quality: Quality,
    /// It is no mere default, so it holds even for a JPEG that could be embedded as it is.
    pub is_asked_for: bool,
}

impl PhotoStorage {
    /// For a page that has no photographs.
    #[cfg(feature = "cli")]
    pub const LOSSLESS: PhotoStorage = PhotoStorage { quality: Quality::Lossless, is_asked_for: false };

    /// For a picture in a compact PDF. A JPEG that is scaled down stays one, unless something else is asked for.
    pub fn for_art(self, art: &Art, is_jpeg: bool) -> Quality {
        match self.quality {
            Quality::Lossless if is_jpeg && !self.is_asked_for => Quality::Jpeg(Quality::USUAL),
            Quality::Jpeg(_) if !art.is_photograph() => Quality::Lossless,
            quality => quality,
        }
    }

    /// For a card that is drawn as one picture.
    pub fn for_card(self, card: &Scene) -> Quality {
        if self.quality != Quality::Lossless && has_photograph(card) { self.quality } else { Quality::Lossless }
    }
}

/// Visits each picture with the square millimeters that it covers.
pub fn each_picture(items: &[Item], scale: f32, visit: &mut dyn FnMut(&Art, f32)) {
    for item in items {
        match item {
            Item::Picture(picture) => visit(&picture.art, picture.size.width.0 * picture.size.height.0 * scale * scale),
            Item::Scene(placed) => each_picture(&placed.scene.items, scale * placed.scale, visit),
            Item::Group(group) => each_picture(&group.items, scale, visit),
            _ => {}
        }
    }
}

pub fn has_photograph(card: &Scene) -> bool {
    let mut covered = 0.0;
    each_picture(&card.items, 1.0, &mut |art, area| covered += if art.is_photograph() { area } else { 0.0 });
    covered >= card.size.width.0 * card.size.height.0 * LEAST_SHARE
}

/// An opaque picture at a quality.
pub fn stored(picture: &Pixmap, quality: Quality) -> Packed {
    let pixels = [picture.width(), picture.height()];
    let encoded = match quality {
        Quality::Jpeg(level) => encode(picture.data(), pixels, ColorType::Rgba, level),
        Quality::Lossless => None,
    };
    encoded.map_or_else(|| images::opaque(picture), |data| images::as_jpeg(data, pixels, false))
}

/// `None` for a picture with a longer side than a JPEG can have.
pub fn encode(samples: &[u8], [width, height]: [u32; 2], colors: ColorType, level: u8) -> Option<Vec<u8>> {
    let mut data = Vec::new();
    let mut encoder = Encoder::new(&mut data, level);
    // Colored text and thin lines would smear with color at half resolution.
    encoder.set_sampling_factor(SamplingFactor::F_1_1);
    encoder.encode(samples, width.try_into().ok()?, height.try_into().ok()?, colors).ok()?;
    data.shrink_to_fit();
    Some(data)
}
