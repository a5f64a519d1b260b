//! Draws a Scene's items on an opaque picture.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use tiny_skia::{FillRule, IntRect, LineJoin, Pixmap, Stroke, StrokeDash, Transform};

use super::layer::fade_in;
use super::pigment::draw_pigment;
use super::shading::fill_gradient;
use super::sprite::{MAX_SPRITE_SIDE, Sprite, stamp};
use super::stamps::{MAX_STAMP_PIXELS, Stamps, stamp_pixels};
use crate::base::budget::{Budget, BudgetShare};
use crate::base::limits;
use crate::base::lock::lock;
use crate::base::problem::Problem;
use crate::draw::art::pixmaps::{clear_pixmap, white_pixmap_in};
use crate::draw::color::Rgb;
use crate::draw::gradient::Gradient;
use crate::draw::outline::Outline;
use crate::draw::pencil::Paint;
use crate::draw::scene::{Group, Item, Line, Pencil, Picture, Scene, Text};
use crate::draw::transform::{magnification, mapped, mapped_bounds, turned_at};
use crate::draw::units::{MM_PER_INCH, Mm, Point, Rect, Size};

/// A card's pixels, a group's copy of them and their compressed form together take up to this many bytes per pixel.
const BYTES_PER_PIXEL: u64 = 12;
/// A larger buffer is not kept for reuse. This is enough for any usual card at 300 dpi.
const MAX_SPARE_BYTES: usize = 8 << 20;

/// Smoothed edges may reach past an item's bounds by this much. It is in pixels, like the rectangles that it grows.
const EDGE_MARGIN: Mm = Mm(2.0);
/// A picture's width or height may change by this many pixels, so that it lies on whole pixels.
const MAX_SNAP: u32 = 2;

static DRAWING_BUDGET: Budget = Budget::new(limits::DRAWING_MB * limits::MB);

/// Returns the width and height in pixels that a size has at `dpi`.
pub fn pixels(size: Size, dpi: f32) -> (u32, u32) {
    let count = |length: Mm| ((length.0 * dpi / MM_PER_INCH).round() as u32).max(1);
    (count(size.width), count(size.height))
}

/// Draws Scenes. A renderer caches scaled pictures and pencil strokes, so share one between cards.
#[derive(Default)]
pub struct Renderer {
    pub stamps: Stamps,
    /// The pixel buffers of earlier cards are reused, since fresh memory is slow.
    spare_buffers: Mutex<Vec<Vec<u8>>>,
    caches_gradients: bool,
}

impl Renderer {
    /// Returns a renderer for drawing one piece again and again, as the editor does. It caches gradients too, which are
    /// the slowest part of most cards. Their edges may then be rounded a little differently.
    #[cfg(feature = "page")]
    pub fn for_redrawing() -> Renderer {
        Renderer { caches_gradients: true, ..Renderer::default() }
    }

    /// Draws the Scene on white, with `bleed` more on every side.
    pub fn picture(&self, scene: &Scene, bleed: Mm, dpi: f32) -> Result<Pixmap, Problem> {
        self.render_rows(scene, bleed, dpi, 0..u32::MAX).map(|(pixmap, _)| pixmap)
    }

    /// Draws the Scene as [`Renderer::picture`] does, and passes it to `pack`. The pixels count against the memory
    /// budget until `pack` is done.
    pub fn packed<T>(&self, scene: &Scene, bleed: Mm, dpi: f32, pack: impl FnOnce(&Pixmap) -> T) -> Result<T, Problem> {
        let (pixmap, _share) = self.render_rows(scene, bleed, dpi, 0..u32::MAX)?;
        let packed = pack(&pixmap);
        let spare = pixmap.take();
        if spare.capacity() <= MAX_SPARE_BYTES {
            lock(&self.spare_buffers).push(spare);
        }
        Ok(packed)
    }

    /// Draws only some `rows` of a picture that is too large to hold at once.
    pub fn strip(&self, scene: &Scene, bleed: Mm, dpi: f32, rows: Range<u32>) -> Result<Pixmap, Problem> {
        self.render_rows(scene, bleed, dpi, rows).map(|(pixmap, _)| pixmap)
    }

    /// Draws some `rows` of the picture, and returns them with their share of the memory budget.
    fn render_rows(
        &self,
        scene: &Scene,
        bleed: Mm,
        dpi: f32,
        rows: Range<u32>,
    ) -> Result<(Pixmap, BudgetShare<'static>), Problem> {
        let size = scene.size.rect().inset(-bleed).size();
        let (width, height) = pixels(size, dpi);
        let row_count = rows.end.min(height) - rows.start;
        let share = DRAWING_BUDGET.take(u64::from(width) * u64::from(row_count) * BYTES_PER_PIXEL);
        let spare = lock(&self.spare_buffers).pop();
        let mut pixmap = white_pixmap_in(spare.unwrap_or_default(), width, row_count);
        let to_pixels = Transform::from_scale(width as f32 / size.width.0, height as f32 / size.height.0)
            .pre_translate(bleed.0, bleed.0)
            .post_translate(0.0, -(rows.start as f32));
        self.draw(&mut pixmap, &scene.items, to_pixels)?;
        Ok((pixmap, share))
    }

    /// Draws the items so that `area` fills the picture. On a clear picture, the alpha says what they cover.
    pub fn draw_area(&self, pixmap: &mut Pixmap, items: &[Item], area: Rect) -> Result<(), Problem> {
        let (across, down) = (pixmap.width() as f32 / area.width().0, pixmap.height() as f32 / area.height().0);
        self.draw(pixmap, items, Transform::from_scale(across, down).pre_translate(-area.left.0, -area.top.0))
    }

    fn draw(&self, pixmap: &mut Pixmap, items: &[Item], to_pixels: Transform) -> Result<(), Problem> {
        for item in items {
            match item {
                Item::Picture(picture) => self.draw_picture(pixmap, picture, to_pixels)?,
                Item::Pencil(pencil) => self.draw_pencil(pixmap, pencil, to_pixels),
                Item::Line(line) => draw_line(pixmap, line, to_pixels),
                Item::Fill { outline, color } => {
                    if let Some(path) = outline.path() {
                        pixmap.fill_path(path, &solid(*color), FillRule::Winding, to_pixels, None);
                    }
                }
                Item::Gradient { outline, gradient } => self.draw_gradient(pixmap, outline, gradient, to_pixels),
                Item::Text(text) if text.is_invisible => {}
                Item::Text(text) => draw_text(pixmap, text, to_pixels),
                Item::Scene(placed) => {
                    self.draw(pixmap, &placed.scene.items, to_pixels.pre_concat(placed.transform()))?
                }
                Item::Group(group) => self.draw_group(pixmap, group, to_pixels.pre_concat(group.transform))?,
            }
        }
        Ok(())
    }

    /// Draws a clipped or translucent group on a copy of what lies under it, and blends the part that shows back in.
    fn draw_group(&self, pixmap: &mut Pixmap, group: &Group, to_pixels: Transform) -> Result<(), Problem> {
        if group.clip.is_none() && group.opacity >= 1.0 {
            return self.draw(pixmap, &group.items, to_pixels);
        }
        let canvas = Rect::mm(0.0, 0.0, pixmap.width() as f32, pixmap.height() as f32);
        let Rect { left, top, right, bottom } =
            mapped_bounds(to_pixels, group.bounds()).inset(-EDGE_MARGIN).intersection(canvas);
        let area = IntRect::from_ltrb(left.0 as i32, top.0 as i32, right.0.ceil() as i32, bottom.0.ceil() as i32);
        let Some(area) = area else { return Ok(()) };
        let Some(mut layer) = pixmap.clone_rect(area) else { return Ok(()) };
        let to_layer = to_pixels.post_translate(-area.x() as f32, -area.y() as f32);
        self.draw(&mut layer, &group.items, to_layer)?;
        let mask = group.clip.as_ref().and_then(|clip| {
            let mut mask = tiny_skia::Mask::new(area.width(), area.height())?;
            if let Some(path) = clip.path() {
                mask.fill_path(path, FillRule::Winding, true, to_layer);
            }
            Some(mask)
        });
        fade_in(pixmap, &layer, area, mask.as_ref().map(tiny_skia::Mask::data), group.opacity);
        Ok(())
    }

    fn draw_gradient(&self, pixmap: &mut Pixmap, outline: &Outline, gradient: &Gradient, to_pixels: Transform) {
        if !self.caches_gradients {
            return fill_gradient(pixmap, outline, gradient, to_pixels);
        }
        let canvas = IntRect::from_xywh(0, 0, pixmap.width(), pixmap.height());
        let shown_area = || outline.path()?.bounds().transform(to_pixels)?.round_out()?.intersect(&canvas?);
        let Some(area) = shown_area() else { return };
        let (left, top) = (area.x() as f32, area.y() as f32);
        let pixels = [area.width(), area.height()];
        let sprite = self.stamps.gradient(outline, gradient, to_pixels.post_translate(-left, -top), pixels);
        // A sprite has a border of one pixel.
        stamp(pixmap, &sprite, Rgb::WHITE, Transform::from_translate(left - 1.0, top - 1.0));
    }

    fn draw_picture(&self, pixmap: &mut Pixmap, picture: &Picture, to_pixels: Transform) -> Result<(), Problem> {
        let mut pixels = stamp_pixels(picture, magnification(to_pixels));
        let mut place = to_pixels.pre_concat(turned_at(picture.center, picture.turn));
        let area = mapped_bounds(place, Rect::around(Point::default(), picture.size));
        let canvas = Rect::mm(0.0, 0.0, pixmap.width() as f32, pixmap.height() as f32);
        let shown = area.inset(-EDGE_MARGIN).intersection(canvas);
        if shown.width().min(shown.height()) <= Mm::ZERO {
            return Ok(());
        }
        if draw_large_svg(pixmap, picture, place, area) {
            return Ok(());
        }
        let [left, top, right, bottom] = [area.left, area.top, area.right, area.bottom].map(|edge| edge.0.round());
        let snapped = [right - left, bottom - top].map(|length| length as u32);
        let is_near = |i: usize| snapped[i] > 0 && snapped[i].abs_diff(pixels[i]) <= MAX_SNAP;
        if !picture.art.is_cutout() && !place.has_skew() && is_near(0) && is_near(1) {
            // On whole pixels, an upright picture is scaled only once and keeps sharp edges.
            pixels = snapped;
            let (x, y) = ((left + right) / 2.0, (top + bottom) / 2.0);
            place = Transform::from_row(place.sx.signum(), 0.0, 0.0, place.sy.signum(), x, y);
        } else {
            let scale = picture.longer_side().0 / pixels[0].max(pixels[1]) as f32;
            place = place.pre_scale(scale, scale);
        }
        let (sprite, tint) = self.sprite_and_tint(picture, pixels)?;
        let [x, y] = [sprite.pixmap.width(), sprite.pixmap.height()].map(|side| side as f32 / -2.0);
        stamp(pixmap, &sprite, tint, place.pre_translate(x, y));
        Ok(())
    }

    /// Returns the sprite to stamp for a picture, and the tint to stamp it with.
    fn sprite_and_tint(&self, picture: &Picture, pixels: [u32; 2]) -> Result<(Arc<Sprite>, Rgb), Problem> {
        let Picture { art, paint, .. } = picture;
        // A gray cutout is tinted as it is stamped, so that all its tints share one sprite.
        if art.is_cutout() && paint.multiplier().is_some() {
            let plain = self.stamps.picture(art, Paint::PLAIN, pixels)?;
            if plain.is_gray {
                return Ok((plain, paint.color));
            }
        }
        Ok((self.stamps.picture(art, *paint, pixels)?, Rgb::WHITE))
    }

    fn draw_pencil(&self, pixmap: &mut Pixmap, pencil: &Pencil, to_pixels: Transform) {
        let Some(&start) = pencil.points.first() else { return };
        let anchor = mapped(to_pixels, start);
        let pigment = self.stamps.pencil(pencil, Transform { tx: 0.0, ty: 0.0, ..to_pixels });
        draw_pigment(pixmap, &pigment, anchor.x.0.round() as i32, anchor.y.0.round() as i32, pencil.color);
    }
}

/// Draws just the visible part of an SVG that is too large for a stamp, so that a board stays sharp. Returns `false`,
/// and draws nothing, for any other picture.
fn draw_large_svg(pixmap: &mut Pixmap, picture: &Picture, place: Transform, area: Rect) -> bool {
    let is_upright = !place.has_skew() && place.sx > 0.0 && place.sy > 0.0;
    let is_large = area.width().0 * area.height().0 > MAX_STAMP_PIXELS
        && area.width().max(area.height()).0 <= MAX_SPRITE_SIDE as f32;
    let Some(svg) = picture.art.svg() else { return false };
    let pixels = [area.width().0, area.height().0];
    if !is_large || !is_upright || picture.paint != Paint::PLAIN || !svg.can_be_drawn_at(pixels) {
        return false;
    }
    let shown = area.intersection(Rect::mm(0.0, 0.0, pixmap.width() as f32, pixmap.height() as f32));
    let [left, top, right, bottom] = [shown.left, shown.top, shown.right, shown.bottom].map(|edge| edge.0.round());
    // A sprite has a border of one pixel.
    let mut part = clear_pixmap((right - left) as u32 + 2, (bottom - top) as u32 + 2);
    svg.draw(&mut part, pixels, Transform::from_translate(area.left.0 - left + 1.0, area.top.0 - top + 1.0));
    stamp(pixmap, &Sprite::new(part), Rgb::WHITE, Transform::from_translate(left - 1.0, top - 1.0));
    true
}

fn solid(Rgb([r, g, b]): Rgb) -> tiny_skia::Paint<'static> {
    let mut paint = tiny_skia::Paint::default();
    paint.set_color_rgba8(r, g, b, 255);
    paint
}

fn draw_line(pixmap: &mut Pixmap, line: &Line, to_pixels: Transform) {
    let dash = line.dash.and_then(|[dash, gap]| StrokeDash::new(vec![dash.0, gap.0], 0.0));
    let line_join = if line.has_sharp_corners { LineJoin::Miter } else { LineJoin::Round };
    let stroke = Stroke { width: line.width.0, line_join, dash, ..Stroke::default() };
    if let Some(path) = line.outline.path() {
        pixmap.stroke_path(path, &solid(line.color), &stroke, to_pixels, None);
    }
}

fn draw_text(pixmap: &mut Pixmap, text: &Text, to_pixels: Transform) {
    let to_pixels = to_pixels.pre_concat(text.transform());
    // The outlines are scaled to pixels first, because tiny-skia flattens curves too coarsely in a path one unit high.
    let outlines = text.run.outlines(to_pixels);
    let stroke = |width: f32| Stroke {
        width: width * magnification(to_pixels),
        line_join: LineJoin::Round,
        ..Stroke::default()
    };
    if let Some((color, width)) = text.rim {
        let stroke = stroke(2.0 * width + text.run.thickening);
        for outline in &outlines {
            pixmap.stroke_path(outline, &solid(color), &stroke, Transform::identity(), None);
        }
    }
    let paint = solid(text.color);
    for outline in &outlines {
        pixmap.fill_path(outline, &paint, FillRule::Winding, Transform::identity(), None);
        if text.run.thickening > 0.0 {
            pixmap.stroke_path(outline, &paint, &stroke(text.run.thickening), Transform::identity(), None);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::gradient::{GradientKind, Stop};

    #[test]
    fn a_cached_gradient_looks_like_one_that_is_drawn_anew() {
        let redrawing = Renderer::for_redrawing();
        // The same renderer meets other colors and places. The second place is partly off the card, and the last wholly.
        for (color, left) in
            [([200, 30, 0], 5.3), ([0, 30, 200], 5.3), ([0, 30, 200], -9.6), ([90; 3], 5.3), ([90; 3], 80.0)]
        {
            let stops = [
                Stop { offset: 0.0, color: Rgb(color), opacity: 1.0 },
                Stop { offset: 1.0, color: Rgb::BLACK, opacity: 0.3 },
            ];
            let transform = Transform::from_scale(30.0, 30.0);
            let gradient = Gradient { kind: GradientKind::Radial, stops: stops.into(), transform };
            let mut scene = Scene::new(Size::mm(40.0, 30.0));
            scene.items.push(Item::Gradient { outline: Outline::ellipse(Rect::mm(left, 2.2, 30.0, 20.0)), gradient });
            let [anew, cached] =
                [&Renderer::default(), &redrawing].map(|renderer| renderer.picture(&scene, Mm::ZERO, 100.0).unwrap());
            let largest = anew.data().iter().zip(cached.data()).map(|(anew, cached)| anew.abs_diff(*cached)).max();
            // Smoothing takes four samples in each direction, and a moved edge may gain or lose one.
            assert!(largest <= Some(16), "{color:?} at {left}: {largest:?}");
        }
    }
}
