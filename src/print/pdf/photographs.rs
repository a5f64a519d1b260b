//! How photographs are stored: as JPEG, or without loss.

use jpeg_encoder::{ColorType, Encoder, SamplingFactor};
use tiny_skia::Pixmap;

use super::images::{self, PackedStream};
use crate::base::input::count;
use crate::draw::art::Art;
use crate::draw::scene::{Item, Scene};

/// A card whose photographs cover a smaller share of it is mostly flat, and is smaller and sharper with a palette.
const MIN_PHOTO_SHARE: f32 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quality {
    Lossless,
    /// A JPEG quality from 1 to 100. Color is always stored at full resolution.
    Jpeg(u8),
}

impl Quality {
    pub const DEFAULT_LEVEL: u8 = 90;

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
    /// Whether the user chose the quality. It then applies even to a JPEG that could be embedded unchanged.
    pub is_explicit: bool,
}

impl PhotoStorage {
    /// The storage for a PDF that has no photographs.
    #[cfg(feature = "cli")]
    pub const LOSSLESS: PhotoStorage = PhotoStorage { quality: Quality::Lossless, is_explicit: false };

    /// Returns the quality for a picture in a compact PDF. A JPEG that is scaled down stays a JPEG, unless the user
    /// asks for lossless.
    pub fn for_art(self, art: &Art, is_jpeg: bool) -> Quality {
        match self.quality {
            Quality::Lossless if is_jpeg && !self.is_explicit => Quality::Jpeg(Quality::DEFAULT_LEVEL),
            Quality::Jpeg(_) if !art.is_photograph() => Quality::Lossless,
            quality => quality,
        }
    }

    /// Returns the quality for a card that is drawn as one picture.
    pub fn for_card(self, card: &Scene) -> Quality {
        if self.quality != Quality::Lossless && has_photograph(card) { self.quality } else { Quality::Lossless }
    }
}

/// Visits each picture with the square millimeters that it covers.
pub fn for_each_picture(items: &[Item], scale: f32, visit: &mut dyn FnMut(&Art, f32)) {
    for item in items {
        match item {
            Item::Picture(picture) => visit(&picture.art, picture.size.width.0 * picture.size.height.0 * scale * scale),
            Item::Scene(placed) => for_each_picture(&placed.scene.items, scale * placed.scale, visit),
            Item::Group(group) => for_each_picture(&group.items, scale, visit),
            _ => {}
        }
    }
}

/// Whether photographs cover enough of a card to store it as a JPEG.
pub fn has_photograph(card: &Scene) -> bool {
    let mut covered = 0.0;
    for_each_picture(&card.items, 1.0, &mut |art, area| {
        if art.is_photograph() {
            covered += area;
        }
    });
    covered >= card.size.width.0 * card.size.height.0 * MIN_PHOTO_SHARE
}

/// Packs an opaque picture at a quality. A picture that is too large for a JPEG is packed without loss.
pub fn pack_opaque(picture: &Pixmap, quality: Quality) -> PackedStream {
    let pixels = [picture.width(), picture.height()];
    let encoded = match quality {
        Quality::Jpeg(level) => encode(picture.data(), pixels, ColorType::Rgba, level),
        Quality::Lossless => None,
    };
    encoded.map_or_else(|| images::opaque(picture), |data| images::as_jpeg(data, pixels, false))
}

/// Encodes a JPEG. Returns `None` for a picture with a longer side than a JPEG can have.
pub fn encode(samples: &[u8], [width, height]: [u32; 2], colors: ColorType, level: u8) -> Option<Vec<u8>> {
    let mut data = Vec::new();
    let mut encoder = Encoder::new(&mut data, level);
    // Colored text and thin lines would smear with color at half resolution.
    encoder.set_sampling_factor(SamplingFactor::F_1_1);
    encoder.encode(samples, width.try_into().ok()?, height.try_into().ok()?, colors).ok()?;
    data.shrink_to_fit();
    Some(data)
}
