//! Draws a Scene's items on an opaque picture.

use std::ops::Range;
use std::sync::Mutex;

use tiny_skia::{FillRule, IntRect, LineJoin, Pixmap, Stroke, StrokeDash, Transform};

use super::layer::fade_in;
use super::pigment::lay_pigment;
use super::shading::shade;
use super::sprite::{LONGEST_SIDE, Sprite, stamp};
use super::stamps::{MOST_PIXELS, Stamps, stamp_pixels};
use crate::base::budget::{Budget, BudgetShare};
use crate::base::limits;
use crate::base::lock::lock;
use crate::base::problem::Problem;
use crate::draw::art::pixmaps::{clear_pixmap, white_pixmap_in};
use crate::draw::color::Rgb;
use crate::draw::pencil::Paint;
use crate::draw::scene::{Group, Item, Line, Pencil, Picture, Scene, Text};
use crate::draw::transform::{magnification, mapped, mapped_bounds, turned_at};
use crate::draw::units::{MM_PER_INCH, Mm, Point, Rect, Size};

/// A card's pixels, a group's copy of them and their packed form take up to this many bytes each.
const BYTES_PER_PIXEL: u64 = 12;
/// In bytes: enough for any usual card at 300 dpi.
const LARGEST_SPARE: usize = 8 << 20;

static DRAWING: Budget = Budget::new(limits::DRAWING_MB * limits::MB);

/// How many pixels a size has at `dpi`.
pub fn pixels(size: Size, dpi: f32) -> (u32, u32) {
    let count = |length: Mm| ((length.0 * dpi / MM_PER_INCH).round() as u32).max(1);
    (count(size.width), count(size.height))
}

/// Draws Scenes. It keeps scaled pictures and pencil strokes, so share one between cards.
#[derive(Default)]
pub struct Renderer {
    pub stamps: Stamps,
    /// The memory of earlier cards, since fresh memory is slow.
    spares: Mutex<Vec<Vec<u8>>>,
}

impl Renderer {
    /// The Scene on white, with `bleed` more on every side.
    pub fn picture(&self, scene: &Scene, bleed: Mm, dpi: f32) -> Result<Pixmap, Problem> {
        self.drawn(scene, bleed, dpi, 0..u32::MAX).map(|(pixmap, _)| pixmap)
    }

    /// The same, handed to `pack` while other threads still count its memory as taken.
    pub fn packed<T>(&self, scene: &Scene, bleed: Mm, dpi: f32, pack: impl FnOnce(&Pixmap) -> T) -> Result<T, Problem> {
        let (pixmap, _share) = self.drawn(scene, bleed, dpi, 0..u32::MAX)?;
        let (packed, spare) = (pack(&pixmap), pixmap.take());
        lock(&self.spares).extend((spare.capacity() <= LARGEST_SPARE).then_some(spare));
        Ok(packed)
    }

    /// Some `rows` of the picture, for one that is too large to hold at once.
    pub fn strip(&self, scene: &Scene, bleed: Mm, dpi: f32, rows: Range<u32>) -> Result<Pixmap, Problem> {
        self.drawn(scene, bleed, dpi, rows).map(|(pixmap, _)| pixmap)
    }

    fn drawn(
        &self,
        scene: &Scene,
        bleed: Mm,
        dpi: f32,
        rows: Range<u32>,
    ) -> Result<(Pixmap, BudgetShare<'static>), Problem> {
        let size = scene.size.rect().inset(-bleed).size();
        let (width, height) = pixels(size, dpi);
        let row_count = rows.end.min(height) - rows.start;
        let share = DRAWING.take(u64::from(width) * u64::from(row_count) * BYTES_PER_PIXEL);
        let spare = lock(&self.spares).pop();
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
                Item::Picture(picture) => self.picture_item(pixmap, picture, to_pixels)?,
                Item::Pencil(pencil) => self.pencil(pixmap, pencil, to_pixels),
                Item::Line(line) => rule(pixmap, line, to_pixels),
                Item::Fill { outline, color } => {
                    outline
                        .path()
                        .inspect(|path| pixmap.fill_path(path, &solid(*color), FillRule::Winding, to_pixels, None));
                }
                Item::Gradient { outline, gradient } => shade(pixmap, outline, gradient, to_pixels),
                Item::Text(text) if text.is_invisible => {}
                Item::Text(text) => write(pixmap, text, to_pixels),
                Item::Scene(placed) => {
                    self.draw(pixmap, &placed.scene.items, to_pixels.pre_concat(placed.transform()))?
                }
                Item::Group(group) => self.group(pixmap, group, to_pixels.pre_concat(group.transform))?,
            }
        }
        Ok(())
    }

    /// Draws on a copy of what lies under the group, and keeps as much of that as shows.
    fn group(&self, pixmap: &mut Pixmap, group: &Group, to_pixels: Transform) -> Result<(), Problem> {
        if group.clip.is_none() && group.opacity >= 1.0 {
            return self.draw(pixmap, &group.items, to_pixels);
        }
        let canvas = Rect::mm(0.0, 0.0, pixmap.width() as f32, pixmap.height() as f32);
        let Rect { left, top, right, bottom } =
            mapped_bounds(to_pixels, group.bounds()).inset(Mm(-2.0)).intersection(canvas);
        let area = IntRect::from_ltrb(left.0 as i32, top.0 as i32, right.0.ceil() as i32, bottom.0.ceil() as i32);
        let Some((area, mut layer)) = area.and_then(|area| Some((area, pixmap.clone_rect(area)?))) else {
            return Ok(());
        };
        let to_layer = to_pixels.post_translate(-area.x() as f32, -area.y() as f32);
        self.draw(&mut layer, &group.items, to_layer)?;
        let mask = group.clip.as_ref().and_then(|clip| {
            let mut mask = tiny_skia::Mask::new(area.width(), area.height())?;
            clip.path().inspect(|path| mask.fill_path(path, FillRule::Winding, true, to_layer));
            Some(mask)
        });
        fade_in(pixmap, &layer, area, mask.as_ref().map(tiny_skia::Mask::data), group.opacity);
        Ok(())
    }

    fn picture_item(&self, pixmap: &mut Pixmap, picture: &Picture, to_pixels: Transform) -> Result<(), Problem> {
        let mut pixels = stamp_pixels(picture, magnification(to_pixels));
        let mut place = to_pixels.pre_concat(turned_at(picture.center, picture.turn));
        let area = mapped_bounds(place, Rect::around(Point::default(), picture.size));
        let canvas = Rect::mm(0.0, 0.0, pixmap.width() as f32, pixmap.height() as f32);
        let shown = area.inset(Mm(-2.0)).intersection(canvas);
        if shown.width().min(shown.height()) <= Mm::ZERO || draw_large_svg(pixmap, picture, place, area) {
            return Ok(());
        }
        let [left, top, right, bottom] = [area.left, area.top, area.right, area.bottom].map(|edge| edge.0.round());
        let snapped = [right - left, bottom - top].map(|length| length as u32);
        let is_near = |i: usize| snapped[i] > 0 && snapped[i].abs_diff(pixels[i]) <= 2;
        if !picture.art.is_cutout() && !place.has_skew() && is_near(0) && is_near(1) {
            // On whole pixels, an upright picture is scaled only once and keeps sharp edges.
            pixels = snapped;
            let (x, y) = ((left + right) / 2.0, (top + bottom) / 2.0);
            place = Transform::from_row(place.sx.signum(), 0.0, 0.0, place.sy.signum(), x, y);
        } else {
            let scale = picture.longer_side().0 / pixels[0].max(pixels[1]) as f32;
            place = place.pre_scale(scale, scale);
        }
        let (art, paint) = (&picture.art, picture.paint);
        // A gray cutout is tinted as it is stamped, so that all its tints share one sprite.
        let plain =
            (art.is_cutout() && paint.multiplier().is_some()).then(|| self.stamps.picture(art, Paint::PLAIN, pixels));
        let (sprite, tint) = match plain.transpose()?.filter(|sprite| sprite.is_gray) {
            Some(gray) => (gray, paint.color),
            None => (self.stamps.picture(art, paint, pixels)?, Rgb::WHITE),
        };
        let [x, y] = [sprite.pixmap.width(), sprite.pixmap.height()].map(|side| side as f32 / -2.0);
        stamp(pixmap, &sprite, tint, place.pre_translate(x, y));
        Ok(())
    }

    fn pencil(&self, pixmap: &mut Pixmap, pencil: &Pencil, to_pixels: Transform) {
        let Some(&start) = pencil.points.first() else { return };
        let anchor = mapped(to_pixels, start);
        let pigment = self.stamps.pencil(pencil, Transform { tx: 0.0, ty: 0.0, ..to_pixels });
        lay_pigment(pixmap, &pigment, anchor.x.0.round() as i32, anchor.y.0.round() as i32, pencil.color);
    }
}

/// Draws just what shows of an SVG that is too large for a stamp, so that a board stays sharp. Says whether it did.
fn draw_large_svg(pixmap: &mut Pixmap, picture: &Picture, place: Transform, area: Rect) -> bool {
    let is_upright = !place.has_skew() && place.sx > 0.0 && place.sy > 0.0;
    let is_large =
        area.width().0 * area.height().0 > MOST_PIXELS && area.width().max(area.height()).0 <= LONGEST_SIDE as f32;
    let Some(svg) = picture.art.svg().filter(|_| is_large && is_upright && picture.paint == Paint::PLAIN) else {
        return false;
    };
    let shown = area.intersection(Rect::mm(0.0, 0.0, pixmap.width() as f32, pixmap.height() as f32));
    let [left, top, right, bottom] = [shown.left, shown.top, shown.right, shown.bottom].map(|edge| edge.0.round());
    // A sprite has a border of one pixel.
    let mut part = clear_pixmap((right - left) as u32 + 2, (bottom - top) as u32 + 2);
    svg.draw(
        &mut part,
        [area.width().0, area.height().0],
        Transform::from_translate(area.left.0 - left + 1.0, area.top.0 - top + 1.0),
    );
    stamp(pixmap, &Sprite::new(part), Rgb::WHITE, Transform::from_translate(left - 1.0, top - 1.0));
    true
}

fn solid(Rgb([r, g, b]): Rgb) -> tiny_skia::Paint<'static> {
    let mut paint = tiny_skia::Paint::default();
    paint.set_color_rgba8(r, g, b, 255);
    paint
}

fn rule(pixmap: &mut Pixmap, line: &Line, to_pixels: Transform) {
    let dash = line.dash.and_then(|[dash, gap]| StrokeDash::new(vec![dash.0, gap.0], 0.0));
    let line_join = if line.has_sharp_corners { LineJoin::Miter } else { LineJoin::Round };
    let stroke = Stroke { width: line.width.0, line_join, dash, ..Stroke::default() };
    line.outline.path().inspect(|path| pixmap.stroke_path(path, &solid(line.color), &stroke, to_pixels, None));
}

fn write(pixmap: &mut Pixmap, text: &Text, to_pixels: Transform) {
    let to_pixels = to_pixels.pre_concat(text.transform());
    // In pixels, because tiny-skia flattens curves too coarsely for a path one unit high.
    let outlines = text.run.outlines(to_pixels);
    let stroke = |width: f32| Stroke {
        width: width * magnification(to_pixels),
        line_join: LineJoin::Round,
        ..Stroke::default()
    };
    if let Some((color, width)) = text.rim {
        let stroke = stroke(2.0 * width + text.run.thickening);
        outlines
            .iter()
            .for_each(|outline| pixmap.stroke_path(outline, &solid(color), &stroke, Transform::identity(), None));
    }
    let paint = solid(text.color);
    for outline in &outlines {
        pixmap.fill_path(outline, &paint, FillRule::Winding, Transform::identity(), None);
        if text.run.thickening > 0.0 {
            pixmap.stroke_path(outline, &paint, &stroke(text.run.thickening), Transform::identity(), None);
        }
    }
}
