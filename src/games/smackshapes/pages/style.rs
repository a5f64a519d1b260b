//! How shapes and colors are shown: in full color, or hatched to save ink.

use crate::draw::color::hatching_ink;
use crate::draw::paragraph::IconSpot;
use crate::draw::pencil::{Hatch, Paint};
use crate::draw::rich_text::Icon;
use crate::draw::scene::{Item, Scene, Sprite};
use crate::draw::units::{Mm, Point};
use crate::games::smackshapes::templates::{Kit, Symbol};

#[derive(Clone, Copy)]
pub struct Style<'a> {
    pub kit: &'a Kit,
    pub ink_friendly: bool,
}

impl Style<'_> {
    fn paint(&self, color: usize, repeats: u8) -> Paint {
        let tint = self.kit.game.colors[color].tint.value;
        if self.ink_friendly {
            Paint::Hatched { color: hatching_ink(tint), pattern: Hatch(color), repeats }
        } else {
            Paint::Tint(tint)
        }
    }

    /// An upright shape; without a color it stays white.
    pub fn shape(&self, shape: usize, color: Option<usize>, center: Point, size: Mm) -> Sprite {
        let art = self.kit.artwork.shapes[shape].clone();
        Sprite { art, paint: color.map_or(Paint::Plain, |color| self.paint(color, 8)), center, size, turn: 0.0 }
    }

    /// How much larger than nominal a shape is drawn, so that a slim star and a full
    /// square look equally heavy.
    pub fn optical_scale(&self, shape: usize) -> f32 {
        (0.9 / self.kit.artwork.shapes[shape].area().max(0.01)).powf(0.18).clamp(1.0, 1.1)
    }

    pub fn symbol(&self, symbol: Symbol, center: Point, size: Mm) -> Sprite {
        Sprite { art: self.kit.artwork.symbol(symbol).clone(), paint: Paint::Plain, center, size, turn: 0.0 }
    }

    pub fn swatch(&self, color: usize, center: Point, size: Mm) -> Sprite {
        Sprite { paint: self.paint(color, 5), ..self.symbol(Symbol::Swatch, center, size) }
    }

    /// Draws the icons that a paragraph left room for.
    pub fn icons(&self, scene: &mut Scene, spots: Vec<IconSpot>) {
        for IconSpot { icon, center, size } in spots {
            scene.items.push(Item::Sprite(match icon {
                Icon::Shape(shape) => self.shape(shape, None, center, size * 0.82 * self.optical_scale(shape)),
                Icon::Swatch(color) => self.swatch(color, center, size),
            }));
        }
    }
}
