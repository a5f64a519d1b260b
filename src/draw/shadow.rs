//! Soft shadows. Each becomes a picture, so that every output draws it alike, and equal ones are made once.

use std::sync::Arc;

use image::GrayImage;
use imageproc::filter::separable_filter_equal;
use tiny_skia::Pixmap;

use super::art::pixmaps::clear_pixmap;
use super::art::{Art, resample};
use super::color::Rgb;
use super::likeness::likeness;
use super::pencil::{Paint, TintMode};
use super::render::Renderer;
use super::scene::{Item, Picture, Scene, extent};
use super::transform::mapped_bounds;
use super::units::{Mm, Point, Rect};
use crate::base::fingerprint::fingerprint;
use crate::base::problem::Problem;

/// A blur ends after this many standard deviations.
const DEVIATIONS: f32 = 3.0;
/// In pixels for each standard deviation: enough to work a blur out, and enough for a PDF to show no steps.
const WORKING_DETAIL: f32 = 3.0;
const STORED_DETAIL: f32 = 16.0;
/// In pixels. A finer blur than this does not show.
const FINEST_DEVIATION: f32 = 0.3;
/// A narrower blur has no room for bands.
const WIDE_BLUR: Mm = Mm(2.0);
/// Clear room around a hard shadow, which keeps its edge smooth.
const MARGIN: Mm = Mm(0.2);

#[derive(Clone, Copy)]
pub struct Shadow {
    pub offset: Point,
    /// As in CSS, this is twice the standard deviation.
    pub blur: Mm,
    pub color: Rgb,
    pub opacity: f32,
}

impl Shadow {
    fn deviation(self) -> Mm {
        self.blur / 2.0
    }

    fn spread(self) -> Mm {
        self.deviation() * DEVIATIONS + MARGIN
    }

    /// How far from an item its shadow can fall.
    pub fn reach(self) -> Mm {
        self.offset.length() + self.spread()
    }

    /// The shadow of the items, to be drawn before them. It is `None` if nothing of it falls in `shown`.
    pub fn cast_by(self, items: Vec<Item>, shown: Rect) -> Option<Item> {
        let needed = shown.moved(self.offset * -1.0).inset(-self.spread());
        let area = inked_area(&items)?.inset(-self.spread()).intersection(needed);
        if area.width().min(area.height()) <= Mm::ZERO || self.opacity <= 0.0 {
            return None;
        }
        let scene = Scene { size: area.size(), items };
        let numbers = [area.left.0, area.top.0, self.blur.0, self.opacity].map(f32::to_bits);
        let id = fingerprint((likeness(&scene), numbers));
        let enough = (self.blur > Mm::ZERO)
            .then(|| [area.width(), area.height()].map(|side| (side / self.deviation() * STORED_DETAIL).ceil() as u32));
        let mut art =
            Art::generated("a shadow", id, area.size(), enough, move |pixels| self.drawn(&scene.items, area, pixels));
        art.is_smooth = self.blur >= WIDE_BLUR;
        Some(Item::Picture(Picture {
            art: Arc::new(art),
            paint: Paint::tinted(self.color, TintMode::Multiply),
            center: area.center() + self.offset,
            size: area.size(),
            turn: 0.0,
        }))
    }

    /// The blurred silhouette, in white. A wide blur is worked out with fewer pixels, so that it costs no more.
    fn drawn(self, items: &[Item], area: Rect, pixels: [u32; 2]) -> Result<Pixmap, Problem> {
        let deviation = self.deviation() / area.width() * pixels[0] as f32;
        let reduction = (deviation / WORKING_DETAIL).max(1.0);
        let [width, height] = pixels.map(|side| (side as f32 / reduction).ceil() as u32);
        let mut pixmap = clear_pixmap(width, height);
        Renderer::default().draw_area(&mut pixmap, items, area)?;
        let alphas = pixmap.pixels().iter().map(|pixel| pixel.alpha()).collect();
        let mut cover = GrayImage::from_raw(pixmap.width(), pixmap.height(), alphas).expect("each pixel has an alpha");
        if deviation > FINEST_DEVIATION {
            cover = separable_filter_equal(&cover, &bell_curve(deviation / reduction));
        }
        for (pixel, &cover) in pixmap.data_mut().as_chunks_mut::<4>().0.iter_mut().zip(cover.as_raw()) {
            *pixel = [(f32::from(cover) * self.opacity).round() as u8; 4];
        }
        Ok(resample::to_size(&pixmap, pixels))
    }
}

/// The weights of a Gaussian blur.
fn bell_curve(deviation: f32) -> Vec<f32> {
    /// The filter rounds down, so weights that add up to just 1 would thin a solid area.
    const TOTAL: f32 = 1.001;
    let radius = (deviation * DEVIATIONS).ceil() as i32;
    let weights: Vec<f32> = (-radius..=radius).map(|step| (-0.5 * (step as f32 / deviation).powi(2)).exp()).collect();
    let sum: f32 = weights.iter().sum();
    weights.iter().map(|weight| weight / sum * TOTAL).collect()
}

/// A rectangle around the items that is tight around text too, since each pixel of it has to be blurred and stored.
fn inked_area(items: &[Item]) -> Option<Rect> {
    let area_of = |item: &Item| match item {
        Item::Text(text) => {
            let (letters, rim) = (text.outline(), text.rim.map_or(0.0, |(_, width)| width));
            letters.path().map(|_| letters.bounds().inset(-text.size * (rim + text.run.thickening)))
        }
        Item::Group(group) if group.clip.is_none() => {
            inked_area(&group.items).map(|area| mapped_bounds(group.transform, area))
        }
        other => Some(extent(std::slice::from_ref(other))),
    };
    items.iter().filter_map(area_of).reduce(Rect::union)
}
