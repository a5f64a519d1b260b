//! Converts pictures that have a color profile to sRGB, in which everything is drawn.

use std::sync::Arc;

use image::{DynamicImage, RgbImage};
use moxcms::{ColorProfile, DataColorSpace, Layout, Transform8BitExecutor, TransformOptions};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

/// A profile counts as sRGB if it moves no mix of these levels by more than `TOLERANCE`.
const PROBES: [u8; 4] = [0, 40, 160, 255];
const TOLERANCE: u8 = 2;

/// A conversion from a picture's own colors to sRGB.
pub struct Conversion {
    /// The picture has 1 channel for gray, 3 for RGB and 4 for CMYK.
    pub channels: usize,
    transform: Arc<Transform8BitExecutor>,
}

impl Conversion {
    /// Returns `None` if the profile cannot be used.
    pub fn new(profile: &[u8]) -> Option<Conversion> {
        let profile = ColorProfile::new_from_slice(profile).ok()?;
        let (channels, layout) = match profile.color_space {
            DataColorSpace::Gray => (1, Layout::Gray),
            DataColorSpace::Rgb => (3, Layout::Rgb),
            DataColorSpace::Cmyk => (4, Layout::Rgba),
            _ => return None,
        };
        let transform =
            profile.create_transform_8bit(layout, &ColorProfile::new_srgb(), Layout::Rgb, TransformOptions::default());
        Some(Conversion { channels, transform: transform.ok()? })
    }

    /// Whether the profile differs enough from sRGB to be worth applying.
    pub fn changes_colors(&self) -> bool {
        let colors = PROBES.iter().flat_map(|&r| PROBES.iter().flat_map(move |&g| PROBES.map(|b| [r, g, b])));
        let colors: Vec<[u8; 3]> =
            if self.channels == 1 { PROBES.map(|gray| [gray; 3]).into() } else { colors.collect() };
        let source: Vec<u8> = colors.iter().flat_map(|color| color.iter().take(self.channels).copied()).collect();
        self.channels == 4
            || self.converted(&source).iter().zip(colors.as_flattened()).any(|(a, b)| a.abs_diff(*b) > TOLERANCE)
    }

    fn converted(&self, source: &[u8]) -> Vec<u8> {
        let mut rgb = vec![0; source.len() / self.channels * 3];
        // A transform only fails for lengths that do not match.
        let _ = self.transform.transform(source, &mut rgb);
        rgb
    }

    /// Converts a gray or RGB picture. For CMYK, use [`Conversion::decode_inks`].
    pub fn apply(&self, image: DynamicImage) -> DynamicImage {
        let mut image = image.into_rgba8();
        let stride = image.width() as usize * 4;
        for row in image.chunks_mut(stride.max(1)) {
            let source: Vec<u8> = row.chunks(4).flat_map(|pixel| &pixel[..self.channels]).copied().collect();
            for (pixel, rgb) in row.chunks_mut(4).zip(self.converted(&source).chunks(3)) {
                pixel[..3].copy_from_slice(rgb);
            }
        }
        image.into()
    }

    /// Decodes a CMYK JPEG, whose inks the `image` crate would mix without the profile.
    pub fn decode_inks(&self, jpeg: &[u8]) -> Option<DynamicImage> {
        let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
        let mut decoder =
            JpegDecoder::new_with_options(ZCursor::new(jpeg), options.jpeg_set_out_colorspace(ColorSpace::CMYK));
        let mut inks = decoder.decode().ok()?;
        // JPEG files hold 255 for no ink.
        inks.iter_mut().for_each(|value| *value = !*value);
        let (width, height) = decoder.dimensions()?;
        RgbImage::from_raw(width as u32, height as u32, self.converted(&inks)).map(Into::into)
    }
}
