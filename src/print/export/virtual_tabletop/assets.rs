//! The pictures in a file for VirtualTabletop.io.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use crate::base::limits;
use crate::base::lock::lock;
use crate::base::problem::Problem;
use crate::draw::outline::Outline;
use crate::draw::render::Renderer;
use crate::draw::scene::Scene;
use crate::draw::units::{MM_PER_INCH, Mm};
use crate::print::pictures::png::{self, Colors, PictureSpec};

/// At this dpi a poker card is 700 pixels tall, which is sharp when it is enlarged, and quick to load.
const DPI: f32 = 200.0;
const MAX_SIDE_PIXELS: f32 = 2400.0;
/// The site refuses a picture of 10 MiB.
const MAX_PICTURE_MB: u64 = 10;
/// A picture that is too large is drawn again at this share of its dpi.
const SHRINK_FACTOR: f32 = 0.75;

#[derive(Default)]
pub struct AssetStore {
    renderer: Renderer,
    /// The PNG files, by their paths in the zip.
    files: Mutex<BTreeMap<String, Vec<u8>>>,
}

impl AssetStore {
    /// Draws a picture, and returns the address that the site will give it.
    pub fn add(&self, scene: &Arc<Scene>, clip: Option<Outline>) -> Result<String, Problem> {
        let longer = scene.size.width.max(scene.size.height);
        let dpi = (MAX_SIDE_PIXELS / longer.0 * MM_PER_INCH).floor().min(DPI);
        let mut picture = PictureSpec { scene: scene.clone(), bleed: Mm::ZERO, dpi, clip };
        let mut bytes = png::draw(&self.renderer, &picture, Colors::PaletteIfPossible)?;
        while bytes.len() as u64 > MAX_PICTURE_MB * limits::MB {
            picture.dpi *= SHRINK_FACTOR;
            bytes = png::draw(&self.renderer, &picture, Colors::PaletteIfPossible)?;
        }
        // The site reads the checksum as a signed number.
        let path = format!("assets/{}_{}", zlib_rs::crc32::crc32(0, &bytes).cast_signed(), bytes.len());
        let address = format!("/{path}");
        lock(&self.files).insert(path, bytes);
        Ok(address)
    }

    pub fn into_files(self) -> BTreeMap<String, Vec<u8>> {
        std::mem::take(&mut lock(&self.files))
    }
}
