//! A Scene becomes pixels.

mod blend;
mod palette;
mod stamps;

use tiny_skia::{FillRule, LineJoin, Path, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

pub use palette::{indexed, indexed_at_any_cost};
pub use stamps::{Stamps, pencil_key};

use super::art::white_pixmap;
use super::color::Rgb;
use super::scene::{Item, Line, Pencil, Placed, Scene, Sprite, Text};
use super::units::{MM_PER_INCH, Mm, Point, Size};

/// How many pixels a size has at `dpi`.
pub fn pixels(size: Size, dpi: f32) -> (u32, u32) {
    let count = |length: Mm| ((length.0 * dpi / MM_PER_INCH).round() as u32).max(1);
    (count(size.width), count(size.height))
}

/// From a placed Scene's own millimeters to those of the Scene that holds it.
pub fn placement(placed: &Placed) -> Transform {
    let middle = placed.scene.size.rect().center();
    turned_at(placed.center, placed.turn).pre_scale(placed.scale, placed.scale).pre_translate(-middle.x.0, -middle.y.0)
}

/// Turns clockwise about the origin, then moves the origin to `center`.
pub fn turned_at(center: Point, degrees: f32) -> Transform {
    // Quarter turns are exact, so that a turned back keeps its exact size.
    let exact = |value: f32| if degrees % 90.0 == 0.0 { value.round() } else { value };
    let (sin, cos) = degrees.to_radians().sin_cos();
    Transform::from_row(exact(cos), exact(sin), -exact(sin), exact(cos), center.x.0, center.y.0)
}

/// Draws Scenes. It keeps each scaled sprite and pencil stroke, so share one between cards.
#[derive(Default)]
pub struct Renderer {
    pub stamps: Stamps,
}

impl Renderer {
    /// The Scene on white, with `bleed` more on every side.
    pub fn picture(&self, scene: &Scene, bleed: Mm, dpi: f32) -> Pixmap {
        let size = scene.size.rect().inset(-bleed).size();
        let (width, height) = pixels(size, dpi);
        let mut pixmap = white_pixmap(width, height);
        let to_pixels = Transform::from_scale(width as f32 / size.width.0, height as f32 / size.height.0)
            .pre_translate(bleed.0, bleed.0);
        self.draw(&mut pixmap, scene, to_pixels);
        pixmap
    }

    fn draw(&self, pixmap: &mut Pixmap, scene: &Scene, to_pixels: Transform) {
        for item in &scene.items {
            match item {
                Item::Sprite(sprite) => self.sprite(pixmap, sprite, to_pixels),
                Item::Pencil(pencil) => self.pencil(pixmap, pencil, to_pixels),
                Item::Line(line) => rule(pixmap, line, to_pixels),
                Item::Fill { outline, color } => {
                    path(outline)
                        .inspect(|path| pixmap.fill_path(path, &solid(*color), FillRule::Winding, to_pixels, None));
                }
                Item::Text(text) => write(pixmap, text, to_pixels),
                Item::Scene(placed) => self.draw(pixmap, &placed.scene, to_pixels.pre_concat(placement(placed))),
            }
        }
    }

    fn sprite(&self, pixmap: &mut Pixmap, sprite: &Sprite, to_pixels: Transform) {
        let side = Stamps::side(sprite, to_pixels.get_scale().0);
        let stamp = self.stamps.sprite(&sprite.art, sprite.paint, side);
        let scale = sprite.size.0 / side as f32;
        let place = to_pixels
            .pre_concat(turned_at(sprite.center, sprite.turn))
            .pre_scale(scale, scale)
            .pre_translate(stamp.width() as f32 / -2.0, stamp.height() as f32 / -2.0);
        blend::stamp(pixmap, &stamp, place);
    }

    fn pencil(&self, pixmap: &mut Pixmap, pencil: &Pencil, to_pixels: Transform) {
        let Some(start) = pencil.points.first() else { return };
        let mut anchor = tiny_skia::Point::from_xy(start.x.0, start.y.0);
        to_pixels.map_point(&mut anchor);
        let mask = self.stamps.pencil(pencil, Transform { tx: 0.0, ty: 0.0, ..to_pixels });
        blend::lay_pigment(pixmap, &mask, anchor.x.round() as i32, anchor.y.round() as i32, pencil.color);
    }
}

fn solid(Rgb([r, g, b]): Rgb) -> tiny_skia::Paint<'static> {
    let mut paint = tiny_skia::Paint::default();
    paint.set_color_rgba8(r, g, b, 255);
    paint
}

fn path(points: &[Point]) -> Option<Path> {
    let mut path = PathBuilder::new();
    let (first, rest) = points.split_first()?;
    path.move_to(first.x.0, first.y.0);
    rest.iter().for_each(|point| path.line_to(point.x.0, point.y.0));
    path.finish()
}

fn rule(pixmap: &mut Pixmap, line: &Line, to_pixels: Transform) {
    let dash = line.dash.and_then(|dash| StrokeDash::new(vec![dash.0, dash.0], 0.0));
    let stroke = Stroke { width: line.width.0, line_join: LineJoin::Round, dash, ..Stroke::default() };
    path(&line.points).inspect(|path| pixmap.stroke_path(path, &solid(line.color), &stroke, to_pixels, None));
}

fn write(pixmap: &mut Pixmap, text: &Text, to_pixels: Transform) {
    let paint = solid(text.color);
    let to_pixels = to_pixels.pre_translate(text.origin.x.0, text.origin.y.0).pre_scale(text.size.0, text.size.0);
    for glyph in &text.run.glyphs {
        let outline = text.run.font.outline(glyph.id);
        // In pixels, because tiny-skia flattens curves too coarsely for a path one unit high.
        let Some(outline) =
            Option::clone(&outline).and_then(|path| path.transform(to_pixels.pre_translate(glyph.x, -glyph.y)))
        else {
            continue;
        };
        pixmap.fill_path(&outline, &paint, FillRule::Winding, Transform::identity(), None);
        if text.weight > 0.0 {
            let stroke = Stroke {
                width: text.weight * to_pixels.get_scale().0,
                line_join: LineJoin::Round,
                ..Stroke::default()
            };
            pixmap.stroke_path(&outline, &paint, &stroke, Transform::identity(), None);
        }
    }
}
