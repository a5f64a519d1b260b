//! Soft shadows. Each becomes a picture, so that every output draws it alike, and equal ones are made once.

use std::sync::Arc;

use image::GrayImage;
use imageproc::filter::separable_filter_equal;
use tiny_skia::Pixmap;

use super::art::pixmaps::clear_pixmap;
use super::art::{Art, resample};
use super::color::Rgb;
use super::pencil::{Paint, TintMode};
use super::render::Renderer;
use super::scene::{Item, Picture, Scene, extent};
use super::scene_hash::scene_hash;
use super::transform::mapped_bounds;
use super::units::{Mm, Point, Rect};
use crate::base::fingerprint::fingerprint;
use crate::base::problem::Problem;

/// A blur ends after this many standard deviations.
const DEVIATIONS: f32 = 3.0;
/// This many pixels per standard deviation are enough to compute a blur.
const WORKING_DETAIL: f32 = 3.0;
/// This many pixels per standard deviation are enough for a PDF to show no steps.
const STORED_DETAIL: f32 = 16.0;
/// A blur with a smaller standard deviation, in pixels, does not show.
const MIN_DEVIATION: f32 = 0.3;
/// From this width on, a palette would break a blur into visible bands.
const WIDE_BLUR: Mm = Mm(2.0);
/// Clear room around a hard shadow, which keeps its edge smooth.
const MARGIN: Mm = Mm(0.2);

#[derive(Clone, Copy)]
pub struct Shadow {
    pub offset: Point,
    /// As in CSS, the blur is twice the standard deviation.
    pub blur: Mm,
    pub color: Rgb,
    pub opacity: f32,
}

impl Shadow {
    fn deviation(self) -> Mm {
        self.blur / 2.0
    }

    /// Returns how far the blur extends past an item's edge.
    fn spread(self) -> Mm {
        self.deviation() * DEVIATIONS + MARGIN
    }

    /// Returns how far from an item its shadow can fall.
    pub fn reach(self) -> Mm {
        self.offset.length() + self.spread()
    }

    /// Returns the shadow of the items, to be drawn before them. Returns `None` if no part of it falls in `shown`.
    pub fn cast_by(self, items: Vec<Item>, shown: Rect) -> Option<Item> {
        let needed = shown.moved(self.offset * -1.0).inset(-self.spread());
        let area = inked_area(&items)?.inset(-self.spread()).intersection(needed);
        if area.width().min(area.height()) <= Mm::ZERO || self.opacity <= 0.0 {
            return None;
        }
        let scene = Scene { size: area.size(), items };
        let numbers = [area.left.0, area.top.0, self.blur.0, self.opacity].map(f32::to_bits);
        let id = fingerprint((scene_hash(&scene), numbers));
        let enough_pixels = (self.blur > Mm::ZERO)
            .then(|| [area.width(), area.height()].map(|side| (side / self.deviation() * STORED_DETAIL).ceil() as u32));
        let mut art = Art::generated("a shadow", id, area.size(), enough_pixels, move |pixels| {
            self.render(&scene.items, area, pixels)
        });
        art.is_smooth = self.blur >= WIDE_BLUR;
        Some(Item::Picture(Picture {
            art: Arc::new(art),
            paint: Paint::tinted(self.color, TintMode::Multiply),
            center: area.center() + self.offset,
            size: area.size(),
            turn: 0.0,
        }))
    }

    /// Draws the blurred silhouette in white. A wide blur is computed with fewer pixels, so that it costs no more than
    /// a narrow one.
    fn render(self, items: &[Item], area: Rect, pixels: [u32; 2]) -> Result<Pixmap, Problem> {
        let deviation = self.deviation() / area.width() * pixels[0] as f32;
        let reduction = (deviation / WORKING_DETAIL).max(1.0);
        let [width, height] = pixels.map(|side| (side as f32 / reduction).ceil() as u32);
        let mut pixmap = clear_pixmap(width, height);
        Renderer::default().draw_area(&mut pixmap, items, area)?;
        let alphas = pixmap.pixels().iter().map(|pixel| pixel.alpha()).collect();
        let mut coverage =
            GrayImage::from_raw(pixmap.width(), pixmap.height(), alphas).expect("each pixel has an alpha");
        if deviation > MIN_DEVIATION {
            coverage = separable_filter_equal(&coverage, &gaussian_kernel(deviation / reduction));
        }
        for (pixel, &coverage) in pixmap.data_mut().as_chunks_mut::<4>().0.iter_mut().zip(coverage.as_raw()) {
            *pixel = [(f32::from(coverage) * self.opacity).round() as u8; 4];
        }
        Ok(resample::to_size(&pixmap, pixels))
    }
}

/// Returns the weights of a Gaussian blur.
fn gaussian_kernel(deviation: f32) -> Vec<f32> {
    /// The filter rounds down, so weights that add up to just 1 would thin a solid area.
    const TOTAL: f32 = 1.001;
    let radius = (deviation * DEVIATIONS).ceil() as i32;
    let weights: Vec<f32> = (-radius..=radius).map(|step| (-0.5 * (step as f32 / deviation).powi(2)).exp()).collect();
    let sum: f32 = weights.iter().sum();
    weights.iter().map(|weight| weight / sum * TOTAL).collect()
}

/// Returns a rectangle around the items. Unlike [`extent`], it is tight around text too, since each of its pixels has
/// to be blurred and stored.
fn inked_area(items: &[Item]) -> Option<Rect> {
    let area_of = |item: &Item| match item {
        Item::Text(text) => {
            let letters = text.outline();
            let rim = text.rim.map_or(0.0, |(_, width)| width);
            letters.path().map(|_| letters.bounds().inset(-text.size * (rim + text.run.thickening)))
        }
        Item::Group(group) if group.clip.is_none() => {
            inked_area(&group.items).map(|area| mapped_bounds(group.transform, area))
        }
        other => Some(extent(std::slice::from_ref(other))),
    };
    items.iter().filter_map(area_of).reduce(Rect::union)
}
