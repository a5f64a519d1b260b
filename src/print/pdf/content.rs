//! Draws Scenes as PDF operators, and gathers the sprites, pencil marks and glyphs they use.

use std::collections::HashMap;
use std::fmt::Write;
use std::sync::Arc;

use lopdf::{Dictionary, Document};
use rayon::prelude::*;
use tiny_skia::Transform;

use super::fonts::{EmbeddedFont, UsedFont};
use super::images::Packed;
use super::{images, unit_square};
use crate::base::problem::Problem;
use crate::draw::art::Art;
use crate::draw::color::Rgb;
use crate::draw::pencil::Paint;
use crate::draw::render::{Renderer, Stamps, pencil_key, placement, turned_at};
use crate::draw::scene::{Item, Line, Pencil, Scene, Sprite, Text};
use crate::draw::units::{MM_PER_INCH, Point, Rect};

/// Something to store once: its name is `S` and its place in the list.
enum Stamp {
    Sprite(Arc<Art>, Paint),
    Pencil(Pencil, f32),
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Sprite(u64, Paint),
    Pencil(u64, Rgb),
}

pub struct Content {
    pixels_per_mm: f32,
    out: String,
    stamps: Vec<Stamp>,
    numbers: HashMap<Key, usize>,
    /// The most pixels that each art is shown with, untinted and tinted.
    sides: HashMap<(u64, bool), u32>,
    fonts: Vec<UsedFont>,
}

/// A stamp as a form that is drawn in its own units, so that using it needs no pixels.
struct Stored {
    colors: Packed,
    /// Shared by the tints of one sprite.
    mask: (Option<(u64, u32)>, Packed),
    place: Transform,
}

/// What the drawn Scenes refer to, ready to be added to a document.
pub struct Shared {
    stamps: Vec<Stored>,
    fonts: Vec<EmbeddedFont>,
}

fn matrix(transform: Transform) -> String {
    let Transform { sx, ky, kx, sy, tx, ty } = transform;
    format!("{sx} {ky} {kx} {sy} {tx} {ty} cm")
}

fn fractions(Rgb(color): Rgb) -> String {
    let [r, g, b] = color.map(|value| f32::from(value) / 255.0);
    format!("{r:.4} {g:.4} {b:.4}")
}

/// Writing to a `String` cannot fail.
macro_rules! emit {
    ($content:expr, $($format:tt)*) => {{ let _ = writeln!($content.out, $($format)*); }};
}

impl Content {
    pub fn new(dpi: f32) -> Content {
        Content {
            pixels_per_mm: dpi / MM_PER_INCH,
            out: String::new(),
            stamps: Vec::new(),
            numbers: HashMap::new(),
            sides: HashMap::new(),
            fonts: Vec::new(),
        }
    }

    /// The operators that draw a Scene at its true size; `transform` takes its millimeters to PDF's units.
    pub fn draw(&mut self, scene: &Scene, transform: Transform) -> Vec<u8> {
        emit!(self, "1 j");
        self.scene(scene, transform, self.pixels_per_mm);
        std::mem::take(&mut self.out).into_bytes()
    }

    fn scene(&mut self, scene: &Scene, transform: Transform, pixels_per_mm: f32) {
        emit!(self, "q {}", matrix(transform));
        for item in &scene.items {
            match item {
                Item::Sprite(sprite) => self.sprite(sprite, pixels_per_mm),
                Item::Pencil(pencil) => self.pencil(pencil, pixels_per_mm),
                Item::Line(line) => self.line(line),
                Item::Fill { outline, color } => {
                    emit!(self, "{} rg", fractions(*color));
                    self.path(outline, "f");
                }
                Item::Text(text) => self.text(text),
                Item::Scene(placed) => self.scene(&placed.scene, placement(placed), pixels_per_mm * placed.scale),
            }
        }
        emit!(self, "Q");
    }

    fn stamp(&mut self, key: Key, stamp: impl FnOnce() -> Stamp, place: Transform) {
        let number = *self.numbers.entry(key).or_insert_with(|| {
            self.stamps.push(stamp());
            self.stamps.len() - 1
        });
        emit!(self, "q {} /S{number} Do Q", matrix(place));
    }

    fn sprite(&mut self, sprite: &Sprite, pixels_per_mm: f32) {
        let side = self.sides.entry((sprite.art.id, sprite.paint == Paint::Plain)).or_default();
        *side = Stamps::side(sprite, pixels_per_mm).max(*side);
        let place = turned_at(sprite.center, sprite.turn).pre_scale(sprite.size.0, sprite.size.0);
        self.stamp(Key::Sprite(sprite.art.id, sprite.paint), || Stamp::Sprite(sprite.art.clone(), sprite.paint), place);
    }

    fn pencil(&mut self, pencil: &Pencil, pixels_per_mm: f32) {
        let Some(start) = pencil.points.first() else { return };
        let key = Key::Pencil(pencil_key(pencil, Transform::from_scale(pixels_per_mm, pixels_per_mm)), pencil.color);
        self.stamp(
            key,
            || Stamp::Pencil(pencil.clone(), pixels_per_mm),
            Transform::from_translate(start.x.0, start.y.0),
        );
    }

    fn path(&mut self, points: &[Point], paint: &str) {
        for (i, point) in points.iter().enumerate() {
            emit!(self, "{:.3} {:.3} {}", point.x.0, point.y.0, if i == 0 { 'm' } else { 'l' });
        }
        emit!(self, "{paint}");
    }

    fn line(&mut self, line: &Line) {
        let dash = line.dash.map(|dash| dash.0.to_string()).unwrap_or_default();
        emit!(self, "{} RG {} w [{dash}] 0 d", fractions(line.color), line.width.0);
        self.path(&line.points, "S");
    }

    fn text(&mut self, text: &Text) {
        let font = self.fonts.iter().position(|used| Arc::ptr_eq(&used.font, &text.run.font)).unwrap_or_else(|| {
            self.fonts.push(UsedFont::new(text.run.font.clone()));
            self.fonts.len() - 1
        });
        let (color, size) = (fractions(text.color), text.size.0);
        emit!(self, "q {color} rg");
        if text.weight > 0.0 {
            emit!(self, "{color} RG {} w [] 0 d 2 Tr", text.weight * size);
        }
        emit!(self, "BT /F{font} {size} Tf 1 0 0 -1 {} {} Tm [", text.origin.x.0, text.origin.y.0);
        let advances = text.run.font.advances(text.run.glyphs.iter().map(|glyph| glyph.id));
        let (mut x, mut rise) = (0.0, 0.0);
        for (glyph, advance) in text.run.glyphs.iter().zip(advances) {
            if glyph.y != rise {
                rise = glyph.y;
                emit!(self, "] TJ {} Ts [", rise * size);
            }
            if (x - glyph.x).abs() > 0.0002 {
                emit!(self, "{:.1}", (x - glyph.x) * 1000.0);
            }
            let code = self.fonts[font].code(glyph);
            emit!(self, "<{code:04x}>");
            x = glyph.x + advance;
        }
        emit!(self, "] TJ ET Q");
    }

    /// Draws and compresses everything that was referred to.
    pub fn finish(self, renderer: &Renderer) -> Result<Shared, Problem> {
        let store = |stamp: &Stamp| match stamp {
            Stamp::Sprite(art, paint) => {
                let side = self.sides[&(art.id, *paint == Paint::Plain)];
                let sprite = renderer.stamps.sprite(art, *paint, side);
                let (width, height) = (sprite.width() as usize, sprite.height() as usize);
                let alpha: Vec<u8> = sprite.pixels().iter().map(|pixel| pixel.alpha()).collect();
                let (across, down) = (width as f32 / side as f32, height as f32 / side as f32);
                let place = unit_square(Rect::mm(across / -2.0, down / -2.0, across, down));
                Stored {
                    colors: images::sprite_colors(&sprite),
                    mask: (Some((art.id, side)), images::soft_mask(width, height, &alpha)),
                    place,
                }
            }
            Stamp::Pencil(pencil, scale) => {
                let mask = renderer.stamps.pencil(pencil, Transform::from_scale(*scale, *scale));
                let place =
                    unit_square(Rect::mm(mask.left as f32, mask.top as f32, mask.width as f32, mask.height as f32))
                        .post_scale(1.0 / scale, 1.0 / scale);
                Stored {
                    colors: images::flat(mask.width, mask.height, pencil.color),
                    mask: (None, images::soft_mask(mask.width, mask.height, &mask.alpha)),
                    place,
                }
            }
        };
        let (stamps, fonts): (_, Result<_, _>) = rayon::join(
            || self.stamps.par_iter().with_max_len(1).map(store).collect(),
            || self.fonts.iter().map(UsedFont::embed).collect(),
        );
        Ok(Shared { stamps, fonts: fonts? })
    }
}

impl Shared {
    /// Adds the objects, and returns the fonts and the stamps by name.
    pub fn add_to(self, document: &mut Document) -> [Dictionary; 2] {
        let (mut fonts, mut stamps, mut masks) = (Dictionary::new(), Dictionary::new(), HashMap::new());
        for (number, font) in self.fonts.into_iter().enumerate() {
            fonts.set(format!("F{number}"), font.add_to(document));
        }
        for (number, Stored { mut colors, mask: (sprite, mask), place }) in self.stamps.into_iter().enumerate() {
            let mask = *masks.entry(sprite.ok_or(number)).or_insert_with(|| document.add_object(mask.into_stream()));
            colors.entries.set("SMask", mask);
            let image = document.add_object(colors.into_stream());
            stamps.set(format!("S{number}"), document.add_object(images::framed(image, place)));
        }
        [fonts, stamps]
    }
}
