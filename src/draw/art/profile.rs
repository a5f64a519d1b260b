//! Color profiles. Everything is drawn in sRGB.

use std::sync::Arc;

use image::{DynamicImage, RgbImage};
use moxcms::{ColorProfile, DataColorSpace, Layout, Transform8BitExecutor, TransformOptions};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

/// A profile is sRGB if it moves no mix of these levels by more than the slack.
const PROBES: [u8; 4] = [0, 40, 160, 255];
const SLACK: u8 = 2;

/// From a picture's own colors to sRGB.
pub struct Conversion {
    /// 1 for gray, 3 for RGB and 4 for inks.
    pub channels: usize,
    transform: Arc<Transform8BitExecutor>,
}

impl Conversion {
    /// `None` if the profile cannot be used.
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

    pub fn changes_colors(&self) -> bool {
        let colors = PROBES.iter().flat_map(|&r| PROBES.iter().flat_map(move |&g| PROBES.map(|b| [r, g, b])));
        let colors: Vec<[u8; 3]> =
            if self.channels == 1 { PROBES.map(|gray| [gray; 3]).into() } else { colors.collect() };
        let own: Vec<u8> = colors.iter().flat_map(|color| color.iter().take(self.channels).copied()).collect();
        self.channels == 4
            || self.converted(&own).iter().zip(colors.as_flattened()).any(|(a, b)| a.abs_diff(*b) > SLACK)
    }

    fn converted(&self, own: &[u8]) -> Vec<u8> {
        let mut rgb = vec![0; own.len() / self.channels * 3];
        // It only fails for lengths that do not match.
        let _ = self.transform.transform(own, &mut rgb);
        rgb
    }

    /// For a gray or RGB profile.
    pub fn apply(&self, image: DynamicImage) -> DynamicImage {
        let mut image = image.into_rgba8();
        let stride = image.width() as usize * 4;
        for row in image.chunks_mut(stride.max(1)) {
            let own: Vec<u8> = row.chunks(4).flat_map(|pixel| &pixel[..self.channels]).copied().collect();
            row.chunks_mut(4)
                .zip(self.converted(&own).chunks(3))
                .for_each(|(pixel, rgb)| pixel[..3].copy_from_slice(rgb));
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
